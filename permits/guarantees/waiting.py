"""Keeping a review that waits for a guarantee in step with what is required. Used inside actions."""

from ordinances import words
from permits.guarantees.models import Guarantee
from permits.review.prerequisites import can_issue
from permits.review.states import WITH_APPLICANT, State
from permits.review.steps.withdrawing_request import stop_waiting
from records.act import Act
from records.mail.outbox import tell_staff


def as_an_item(guarantee: Guarantee) -> str:
    """The guarantee as a request for information lists it."""
    return f"A financial guarantee of {words.money(guarantee.required)} ({guarantee.rule.cite})."


def is_awaited(guarantee: Guarantee) -> bool:
    """Whether the review period is stopped until the guarantee comes."""
    review = guarantee.review
    return bool(guarantee.request and review.state in WITH_APPLICANT and guarantee.request == review.request)


def follow_amount(act: Act, guarantee: Guarantee) -> None:
    """The amount has changed. A review waits for the new amount, or for nothing if the village holds enough."""
    review = guarantee.review
    if is_awaited(guarantee) and guarantee.short:
        assert guarantee.request
        guarantee.request.items = [as_an_item(guarantee)]
        guarantee.request.save()
        guarantee.request.paper.letters.waiting().update(cancelled=True)  # The new demand goes in its place.
    elif is_awaited(guarantee):
        stop_waiting(act, review, "No more is required as a financial guarantee.")
    elif review.state == State.PLAN_APPROVED and not can_issue(review):
        tell_staff(act, review.rules.roles("issue"), f"{review} can be issued", "No more is required as a guarantee.")
