"""What waits in the office. The desk, the morning e-mail and the calendar all show this."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from ordinances import loading
from ordinances.wisconsin import end_of
from permits.review import clock, guards, moves
from permits.review.models import Review, owners_in, with_reviews
from permits.review.states import WITH_VILLAGE, State
from permits.screening.needs import latest_reviews
from records.access import CASHIER
from records.deadlines.duties import DATES, owed
from records.deadlines.models import Deadline, Task
from records.projects.models import Project, find_places
from records.village.models import Village

SOON = timedelta(days=14)
NEXT_MOVES = {
    State.AWAITING_VERIFICATION: moves.VERIFY,
    State.DEFICIENT: moves.SEND_DEFICIENCIES,
    State.PLAN_APPROVED: moves.ISSUE,
}
SHOWN = [
    *("permit_kind", "state", "after_information", "clock_started_at"),
    *(f"application__{name}" for name in ("ordinance", "pack_version", "received_at", "number", "imported")),
    *(f"application__project__{name}" for name in ("address", "description")),
]
OWED_BY_OTHERS = Q(owners=[])


@dataclass(frozen=True)
class Due:
    """A review that the village must move on. `target` is the first date still worth meeting."""

    review: Review
    target: Deadline | None
    deemed: Deadline | None
    arguable: bool
    urgent: bool
    waits: str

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
        if move := NEXT_MOVES.get(self.review.state):
            return move.label
        if self.unsent:
            return "Tell the applicant"
        return "Decide on the answer" if self.review.after_information else "Review and decide"

    @property
    def url(self) -> str:
        """Where anyone can read of it."""
        review = self.review
        return review.get_absolute_url() if review.state == State.IN_REVIEW else review.project.get_absolute_url()

    @property
    def own_url(self) -> str:
        """Where its owner does it."""
        move = NEXT_MOVES.get(self.review.state)
        return reverse(move.route, args=[self.review.pk]) if move and not self.waits else self.url


@dataclass(frozen=True)
class Unpaid:
    review: Review
    would_end: date

    @property
    def would_have_ended(self) -> bool:
        return self.would_end < timezone.localdate()


def listed(reviews: QuerySet[Review], most: int | None, *also: str) -> list[Review]:
    """With what a row of the desk shows, and no more."""
    found = list(reviews.select_related("application__project").only(*SHOWN, *also)[:most])
    find_places(review.project for review in found)
    return found


def reviews_of(user: User, village: Village) -> Q:
    """Those in which the next move is this person's, under whichever version of the ordinance each came in."""
    theirs = Q(pk__in=[])
    for pack in loading.versions(village.ordinance):
        for kind, rules in pack.permits.items():
            if states := [state for state in WITH_VILLAGE if not user.roles.isdisjoint(owners_in(state, rules))]:
                theirs |= Q(application__pack_version=pack.effective, permit_kind=kind, state__in=states)
    return theirs


def due(village: Village, whose: Q, most: int | None = None) -> list[Due]:
    """Soonest first, with whatever is about to be deemed approved ahead of everything."""
    next_business_day = village.calendar.business_day(timezone.localdate(), 1)
    clocks = Deadline.objects.filter(subject=Review._meta.label_lower)
    running = clocks.filter(subject_id=OuterRef("pk"), outcome="")
    waiting = listed(
        Review.objects.filter(whose, state__in=WITH_VILLAGE).order_by(
            Exists(running.filter(kind=clock.DEEMED, due_at__lte=end_of(next_business_day))).desc(),
            Subquery(running.order_by("due_at").values("due_at")[:1]).asc(nulls_first=True),
            "pk",
        ),
        most,
    )
    found: dict[int, list[Deadline]] = defaultdict(list)
    theirs = clocks.filter(subject_id__in=[review.pk for review in waiting]).order_by("id")
    for deadline in theirs.only("kind", "label", "cite", "duty", "project", "subject_id", "started_at", *DATES):
        found[deadline.subject_id].append(deadline)
    waits = _waits([review for review in waiting if review.state == State.PLAN_APPROVED])

    work = []
    for review in waiting:
        present = clock.of_present_round(review, found[review.pk])
        still_open = [deadline for deadline in present.values() if not deadline.outcome]
        deemed, arguable = present.get(clock.DEEMED), present.get(clock.ARGUABLE)
        work.append(
            Due(
                review,
                target=min(still_open, key=lambda deadline: deadline.due_at, default=None),
                deemed=deemed,
                arguable=bool(arguable and arguable.outcome),
                urgent=bool(deemed and deemed.due_on <= next_business_day),
                waits=waits.get(review.pk, ""),
            )
        )
    return sorted(work, key=lambda one: (not one.urgent, not one.arguable))


def _waits(approved: list[Review]) -> dict[int, str]:
    """Why each cannot issue yet. That turns on the whole of its project."""
    if not approved:
        return {}
    parts = "plans", "findings", "requirements", "guarantee__movements__instrument"
    projects = Project.objects.filter(pk__in=[review.project_id for review in approved]).prefetch_related(
        *with_reviews("agreement", "guarantee"), *(f"applications__reviews__{part}" for part in parts)
    )
    reviews = (review for project in projects for review in latest_reviews(project).values())
    return {review.pk: guards.can_issue(review) for review in reviews if review in approved}


def unpaid(village: Village, most: int | None = None) -> list[Unpaid]:
    """A payment counts from the day that it was made, so one that nobody has entered may already be running a clock.

    An application has one bill, so it is here once, with its shortest clock.
    """
    reviews = Review.objects.filter(state=State.AWAITING_FEE).order_by("items_received_at", "application")
    reviews = reviews.select_related("application__bill").prefetch_related("application__bill__entries")
    waiting = listed(reviews, most and most * len(village.pack().permits), "items_received_at", "application__bill")
    rows = [Unpaid(review, clock.would_end(village, review, review.items_received_at)) for review in waiting]
    shortest: dict[int, Unpaid] = {}
    for row in sorted(rows, key=lambda row: row.would_end):
        shortest.setdefault(row.review.application_id, row)
    return list(shortest.values())[:most]


def minds_fees(user: User, work: Unpaid) -> bool:
    return CASHIER.includes(user) or not user.roles.isdisjoint(work.review.rules.roles("verify"))


def duties_of(user: User) -> Q:
    """SQLite cannot look inside a JSON list, so both databases match its text."""
    return Q(*(("owners__icontains", f'"{role}"') for role in sorted(user.roles)), _connector=Q.OR)


def duties(whose: Q, most: int | None = None) -> list[Deadline | Task]:
    """Everything apart from reviews that is overdue, due soon, or has no date."""
    return owed(whose, until=timezone.now() + SOON, most=most)
