"""Bringing back an application that the office entered as withdrawn by mistake."""

from accounts.models import User
from permits import events
from permits.follow_ups import tasks
from permits.follow_ups.endings import WITHDRAWN
from permits.follow_ups.models import FollowUp
from permits.review import clock
from permits.review.models import Review
from permits.review.states import State
from permits.review.steps.base import ReviewPage
from records.act import Act
from records.mail.outbox import tell_staff
from records.money.actions import void_waiver
from records.money.models import Bill, Entry
from records.moves import Move
from records.papers.issuing import notify
from records.papers.models import VoidMark
from ui.forms import ReasonForm


def was_entered_by_office(review: Review) -> str:
    """A guard. An applicant's own withdrawal stands, and they can apply again."""
    if not review.withdrawn_from:
        return "The record does not say how far this review had got. Enter a new application."
    numbers = [review.number, review.application.number]
    withdrawals = review.project.history.filter(code=events.WITHDRAWN.code, data__number__in=numbers)
    withdrawal = withdrawals.order_by("id").last()
    if withdrawal and withdrawal.by and review.project.has_member(withdrawal.by):
        return "The applicant withdrew this application themselves. They can apply again."
    if Review.objects.filter(application__project=review.project_id, application__gt=review.application_id).exists():
        return "The applicant has applied again since."
    return ""


REINSTATE = Move[Review](
    "reinstate_application",
    "Undo the withdrawal",
    steps=["intake"],
    transition=Review.reinstate,
    guard=was_entered_by_office,
)


def reinstate(review: Review, *, by: User, reason: str, confirmed: bool = False) -> None:
    """Put each withdrawn review of the application back where it was.

    The applicant never withdrew, so the review period never stopped. It may have run out meanwhile.
    """
    with REINSTATE.making(review, by=by, confirmed=confirmed) as act:
        application = review.application
        reviews = list(application.reviews.filter(state=State.WITHDRAWN).order_by("id"))
        act.record(events.REINSTATED, number=application.number, reason=reason)
        _charge_again(act, application.bill)
        VoidMark.objects.filter(paper__project=act.project, paper__gte=_first_paper(review), why=WITHDRAWN).delete()
        for withdrawn in reviews:
            withdrawn.reinstate()
            _charge_again(act, withdrawn.lieu_bill)
            tasks.drop(withdrawn, FollowUp.Kind.REFUND, FollowUp.Kind.RECORDED, FollowUp.Kind.LIEU)
            clock.keep_time(act, withdrawn)

        subject = f"Application {application.number} was not withdrawn"
        deadlines = "\n".join(map(clock.in_words, reviews))
        text = f"The village recorded the withdrawal by mistake: {reason}\n\n{deadlines}"
        notify(act, subject, text, topic=application)
        concerned = set(review.rules.steps.review)
        for reinstated in reviews:
            concerned.update(reinstated.owners, reinstated.rules.steps.review)
        tell_staff(act, concerned, subject, text)


def _first_paper(review: Review) -> int:
    """The key from which papers can be this application's. An earlier application's withdrawal still stands."""
    receipts = review.project.history.filter(code=events.RECEIVED.code, data__number=review.application.number)
    later = review.project.history.filter(pk__gte=receipts.earliest("id").pk, paper__isnull=False)
    return later.order_by("paper").values_list("paper", flat=True).first() or 0


def _charge_again(act: Act, bill: Bill | None) -> None:
    """Withdrawing took any unpaid fee off the bill."""
    if not bill:
        return
    for entry in bill.voidable:
        if entry.kind == Entry.Kind.WAIVER and entry.memo == WITHDRAWN:
            void_waiver(act, entry, "The application was not withdrawn.")


class Reinstate(ReviewPage):
    move = REINSTATE
    action = reinstate
    form_class = ReasonForm
    lead = (
        "Use this only if the applicant never withdrew. The review goes on from where it was, and its deadline has not "
        "moved. A decision that had not gone out must be written again. A refund, or a request for a variance that "
        "ended with the application, has its own correction."
    )
    button = "Undo the withdrawal"
    warning_button = True
    done = "The application is back in its course."
