"""What is on the desk today. The page and the morning e-mail both show this."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from permits.review import clock, guards
from permits.review.models import Review
from permits.review.states import WITH_VILLAGE, State
from records.access import CASHIER
from records.deadlines.duties import owed
from records.deadlines.models import Deadline, Task
from records.village.models import Village

SOON = timedelta(days=14)
TASKS = {
    State.AWAITING_VERIFICATION: "Verify and forward",
    State.DEFICIENT: "Send the deficiency notice",
    State.PLAN_APPROVED: "Issue the permit",
    State.NOT_YET_INFORMED: "Tell the applicant",
}


@dataclass(frozen=True)
class Due:
    """A review that the village must move on. `target` is the first date still worth meeting."""

    review: Review
    target: Deadline | None
    deemed: Deadline | None
    arguable: bool
    urgent: bool

    @property
    def unsent(self) -> bool:
        return bool(self.review.state == State.NOT_YET_INFORMED)

    @property
    def overdue(self) -> bool:
        return bool(self.target and self.target.is_overdue)

    @property
    def task(self) -> str:
        if self.waits:
            return "Waiting to issue"
        return TASKS.get(
            self.review.state, "Decide on the answer" if self.review.after_information else "Review and decide"
        )

    @cached_property
    def waits(self) -> str:
        return guards.can_issue(self.review) if self.review.state == State.PLAN_APPROVED else ""

    @property
    def url(self) -> str:
        review = self.review
        return review.get_absolute_url() if review.state == State.IN_REVIEW else review.project.get_absolute_url()


@dataclass(frozen=True)
class Unpaid:
    review: Review
    would_end: date

    @property
    def would_have_ended(self) -> bool:
        return self.would_end < timezone.localdate()


def reviews() -> QuerySet[Review]:
    every: QuerySet[Review] = Review.objects.select_related("application__project", "application__bill", "granted")
    return every.prefetch_related("application__project__parcels")


def due(village: Village) -> list[Due]:
    """Soonest first, with whatever is about to be deemed approved ahead of everything."""
    waiting = list(reviews().filter(state__in=WITH_VILLAGE))
    found: dict[int, list[Deadline]] = defaultdict(list)
    rows = Deadline.objects.filter(subject=Review._meta.label_lower, subject_id__in=[review.pk for review in waiting])
    for deadline in rows.defer("days").order_by("id"):
        found[deadline.subject_id].append(deadline)
    next_business_day = village.calendar.business_day(timezone.localdate(), 1)

    work = []
    for review in waiting:
        running = clock.of_present_round(review, found[review.pk])
        still_open = [deadline for deadline in running.values() if not deadline.outcome]
        deemed, arguable = running.get(clock.DEEMED), running.get(clock.ARGUABLE)
        work.append(
            Due(
                review,
                target=min(still_open, key=lambda deadline: deadline.due_at, default=None),
                deemed=deemed,
                arguable=bool(arguable and arguable.outcome),
                urgent=bool(deemed and deemed.due_on <= next_business_day),
            )
        )
    return sorted(work, key=_precedence)


def _precedence(work: Due) -> tuple[bool, bool, date, int]:
    return not work.urgent, not work.arguable, work.target.due_on if work.target else date.min, work.review.pk


def unpaid(village: Village) -> list[Unpaid]:
    """A payment counts from the day that it was made, so one that nobody has entered may already be running a clock."""
    waiting = reviews().filter(state=State.AWAITING_FEE).prefetch_related("application__bill__entries")
    rows = [Unpaid(review, clock.would_end(village, review, review.items_received_at)) for review in waiting]
    return sorted(rows, key=lambda row: row.would_end)


def is_for(user: User, work: Due) -> bool:
    return not user.roles.isdisjoint(work.review.owners)


def minds_fees(user: User, work: Unpaid) -> bool:
    return CASHIER.includes(user) or not user.roles.isdisjoint(work.review.rules.roles("verify"))


def duties() -> list[Deadline | Task]:
    """Everything apart from reviews that is overdue, due soon, or has no date."""
    return owed(until=timezone.now() + SOON)


def owes(user: User, duty: Deadline | Task) -> bool:
    return not user.roles.isdisjoint(duty.owners)
