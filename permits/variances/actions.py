from collections.abc import Callable, Iterator, Mapping
from datetime import date, datetime

from django.urls import reverse

from accounts.models import User
from permits import events, paper_kinds
from permits.letters import letter
from permits.plans.models import Finding
from permits.review.models import Review
from permits.review.states import OPEN
from permits.review.states import State as ReviewState
from permits.screening.needs import latest_reviews
from permits.variances.models import ANOTHER, State, Variance, on_site
from records.act import Act
from records.acting import reload
from records.deadlines.duties import Duty
from records.deadlines.reminders import DUTY
from records.mail.outbox import tell_parties, tell_staff
from records.moves import Move
from records.papers.issuing import send
from records.projects.models import Project
from records.refusals import Refusal
from records.village.models import Village

# A higher app takes a request to the board, where that is who decides.
WHEN_FOR_THE_BOARD: list[Callable[[Act, Variance], None]] = []


def _taken(review: Review) -> set[str]:
    return {one.standard_key for one in on_site(review) if one.state in (State.REQUESTED, State.GRANTED)}


def variable(review: Review) -> dict[str, str]:
    """The standards from which a variance can still be asked, and any other provision that the ordinance allows."""
    taken, other = _taken(review), review.rules.variance.other_provisions
    lines = [line for line in review.lines if "variance" in line.check.standard.relief and line.key not in taken]
    lines.sort(key=lambda line: not line.is_miss)
    standards = {line.key: f"{line.check.standard.title}{' (missed)' * line.is_miss}" for line in lines}
    return standards | ({ANOTHER: f"Another provision: {other}"} if other else {})


REQUEST = Move[Review](
    "request_variance",
    "Ask for a variance",
    ["intake"],
    [*OPEN, ReviewState.DISAPPROVED],
    offered=lambda rules: rules.cites.variance,
    members=True,
)
DECIDE = Move[Variance](
    "decide_variance",
    "Decide on the variance",
    ["review"],
    transition=Variance.deny,
    offered=lambda rules: rules.variance.decided_by == "reviewer",
)


def request(
    review: Review,
    *,
    by: User,
    standard: str,
    hardship: str,
    alternative: str,
    provision: str = "",
    at: datetime | None = None,
) -> Variance:
    """It stops no clock. Where the `standard` is `ANOTHER`, `provision` names the section."""
    with REQUEST.making(review, by=by, at=at) as act:
        if standard not in variable(review):
            raise Refusal("No variance can be asked from that standard now.", "standard")
        if standard == ANOTHER:
            standard += provision
            if not provision:
                raise Refusal("Name the section.", "provision")
            if standard in _taken(review):
                raise Refusal("A variance from that section has already been asked for.", "provision")
        variance: Variance = Variance.objects.create(
            review=review, standard_key=standard, hardship=hardship, alternative=alternative
        )
        act.record(
            events.VARIANCE_ASKED, number=review.number, standard=variance.subject, items=[hardship, alternative]
        )
        if review.rules.variance.decided_by == "board":
            for take_it_there in WHEN_FOR_THE_BOARD:
                take_it_there(act, variance)
        else:
            tell_parties(act, f"Variance asked for, {review}", "The village has your request.")
            tell_staff(act, review.rules.roles("review"), f"Variance asked for, {review}", hardship)
        return variance


def decide(
    variance: Variance,
    *,
    by: User,
    findings: Mapping[str, tuple[bool, str]],
    terms: str = "",
    consulted: str = "",
    consulted_on: date | None = None,
    advice: str = "",
) -> None:
    """It is granted if every finding is made, and otherwise denied. Each finding comes with its reasons."""
    with DECIDE.making(variance, by=by) as act:
        consult = variance.rules.variance.consult
        if consult and not (consulted and consulted_on and advice):
            raise Refusal(f"The {consult} must be consulted first.", "consulted")
        for needed in variance.findings:
            if not findings.get(needed.key, (False, ""))[1]:
                raise Refusal("Give your reasons.", f"why_{needed.key}")
        is_granted = all(findings[needed.key][0] for needed in variance.findings)
        if is_granted and not terms:
            raise Refusal("Say how far it goes: no further than is needed to relieve the hardship.", "terms")
        variance.paper = letter(
            act,
            variance.review,
            paper_kinds.VARIANCE,
            "Decision on a variance",
            variance=variance,
            is_granted=is_granted,
            terms=terms,
            findings=[(needed, *findings[needed.key]) for needed in variance.findings],
            consulted={"who": consulted, "on": consulted_on, "advice": advice},
        )
        settle(act, variance, terms if is_granted else None)
        send(act, variance.paper, f"{variance}: {variance.get_state_display().lower()}. {variance.terms}")


def settle(act: Act, variance: Variance, terms: str | None) -> None:
    """With `terms` it is granted, and resolves the standard in the site's present application."""
    assert act.by
    if terms is None:
        variance.deny()
    else:
        variance.terms = terms
        if variance.state != State.GRANTED:
            variance.grant()
    variance.save()
    said = {"standard": variance.subject, "outcome": variance.get_state_display().lower()}
    act.record(
        events.VARIANCE_DECIDED, paper=variance.paper, number=variance.review.number, reason=variance.terms, **said
    )
    reload(act.project)
    review = latest_reviews(act.project)[variance.review.permit_kind]
    if terms is not None and review.state in OPEN:
        for line in (line for line in review.lines if line.key == variance.standard_key):
            Finding.objects.create(
                review=review, standard=line.key, basis=line.basis, kind=Finding.Kind.VARIANCE, reasons=terms, by=act.by
            )


def duties(village: Village, project: Project) -> Iterator[Duty]:
    for variance in Variance.objects.filter(review__application__project=project, state=State.REQUESTED):
        if owners := DECIDE.who(variance).roles:
            page, cite = reverse(DECIDE.route, args=[variance.pk]), variance.rules.cites.variance or ""
            yield Duty(
                DUTY,
                variance,
                f"Decide on the variance: {variance.subject}",
                cite,
                page,
                owners=owners,
                about=variance.review.number,
            )
