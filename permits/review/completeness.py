"""Where one office verifies the whole application (`steps.verify`), it is incomplete for every permit or for none."""

from permits.review.models import Notice, Review
from permits.review.states import State

UNVERIFIED = [State.AWAITING_FEE, State.AWAITING_VERIFICATION]


def _others(review: Review) -> list[Review]:
    if not review.rules.steps.verify:
        return []
    return list(review.application.reviews.exclude(pk=review.pk).order_by("id"))


def unverified_beside(review: Review) -> list[Review]:
    """The application's other reviews that are held up when this one is found incomplete."""
    return [other for other in _others(review) if other.state in UNVERIFIED]


def answered_together(review: Review) -> list[Review]:
    """This review, and any other of its application that waits for the same missing items."""
    together = [review]
    request = review.request
    if review.state == State.INCOMPLETE and request:
        for other in _others(review):
            if other.state == State.INCOMPLETE and other.request and other.request.items == request.items:
                together.append(other)
    return sorted(together, key=lambda review: review.pk)


def unsent_notice(review: Review) -> str:
    """A guard: the application has been marked incomplete from another permit, and the letter has yet to go."""
    for other in _others(review):
        if other.state == State.NOT_YET_INFORMED and other.notice and other.notice.kind == Notice.Kind.INCOMPLETE:
            return f"The application has been marked incomplete. Send “{other.notice}”, or take it back."
    return ""


def lacks_nothing(review: Review) -> str:
    """A guard: an application cannot be verified as complete while any of its permits waits for a missing item."""
    for other in _others(review):
        if other.state == State.INCOMPLETE:
            return f"The application is incomplete. Record the answer for {other} first."
    return unsent_notice(review)
