"""Actions on a draft. None of them is history: the record begins when the village receives something."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from accounts.models import User
from permits.applications import answers, checklists
from permits.applications.drafts import Draft
from permits.applications.models import Answers, Application
from permits.plans.pages import as_typed as plan_as_typed
from permits.screening.needs import available, latest_reviews
from records.access import MEMBERS
from records.act import Act
from records.acting import acting_on
from records.locking import locked
from records.projects.details import Details
from records.projects.forms import as_typed
from records.projects.models import Project
from records.refusals import Refusal
from records.village.models import Village

CARRIED = ("facts", "questions")


def new_application(village: Village, project: Project) -> Application:
    return Application(project=project, ordinance=village.ordinance, pack_version=village.pack().effective)


def start(*, by: User, screened: Mapping[str, str] | None = None) -> Application:
    """`screened` are answers to "Do I need a permit?". A draft that was never touched is used again."""
    with locked() as village:
        mine = Application.objects.drafts().filter(project__members=by, project__history=None)
        # A link can be opened twice. Answers that were only carried here give way to the newer ones.
        typed = Answers.objects.exclude(section__in=CARRIED, saved_from="") if screened else Answers.objects.all()
        application = mine.exclude(answers__in=typed).first()
        if application is None:
            application = new_application(village, Project.objects.create())
            application.save()
            application.project.members.add(by)
        for section in CARRIED if screened else ():
            answers.store(application, section, screened or {}, by=by, seen=None, form="")
        return application


@contextmanager
def drafting(application: Application, *, by: User) -> Iterator[Act]:
    with acting_on(application.project, application, by=by, who=MEMBERS) as act:
        if not Application.objects.drafts().filter(pk=application.pk).exists():
            raise Refusal("This application is no longer a draft: it has been submitted or deleted.")
        yield act


def save_section(
    application: Application,
    section: str,
    typed: Mapping[str, str],
    *,
    by: User,
    seen: int | None = None,
    form: str = "",
) -> None:
    with drafting(application, by=by):
        answers.store(application, section, typed, by=by, seen=seen, form=form)


def discard(application: Application, *, by: User) -> None:
    with drafting(application, by=by) as act:
        Draft(application).tray.remove()
        Application.objects.filter(pk=application.pk).delete()
        if not act.project.on_file:
            act.project.members.clear()
            act.project.invitations.all().delete()


def reapply(project: Project, *, by: User) -> Application:
    """A new draft for a project on file. It holds the project's details, and the plans that came to nothing."""
    with acting_on(project, by=by, who=MEMBERS) as act:
        if begun := project.applications.drafts().first():
            return begun
        pack = act.village.pack()
        if not (project.on_file and (permits := available(project, pack))):
            raise Refusal("Every permit for this project is under review, or has been granted.")
        application = new_application(act.village, project)
        application.save()
        sections = dict.fromkeys(["site", "parties", "facts", "questions"], as_typed(Details.of(project), pack))
        ended = [review for key, review in latest_reviews(project).items() if key in permits]
        for review in ended:
            sections |= {
                f"{page}-{review.permit_kind}": typed for page, typed in plan_as_typed(review.plan, pack).items()
            }
        for section, typed in sections.items():
            answers.store(application, section, typed, by=by, seen=None, form="")
        tray = Draft(application).tray
        sent = {document for review in ended for document in review.application.documents.filter(kind__in=tray.kinds)}
        sent = {document for document in sent if document.name != checklists.NAME}  # It is made afresh.
        tray.refill(sorted(sent, key=lambda document: document.pk))
        return application
