"""Actions on a draft. None of them is history: the record begins when the village receives something."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from accounts import strangers
from accounts.models import User
from permits.applications import answers
from permits.applications.carrying import carried_files
from permits.applications.drafts import Draft
from permits.applications.models import Answers, Application
from permits.applications.rechecking import note_grounds
from permits.plans.pages import as_typed as plan_as_typed
from permits.reading import files as reports
from permits.screening.needs import available, latest_reviews
from permits.sketches import surveys
from permits.sketches.board import PAGE as SKETCH
from records.access import MEMBERS
from records.act import Act
from records.acting import acting_on
from records.locking import locked
from records.projects.details import Details
from records.projects.forms import as_typed
from records.projects.models import Project
from records.refusals import Refusal
from records.village.models import Village

# The sections into which answers to "Do I need a permit?" are carried.
CARRIED = ("facts", "questions")


def new_application(village: Village, project: Project) -> Application:
    return Application(project=project, ordinance=village.ordinance, pack_version=village.pack().effective)


def start(*, by: User, screened: Mapping[str, str] | None = None, drawing: bool = False) -> Application:
    """Start a draft for a new project. If this person has a draft that they never touched, it is used again.

    `screened` are their answers to "Do I need a permit?", which are carried into the draft.
    With `drawing`, they have chosen to draw their plan here.
    """
    with locked() as village:
        my_drafts = Application.objects.drafts().filter(project__members=by, project__history=None)
        typed = Answers.objects.all()
        if screened:
            # A link can be opened twice. Answers that were only carried here give way to the newer ones.
            typed = typed.exclude(section__in=CARRIED, saved_from="")
        if drawing:
            typed = typed.exclude(section__startswith=SKETCH, saved_from="", typed={})
        application = my_drafts.exclude(answers__in=typed).first()
        if application is None:
            if strangers.is_unproved(by) and not strangers.DRAFTS.take(by.email):
                raise Refusal(
                    "Accounts with an unconfirmed e-mail address have started as many applications as they may today. "
                    "Confirm your address, try again tomorrow, or apply on paper at the village office."
                )
            application = new_application(village, Project.objects.create())
            application.save()
            application.project.members.add(by)
        if screened:
            for section in CARRIED:
                answers.store(application, section, screened, by=by, seen=None, form="")
        if drawing and (board := Draft(application).board):
            answers.store(application, board.key, {}, by=by, seen=None, form="")
        return application


@contextmanager
def drafting(application: Application, *, by: User) -> Iterator[Act]:
    """The frame of every action on a draft. Only the people who share it may act, and only until it is submitted."""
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
    """Save one section of a draft as it was typed, right or wrong. `answers.store` explains `seen` and `form`."""
    with drafting(application, by=by):
        note_grounds(application, section)
        answers.store(application, section, typed, by=by, seen=seen, form=form)


def discard(application: Application, *, by: User) -> None:
    """Delete a draft and its files. If the village has no file on the project, nobody can open it afterwards."""
    with drafting(application, by=by) as act:
        Draft(application).tray.remove()
        surveys.tray(application).remove()
        reports.clear(application, "")
        Application.objects.filter(pk=application.pk).delete()
        if not act.project.on_file:
            act.project.members.clear()
            act.project.invitations.all().delete()


def reapply(project: Project, *, by: User) -> Application:
    """Start a new draft for a project that is on file, or return the one that has been started.

    So that nothing is retyped, it holds the project's details, and the last version of the plan for each permit
    that can be applied for again.
    """
    with acting_on(project, by=by, who=MEMBERS) as act:
        if begun := project.applications.drafts().first():
            return begun
        pack = act.village.pack()
        permits = available(project, pack)
        if not (project.on_file and permits):
            raise Refusal("Every permit for this project is under review, or has been granted.")
        application = new_application(act.village, project)
        application.save()

        ended = [review for permit, review in latest_reviews(project).items() if permit in permits]
        sections = dict.fromkeys(["site", "parties", "facts", "questions"], as_typed(Details.of(project), pack))
        for review in ended:
            for page, typed in plan_as_typed(review.plan, pack).items():
                sections[f"{page}-{review.permit_kind}"] = typed
        for section, typed in sections.items():
            answers.store(application, section, typed, by=by, seen=None, form="")

        Draft(application).tray.refill(carried_files(project, pack))
        return application
