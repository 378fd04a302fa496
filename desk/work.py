"""The reviews, fees, questions and tasks that wait in the office, for the desk, the morning e-mail and the calendar."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from accounts.models import User
from enforcement.complaints import models as complaints
from inspections.appointments.models import Appointment
from ordinances import words
from ordinances.pack import Pack
from ordinances.wisconsin import end_of
from permits.review import clock, guards, moves
from permits.review.models import Review, owners_in, with_reviews
from permits.review.states import WITH_VILLAGE, State
from permits.screening.models import OpenQuestion
from permits.screening.needs import latest_reviews
from records.access import CASHIER
from records.deadlines.duties import DATES, owed
from records.deadlines.models import Deadline, Task
from records.money.checkout.models import Checkout
from records.projects.models import Project, find_places
from records.village.models import Village
from ui.paths import path_to
from ui.prebuilt import Gap, Prebuilt

SOON = timedelta(days=14)
NEXT_MOVES = {
    State.AWAITING_VERIFICATION: moves.VERIFY,
    State.DEFICIENT: moves.SEND_DEFICIENCIES,
    State.PLAN_APPROVED: moves.ISSUE,
}
# All that a row of the desk reads. Any other column would cost a query for each row.
SHOWN = [
    "permit_kind",
    "state",
    "after_information",
    "clock_started_at",
    "application__ordinance",
    "application__pack_version",
    "application__received_at",
    "application__number",
    "application__imported",
    "application__project__address",
    "application__project__description",
]
# A task that no office owns is for a permittee, an owner or some other party to do.
OWED_BY_OTHERS = Q(owners=[])


@dataclass(frozen=True)
class Due:
    """A review in which the next step is the village's."""

    review: Review
    target: Deadline | None  # The soonest deadline that has not yet been met or missed.
    deemed: Deadline | None  # When the plan is approved by default, if the ordinance does that.
    arguable: bool  # Whether the applicant could already argue that the plan is approved by default.
    urgent: bool  # Whether it is deemed approved by the end of the next business day.
    waits: str  # Why the permit for an approved plan cannot be issued yet.
    arguable_from: date | None = None

    @property
    def unsent(self) -> bool:
        return bool(self.review.state == State.NOT_YET_INFORMED)

    @property
    def overdue(self) -> bool:
        return bool(self.target and self.target.is_overdue)

    @property
    def task(self) -> str:
        if self.waits:
            return "Waiting to issue the permit"
        if self.review.state in NEXT_MOVES:
            return NEXT_MOVES[self.review.state].label
        if self.unsent:
            return "Tell the applicant"
        if self.review.after_information:
            return "Decide on the applicant's answer"
        return "Review and decide"

    @property
    def note(self) -> str:
        """What a reader should know beside the task."""
        sentences = []
        if self.unsent:
            sentences.append("The decision letter has not been sent.")
        if self.waits:
            sentences.append(self.waits)
        if self.arguable_from:
            day = words.day(self.arguable_from)
            if self.arguable:
                sentences.append(f"Since {day} the applicant could argue that the plan is approved by default.")
            else:
                sentences.append(f"From {day} the applicant could argue that the plan is approved by default.")
        return " ".join(sentences)

    @property
    def url(self) -> str:
        """The page on which any member of staff can read about it."""
        if self.review.state == State.IN_REVIEW:
            return self.review.get_absolute_url()
        return self.review.project.get_absolute_url()

    @property
    def own_url(self) -> str:
        """The page on which the person responsible takes the step."""
        move = NEXT_MOVES.get(self.review.state)
        if move and not self.waits:
            return path_to(move.route, self.review.pk)
        return self.url


@dataclass(frozen=True)
class Unpaid:
    """A review that waits for its fee. `would_end` is its deadline if the fee came with the application."""

    review: Review
    would_end: date

    @property
    def would_have_ended(self) -> bool:
        return self.would_end < timezone.localdate()


