"""The frame around every action: lock, settle the clocks, check the role, and do all or nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime

from django.db.models import Model
from django.utils import timezone
from django_fsm import TransitionNotAllowed

from accounts.models import User
from records.access import Service, Who
from records.act import Act
from records.deadlines import date_check
from records.deadlines.duties import keep_duties
from records.deadlines.sweep import ask_before_passing, is_anything_due, settle, sweep
from records.history.models import Reference
from records.locking import is_held, locked
from records.projects.models import Project
from records.refusals import AlreadyDone, Refusal
from records.remembering import forget
from records.remembering import reload as reload
from records.search.keeping import keep_words
from records.village.models import Village

# Called at the end of every action, in order, to end or carry on whatever hangs on a fact that it may have changed.
FOLLOWERS: list[Callable[[Act], None]] = []


@contextmanager
def acting_on(
    project: Project,
    *rows: Model,
    by: User | Service,
    who: Who,
    at: datetime | None = None,
    confirmed: bool = False,
    reference: str = "",
    about: str = "",
) -> Iterator[Act]:
    """`rows` are read afresh under the lock. `at` is when the thing happened, if that was not now.

    If the action leaves a deadline that has already passed and cannot be undone, it is refused unless `confirmed`.
    A service gives its own `reference` for what it reports. A second action with the same one raises `AlreadyDone`.
    """
    if not is_held():
        sweep(project)  # Apart, so that what fell due stays settled even if this action is refused.
    try:
        with locked() as village:
            now = timezone.now()
            date_check.renew_trust(village)
            settle(village, now, project)
            reload(project, *rows)
            act = replace(_permitted_act(village, project, by, who, at or now), about=about)
            if reference:
                _use_once(by, reference, project)
            if at and at > now:
                raise Refusal("That date is in the future.")

            yield act

            # Whatever hangs on the project's facts is worked out again, so that no action has to remember it.
            reload(project)
            for follow in FOLLOWERS:
                follow(act)
                forget(project, "remembered")
            keep_duties(village, project)
            keep_words(project)
            if is_anything_due(now, project):
                if not confirmed:
                    ask_before_passing(now, project.deadlines.all())
                settle(village, now, project)
    except TransitionNotAllowed as error:
        raise _refusal_of(error) from error
    finally:
        reload(project, *rows)


def _permitted_act(village: Village, project: Project, by: User | Service, who: Who, at: datetime) -> Act:
    if isinstance(by, Service):
        who.require_service(by)
        return Act(village, project, None, at, service=by.name)
    by.forget_roles()  # They may have changed while this request waited for the lock.
    who.require(by, project)
    return Act(village, project, by, at)


def _refusal_of(error: TransitionNotAllowed) -> Refusal:
    if error.object is None:
        return Refusal("That step cannot be taken now.")
    return Refusal(f"That step cannot be taken now, because the status is “{error.object.get_state_display()}”.")


def _use_once(by: User | Service, reference: str, project: Project) -> None:
    """It is kept in the action's transaction, so a report that was refused can be made again."""
    if not isinstance(by, Service):
        raise TypeError("Only a service has references. A person's form is kept from repeating by its token.")
    _, is_new = Reference.objects.get_or_create(service=by.key, reference=reference, project=project)
    if not is_new:
        raise AlreadyDone(f"{by.name} has already reported {reference}.")
