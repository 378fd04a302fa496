"""What can hold up a move. Each says what would free it, or nothing."""

from ordinances import words
from permits.review import checklist, clock
from permits.review.models import Review
from permits.review.states import CAME_TO_NOTHING, State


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
    if unresolved := [line for line in review.lines if not (line.is_resolved or line.awaits_judgment)]:
        titles = words.listed(line.check.standard.title.lower() for line in unresolved)
        return has_begun(review) or f"It cannot be approved until these standards are resolved: {titles}."
    if review.lieu_bill and review.lieu_bill.balance > 0:
        return f"{words.money(review.lieu_bill.balance)} of the fee in lieu must be paid first."
    return has_begun(review)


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
    """The review, of any in this application, whose plan needs or may need something recorded."""
    for one in review.application.reviews.all():
        rule = one.rules.recording
        if rule and one.state not in CAME_TO_NOTHING and rule.when.holds(one.known) is not False:
            return one
    return None


def is_recorded(review: Review) -> str:
    source = None if review.application.recorded_on else to_record(review)
    rule = source.rules.recording if source else None
    if not (source and rule):
        return ""
    if rule.when.holds(source.known) is None:
        return f"Enter the figures of {source} first: they say whether anything must be recorded ({rule.cite})."
    return (
        f"The {rule.label.lower()} must be recorded with the Register of Deeds before the permit issues ({rule.cite})."
    )


def recording_is_owed(review: Review) -> str:
    return "" if is_recorded(review) else "Nothing is waiting to be recorded."
