"""The frame around every action: lock, settle the clocks, check the role, and do all or nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.db.models import Model
from django.utils import timezone
from django_fsm import TransitionNotAllowed

from accounts.models import User
from records.access import Who
from records.act import Act, lock
from records.deadlines.duties import keep_duties
from records.deadlines.sweep import ask_before_passing, settle, sweep
from records.projects.models import Project
from records.refusals import Refusal
from records.search.keeping import keep_words


@contextmanager
def acting_on(
    project: Project, *rows: Model, by: User, who: Who, at: datetime | None = None, confirmed: bool = False
) -> Iterator[Act]:
    """`rows` are read afresh under the lock. `at` is when the thing happened, if that was not now.

    If the action leaves a deadline that has already passed and cannot be undone, it is refused unless `confirmed`.
    """
    sweep(project)  # Apart, so that what fell due stays settled even if this action is refused.
    try:
        with transaction.atomic():
            village = lock()
            now = timezone.now()
            settle(village, now, project)
            reload(project, *rows)
            by.forget_roles()
            who.require(by, project)
            if at and at > now:
                raise Refusal("That date is in the future.")
            yield Act(village, project, by, at or now)
            reload(project)
            keep_duties(village, project)
            keep_words(project)
            if not confirmed:
                ask_before_passing(now, project.deadlines.all())
            settle(village, now, project)
    except TransitionNotAllowed as error:
        state = error.object.get_state_display() if error.object else "in another state"
        raise Refusal(f"That step is not open now: this is {state.lower()}.") from error
    finally:
        reload(project, *rows)


def reload(*rows: Model) -> None:
    # django-fsm's refresh_from_db lifts the state's protection for every thread at once, and keeps cached properties.
    for row in rows:
        if fresh := next(iter(type(row)._base_manager.filter(pk=row.pk)), None):
            row.__dict__ = fresh.__dict__
