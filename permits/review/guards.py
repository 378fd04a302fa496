"""What can hold up a move. Each says what would free it, or nothing."""

from collections.abc import Iterable
from decimal import Decimal

from ordinances import words
from ordinances.screening import Outcome
from permits.guarantees.models import Guarantee
from permits.plans.evaluation import Line
from permits.review import checklist, clock
from permits.review.models import Review
from permits.review.states import CAME_TO_NOTHING, State
from permits.screening.needs import latest_reviews, needs
from records.money.models import ZERO


def has_begun(review: Review) -> str:
    if clock.complete_at(review) is None:
        return "The review begins when the fee is paid or waived."
    if review.rules.steps.verify and review.state != State.IN_REVIEW:
        office = words.listed((role.label for role in review.rules.steps.verify), "or")
        return f"The review begins when the {office} has everything and has verified it."
    return ""


def nothing_lacks(review: Review) -> str:
    if lacking := checklist.lacking(review):
        return (
            f"The checklist marks {words.counted(len(lacking), 'item')} as lacking. Change the mark, or ask for more."
        )
    if titles := _titles(line for line in review.lines if not (line.is_resolved or line.awaits_judgment)):
        return has_begun(review) or f"It cannot be approved until these standards are resolved: {titles}."
    if review.lieu_bill and review.lieu_bill.balance > 0:
        return f"{words.money(review.lieu_bill.balance)} of the fee in lieu must be paid first."
    return has_begun(review) or ("" if review.rules.steps.issue else is_secured(review))


def can_issue(review: Review) -> str:
    """The site's details, or the figures, can be corrected after the plan is approved."""
    if titles := _titles(line for line in review.lines if not line.is_resolved):
        return f"The figures have changed since the plan was approved. It must go back to review, for: {titles}."
    return is_recorded(review) or is_secured(review)


def guarantee_short(review: Review) -> Decimal:
    guarantee: Guarantee | None = getattr(review, "guarantee", None)
    return guarantee.short if guarantee else ZERO


def is_secured(review: Review) -> str:
    short = guarantee_short(review)
    return f"The permit cannot issue until the village holds {words.money(short)} more in guarantee." if short else ""


def is_active(review: Review) -> str:
    if review.application.imported:
        return "It is from the old log, so there is no paper to reissue."
    return f"The permit is {review.permit.status.lower()}." if review.permit and review.permit.state != "active" else ""


def _titles(lines: Iterable[Line]) -> str:
    return words.listed(line.check.standard.title.lower() for line in lines)


def first_round(review: Review) -> str:
    # Otherwise this would trade the shorter clock for the longer one.
    traded = review.after_information and review.rules.first_round != review.rules.after_information
    return "It has been reviewed as complete. Request information instead." if traded else ""


def came_on_paper(review: Review) -> str:
    return "" if review.received_on_paper else "It came in online, so its date is certain."


def no_fee_in_lieu_yet(review: Review) -> str:
    return "A fee in lieu has been agreed. The clerk can change what is owed." if review.lieu_bill else ""


def figures_can_change(review: Review) -> str:
    """After approval, only to supply what the question of recording turns on."""
    is_closed = review.state == State.PLAN_APPROVED and (
        not review.rules.recording or review.rules.recording.when.holds(review.known) is not None
    )
    return "The plan has been approved as it is." if is_closed else ""


def to_record(review: Review) -> Review | None:
    """The review, of any on this project, whose plan needs or may need something recorded."""
    for one in latest_reviews(review.project).values():
        rule = one.rules.recording
        if rule and one.state not in CAME_TO_NOTHING and rule.when.holds(one.known) is not False:
            return one
    return None


def is_recorded(review: Review) -> str:
    for need in needs(review.project, review.pack):
        if need.rules.recording and need.outcome == Outcome.REQUIRED and not need.is_applied_for:
            return f"The {need.rules.name.lower()} must be applied for first ({need.rules.recording.cite})."
    source = to_record(review)
    rule = source.rules.recording if source else None
    if not (source and rule) or source.agreement.recorded_on:
        return ""
    if rule.when.holds(source.known) is None:
        return f"Enter the figures of {source} first: they say whether anything must be recorded ({rule.cite})."
    return (
        f"The {rule.label.lower()} must be recorded with the Register of Deeds before the permit issues ({rule.cite})."
    )
