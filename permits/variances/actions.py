"""Asking for a variance and deciding on it. The pack's `variance` says who decides, and on what findings."""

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
from permits.variances import ending, following
from permits.variances.models import ANOTHER, State, Variance, on_site
from records.act import Act
from records.acting import reload
from records.deadlines.duties import Duty
from records.deadlines.reminders import DUTY
from records.mail.outbox import tell_parties, tell_staff
from records.moves import Move
from records.papers.issuing import send
from records.presence import OF_REVIEW, has_any
from records.projects.models import Project
from records.refusals import Refusal
from records.village.models import Village

# Where a board decides, the enforcement app adds a function here that puts the request before it.
WHEN_FOR_THE_BOARD: list[Callable[[Act, Variance], None]] = []


def _taken(review: Review) -> set[str]:
    """The keys of the standards for which this site has a variance, or has asked for one."""
    variances = on_site(review).filter(state__in=[State.REQUESTED, State.GRANTED])
    return set(variances.values_list("standard_key", flat=True))


def variable(review: Review) -> dict[str, str]:
    """What a variance can still be asked from, as labels by key. The standards that the plan misses come first."""
    taken = _taken(review)
    missed = {}
    others = {}
    for line in review.lines:
        standard = line.check.standard
        if "variance" not in standard.relief or line.key in taken:
            continue
        if line.is_miss:
            missed[line.key] = f"{standard.title} (the plan does not meet this)"
        else:
            others[line.key] = standard.title
    choices = missed | others
    other_provisions = review.rules.variance.other_provisions
    if other_provisions:
        choices[ANOTHER] = f"Another provision: {other_provisions}"
    return choices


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

# The buttons beside a variance.
MOVES = [DECIDE, ending.WITHDRAW, ending.RESTORE, ending.TAKE_BACK]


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
    """Ask for a variance from one standard. Asking does not pause the review deadline.

    If `standard` is `ANOTHER`, the request is about the section of the ordinance that `provision` names.
    """
    with REQUEST.making(review, by=by, at=at) as act:
        over = ending.why_over(latest_reviews(act.project)[review.permit_kind])
        if over:
            raise Refusal(f"{over} Apply again before you ask for a variance.")
        if standard not in variable(review):
            raise Refusal("You cannot ask for a variance from that standard now. Choose one from the list.", "standard")
        if standard == ANOTHER:
            standard += provision
            if not provision:
                raise Refusal("Name the section. Its number is enough.", "provision")
            if standard in _taken(review):
                raise Refusal("A variance from that section has already been asked for.", "provision")
        variance: Variance = Variance.objects.create(
            review=review, standard_key=standard, hardship=hardship, alternative=alternative
        )
        act.record(
            events.VARIANCE_ASKED, number=review.number, standard=variance.subject, items=[hardship, alternative]
        )
        if review.rules.variance.decided_by == "board":
            for send_to_board in WHEN_FOR_THE_BOARD:
                send_to_board(act, variance)
        else:
            subject = f"Variance requested for {review}"
            tell_parties(act, subject, "The village has received your request for a variance.")
            tell_staff(act, review.rules.roles("review"), subject, hardship)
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
    """Grant the variance if the reviewer makes every finding that the ordinance requires, and otherwise deny it.

    `findings` gives, by each finding's key, whether it was made and why.
    """
    with DECIDE.making(variance, by=by) as act:
        consult = variance.rules.variance.consult
        if consult and not (consulted and consulted_on and advice):
            raise Refusal(f"The {consult} must be consulted first.", "consulted")
        is_granted = True
        reasoned_findings = []
        for finding in variance.findings:
            is_made, reasons = findings.get(finding.key, (False, ""))
            if not reasons:
                raise Refusal("Give your reasons.", f"why_{finding.key}")
            if not is_made:
                is_granted = False
            reasoned_findings.append((finding, is_made, reasons))
        if is_granted and not terms:
            raise Refusal(
                "Say what the variance allows. It may go no further than is needed to relieve the hardship.", "terms"
            )
        variance.paper = letter(
            act,
            variance.review,
            paper_kinds.VARIANCE,
            "Decision on a variance",
            variance=variance,
            is_granted=is_granted,
            terms=terms,
            findings=reasoned_findings,
            consulted={"who": consulted, "on": consulted_on, "advice": advice},
        )
        settle(act, variance, terms if is_granted else None)
        send(act, variance.paper, f"{variance}: {variance.get_state_display().lower()}. {variance.terms}")


def settle(act: Act, variance: Variance, terms: str | None) -> None:
    """Record the reviewer's or the board's decision, inside an action: granted on `terms`, or denied if they are None.

    A granted variance resolves its standard in the site's current application.
    """
    assert act.by
    if terms is None:
        variance.deny()
    else:
        variance.terms = terms
        if variance.state != State.GRANTED:
            variance.grant()
    variance.save()
    act.record(
        events.VARIANCE_DECIDED,
        paper=variance.paper,
        number=variance.review.number,
        standard=variance.subject,
        outcome=variance.get_state_display().lower(),
        reason=variance.terms,
    )
    reload(act.project)
    review = latest_reviews(act.project)[variance.review.permit_kind]
    if terms is None or review.state not in OPEN:
        return
    for line in review.lines:
        if line.key == variance.standard_key:
            Finding.objects.create(
                review=review, standard=line.key, basis=line.basis, kind=Finding.Kind.VARIANCE, reasons=terms, by=act.by
            )


def duties(village: Village, project: Project) -> Iterator[Duty]:
    """The reviewer must decide each open request, unless a board decides, and hold a new plan against each grant."""
    if not has_any(Variance, project, OF_REVIEW):
        return
    for variance in following.live_on(project):
        reviewers = DECIDE.who(variance).roles
        if variance.state == State.GRANTED:
            yield from following.check_of_terms(variance)
        elif reviewers and not ending.why_over(variance.current_review):
            yield Duty(
                kind=DUTY,
                subject=variance,
                label=f"Decide on the variance: {variance.subject}",
                cite=variance.rules.cites.variance or "",
                page=reverse(DECIDE.route, args=[variance.pk]),
                owners=reviewers,
                about=variance.review.number,
            )
