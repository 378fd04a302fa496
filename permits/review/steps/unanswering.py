"""Removing an answer that the office entered by mistake, which started a review period that should not be running."""

from accounts.models import User
from permits import events
from permits.plans.pages import Contents
from permits.plans.versions import file_plan
from permits.review import clock
from permits.review.deeming import set_aside_deemed_approval
from permits.review.models import Notice, Review
from permits.review.states import UNDECIDED, State
from permits.review.steps.base import ReviewPage
from records.access import Who
from records.act import Act
from records.deadlines.models import Deadline
from records.mail.outbox import tell_staff
from records.moves import Move
from records.papers.issuing import notify
from records.strike_page import StrikePage


def answered_on_paper(review: Review) -> str:
    """A guard. An answer that the applicant sent online is no slip of the office's."""
    if not (review.received_on_paper and review.notice and review.notice.answered_at):
        return "The office has entered no answer since the village last wrote."
    return ""


STRIKE_ANSWER = Move[Review](
    "strike_answer",
    "Remove the answer as a mistake",
    steps=["intake", "review"],
    states=[*UNDECIDED, State.DEEMED_APPROVED],
    guard=answered_on_paper,
)


def strike_answer(review: Review, *, by: User, reason: str) -> None:
    """The review waits for the applicant again, with the plan that it had. Any deemed approval since is set aside."""
    with STRIKE_ANSWER.making(review, by=by) as act:
        request = review.notice
        assert request
        if review.state == State.DEEMED_APPROVED:
            Who(review.rules.steps.review).require(by)
            set_aside_deemed_approval(act, review, "The village had not had the answer that it asked for.", reason)
        for answered in [review, *_answered_with(review, request)]:
            _wait_again(act, answered, reason)

        subject = f"The village is still waiting for an answer on {review}"
        text = f"It recorded an answer by mistake: {reason}\n\nIt still needs what “{request}” asks for."
        notify(act, subject, text, about=review.number)
        tell_staff(act, review.rules.steps.review, subject, text)


def _answered_with(review: Review, request: Notice) -> list[Review]:
    """Where one office verifies the whole application, one answer can have served for its other permits too."""
    together = []
    if review.rules.steps.verify and request.kind == Notice.Kind.INCOMPLETE:
        for other in review.application.reviews.exclude(pk=review.pk).filter(state__in=UNDECIDED):
            if other.notice and other.notice.items == request.items and not answered_on_paper(other):
                together.append(other)
    return together


def _wait_again(act: Act, review: Review, reason: str) -> None:
    request = review.notice
    assert request
    _restore_plan(act, review)
    request.answers, request.answered_at = [], None
    request.save()
    request.comments.update(closed=False)
    clock.stop(review, Deadline.Outcome.CANCELLED)
    review.unanswer(request)

    earlier = list(review.notices.exclude(answered_at=None).order_by("id"))
    review.after_information = any(notice.kind != Notice.Kind.INCOMPLETE for notice in earlier)
    received_at = review.application.received_at
    if earlier:
        received_at = earlier[-1].answered_at
    else:
        review.received_on_paper = not review.application.online
    assert received_at
    review.items_received_at = received_at
    review.save()
    act.record(events.ANSWER_STRUCK, number=review.number, reason=reason)


def _restore_plan(act: Act, review: Review) -> None:
    """If the answer filed a version of the plan, file the one before it again. Versions are never deleted."""
    answers = review.project.history.filter(code=events.ANSWERED.code, data__number=review.number)
    filed = review.plans.filter(version__gt=1, received_at=answers.latest("id").at).order_by("version").last()
    if filed:
        before = review.plans.get(version=filed.version - 1)
        file_plan(act, review, Contents.of(before), before.documents.all(), replacing=list(review.plan.documents.all()))


class StrikeAnswer(StrikePage[Review], ReviewPage):
    move = STRIKE_ANSWER
    action = strike_answer
    follows = "The review waits for the applicant again, and the plan goes back to what it was before the answer."

    def entry(self) -> str:
        return f"The answer to “{self.subject.notice}”"
