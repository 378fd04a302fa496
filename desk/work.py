"""What is on the desk today. The page and the morning e-mail both show this."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from ordinances.roles import Role
from permits.review import clock
from permits.review.models import WITH_VILLAGE, Review, State
from records.access import CASHIER
from records.deadlines.models import Deadline
from records.village.models import Village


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
    def owners(self) -> tuple[Role, ...]:
        steps = self.review.rules.steps
        return (*steps.review, *steps.inform) if self.unsent else steps.review

    @property
    def task(self) -> str:
        if self.unsent:
            return "Tell the applicant"
        return "Decide on the answer" if self.review.after_information else "Review and decide"


@dataclass(frozen=True)
class Unpaid:
    review: Review
    would_end: date

    @property
    def would_have_ended(self) -> bool:
        return self.would_end < timezone.localdate()


def reviews() -> QuerySet[Review]:
    every: QuerySet[Review] = Review.objects.select_related("application__project", "application__bill")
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
    return not work.urgent, not work.arguable, work.target.due_on if work.target else date.max, work.review.pk


def unpaid(village: Village) -> list[Unpaid]:
    """A payment counts from the day that it was made, so one that nobody has entered may already be running a clock."""
    waiting = reviews().filter(state=State.AWAITING_FEE).prefetch_related("application__bill__entries")
    rows = [Unpaid(review, clock.would_end(village, review, review.items_received_at)) for review in waiting]
    return sorted(rows, key=lambda row: row.would_end)


def is_for(user: User, work: Due) -> bool:
    return not user.roles.isdisjoint(work.owners)


def minds_fees(user: User, work: Unpaid) -> bool:
    return CASHIER.includes(user) or not user.roles.isdisjoint(work.review.rules.steps.review)