def listed(reviews: QuerySet[Review], most: int | None, *also: str) -> list[Review]:
    """Fetch reviews with the columns that a row of the desk shows, and any that are `also` named."""
    rows = list(reviews.select_related("application__project").only(*SHOWN, *also)[:most])
    find_places(review.project for review in rows)
    return rows


def reviews_of(user: User, village: Village) -> Q:
    """Match the reviews whose next step is this person's, under the version of the ordinance that governs each."""
    theirs = Q(pk__in=[])
    for pack in village.versions:
        for kind, rules in pack.permits.items():
            states = [state for state in WITH_VILLAGE if user.roles.intersection(owners_in(state, rules))]
            if states:
                theirs |= Q(application__pack_version=pack.effective, permit_kind=kind, state__in=states)
    return theirs


def due(village: Village, whose: Q, most: int | None = None) -> list[Due]:
    """The reviews that wait on the village, soonest first. Any that is about to be deemed approved leads."""
    next_business_day = village.calendar.business_day(timezone.localdate(), 1)
    reviews = _waiting(end_of(next_business_day), whose=whose, most=most)
    find_places(review.project for review in reviews)

    deadlines = deadlines_by_review(reviews)
    waits = _waits([review for review in reviews if review.state == State.PLAN_APPROVED])
    rows = []
    for review in reviews:
        rows.append(_due(review, deadlines[review.pk], waits.get(review.pk, ""), next_business_day))
    return sorted(rows, key=lambda row: (not row.urgent, not row.arguable))


@Prebuilt
def _waiting(urgent_until: Gap, *, whose: Q, most: int | None) -> QuerySet[Review]:
    running = _review_deadlines().filter(subject_id=OuterRef("pk"), outcome="")
    is_urgent = Exists(running.filter(kind=clock.DEEMED, due_at__lte=urgent_until))
    soonest = Subquery(running.order_by("due_at").values("due_at")[:1])
    order = is_urgent.desc(), soonest.asc(nulls_first=True), "pk"
    # They are ranked first, so that only those that will be shown are joined to their projects.
    first = Review.objects.filter(whose, state__in=WITH_VILLAGE).order_by(*order)[:most]
    shown: QuerySet[Review] = Review.objects.filter(pk__in=first.values("pk"))
    return shown.select_related("application__project").only(*SHOWN).order_by(*order)


def _review_deadlines() -> QuerySet[Deadline]:
    return Deadline.objects.filter(subject=Review._meta.label_lower)


@Prebuilt
def _deadlines_of(reviews: list[Gap]) -> QuerySet[Deadline]:
    deadlines = _review_deadlines().filter(subject_id__in=reviews).order_by("id")
    return deadlines.only("kind", "label", "cite", "duty", "project", "subject_id", "started_at", *DATES)


def deadlines_by_review(reviews: list[Review]) -> dict[int, list[Deadline]]:
    by_review = defaultdict(list)
    for deadline in _deadlines_of(reviews):
        by_review[deadline.subject_id].append(deadline)
    return by_review


def _due(review: Review, deadlines: list[Deadline], waits: str, next_business_day: date) -> Due:
    this_round = clock.of_present_round(review, deadlines)
    still_open = [deadline for deadline in this_round.values() if not deadline.outcome]
    deemed = this_round.get(clock.DEEMED)
    arguable = this_round.get(clock.ARGUABLE)
    arguable_from = None
    if arguable:
        arguable_from = arguable.due_on + timedelta(days=1)
    return Due(
        review,
        target=min(still_open, key=lambda deadline: deadline.due_at, default=None),
        deemed=deemed,
        arguable=bool(arguable and arguable.outcome),
        urgent=bool(deemed and deemed.due_on <= next_business_day),
        waits=waits,
        arguable_from=arguable_from,
    )


