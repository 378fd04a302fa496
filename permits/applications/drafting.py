"""Actions on a draft. None of them is history: the record begins when the village receives something."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from permits.applications import answers
from permits.applications.drafts import Draft, plan_as_typed
from permits.applications.models import Application
from permits.review.models import State
from records.access import MEMBERS
from records.act import Act, lock
from records.acting import acting_on
from records.projects.details import Details
from records.projects.forms import as_typed
from records.projects.models import Project
from records.refusals import Refusal
from records.village.models import Village


def new_application(village: Village, project: Project, follows: Application | None = None) -> Application:
    pack = village.pack()
    return Application(
        project=project,
        permits=list(pack.permits),
        ordinance=village.ordinance,
        pack_version=pack.effective,
        follows=follows,
    )


def start(*, by: User) -> Application:
    """A draft that was never touched is used again, so that a second click leaves no litter."""
    with transaction.atomic():
        village = lock()
        blank = Application.objects.drafts().filter(project__members=by, project__history=None, answers=None).first()
        if blank:
            return blank
        project = Project.objects.create()
        project.members.add(by)
        application = new_application(village, project)
        application.save()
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


def to_follow(project: Project) -> Application | None:
    """The last application, if it came to nothing and so can be made again."""
    last = project.applications.submitted().order_by("id").last()
    ended = last and not last.reviews.exclude(state__in=[State.DISAPPROVED, State.WITHDRAWN]).exists()
    return last if ended else None


def reapply(project: Project, *, by: User) -> Application:
    """A new draft that holds everything the last application said, and its files."""
    with acting_on(project, by=by, who=MEMBERS) as act:
        if begun := project.applications.drafts().first():
            return begun
        if not (last := to_follow(project)):
            raise Refusal("You can apply again only after a disapproval or a withdrawal.")
        application = new_application(act.village, project, follows=last)
        application.save()
        draft, typed = Draft(application), as_typed(Details.of(project), application.pack)
        for key in "site", "parties", "facts":
            own = {name: typed[name] for name in draft.form(key).fields if name in typed}
            answers.store(application, key, own, by=by, seen=None, form="")
        for review in last.reviews.all():
            answers.store(
                application, f"plan-{review.permit_kind}", plan_as_typed(review.plan), by=by, seen=None, form=""
            )
        draft.tray.refill(one for one in last.documents.order_by("id") if one.kind in draft.tray.kinds)
        return application