def _waits(approved: list[Review]) -> dict[int, str]:
    """Why each approved plan's permit cannot be issued yet. That depends on the project's other permits too."""
    if not approved:
        return {}
    projects = Project.objects.filter(pk__in=[review.project_id for review in approved]).prefetch_related(
        *with_reviews("agreement", "guarantee"),
        "applications__reviews__plans",
        "applications__reviews__findings",
        "applications__reviews__requirements",
        "applications__reviews__guarantee__movements__instrument",
    )
    waits = {}
    for project in projects:
        for review in latest_reviews(project).values():
            if review in approved:
                waits[review.pk] = guards.can_issue(review)
    return waits


def unpaid(village: Village, most: int | None = None) -> list[Unpaid]:
    """The applications whose fee has not been recorded.

    A payment counts from the day that it was made, so a review period may be running although nobody has entered it.
    An application has one bill, so it is listed once, with its shortest review period.
    """
    reviews = Review.objects.filter(state=State.AWAITING_FEE).order_by("items_received_at", "application")
    # The desk lists apart those whose fee is on its way from a bank, and the clerk must not record that.
    pending = Checkout.objects.filter(state=Checkout.State.PENDING, bill=OuterRef("application__bill"))
    reviews = reviews.exclude(Exists(pending.filter(Q(permit_kind="") | Q(permit_kind=OuterRef("permit_kind")))))
    reviews = reviews.select_related("application__bill").prefetch_related("application__bill__entries")
    most_reviews = None
    if most is not None:
        most_reviews = most * len(village.pack().permits)
    rows = []
    for review in listed(reviews, most_reviews, "items_received_at", "application__bill"):
        rows.append(Unpaid(review, clock.would_end(village, review, review.items_received_at)))
    shortest: dict[int, Unpaid] = {}
    for row in sorted(rows, key=lambda row: row.would_end):
        shortest.setdefault(row.review.application_id, row)
    return list(shortest.values())[:most]


def minds_fees(user: User, work: Unpaid) -> bool:
    """Whether this person takes payments, or checks that this application is complete."""
    return CASHIER.includes(user) or not user.roles.isdisjoint(work.review.rules.roles("verify"))


_complaints = Prebuilt(lambda most: complaints.waiting()[:most])
_questions = Prebuilt(lambda most: OpenQuestion.objects.select_related("project").order_by("id")[:most])


def waiting_complaints(most: int | None = None) -> list[complaints.Complaint]:
    return _complaints(most=most)


@Prebuilt
def _to_look_into(*, most: int | None) -> QuerySet[complaints.Complaint]:
    visits = Appointment.objects.filter(complaints=OuterRef("pk"))
    waiting = complaints.waiting().exclude(Exists(visits.filter(outcome="")))
    return waiting.annotate(was_visited=Exists(visits.filter(outcome=Appointment.Outcome.MADE)))[:most]


def complaints_to_look_into(most: int | None = None) -> list[complaints.Complaint]:
    """One that has been sent for a visit is left out until the visit is made or called off."""
    return _to_look_into(most=most)


def open_questions(most: int | None = None) -> list[OpenQuestion]:
    """The projects for which the ordinance leaves it to the village to say whether a permit is needed."""
    questions = _questions(most=most)
    find_places(question.project for question in questions)
    return questions


def permit_in_question(question: OpenQuestion, pack: Pack) -> str:
    """The permit's name, for the middle of a sentence. An amendment may have done away with that kind of permit."""
    if question.permit_kind not in pack.permits:
        return "permit"
    return pack.permits[question.permit_kind].name.lower()


def duties_of(user: User) -> Q:
    """Match the tasks that belong to any of this person's roles."""
    theirs = Q()
    for role in sorted(user.roles):
        # SQLite cannot look inside a JSON list, so both databases match its text.
        theirs |= Q(owners__icontains=f'"{role}"')
    return theirs


def duties(whose: Q, most: int | None = None) -> list[Deadline | Task]:
    """The tasks, apart from reviews, that are overdue, are due soon, or have no date."""
    return owed(whose, until=timezone.now() + SOON, most=most)
