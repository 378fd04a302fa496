"""The steps of an ordinance under which the reviewer reports to another office, which writes to the applicant.

The pack names that office in `steps.issue`.
"""

from collections.abc import Sequence

from accounts.models import User
from ordinances import words
from permits import events
from permits.agreements import drafting as agreements
from permits.agreements.models import Agreement
from permits.agreements.models import State as AgreementState
from permits.plan_room import sending
from permits.plan_room.models import Comment
from permits.review import clock, notices
from permits.review.models import Notice, Review
from permits.review.prerequisites import can_issue, has_begun
from permits.review.states import REPORTED, UNDECIDED, State
from permits.review.steps.base import Decision, ReviewPage, another_office_issues
from permits.review.steps.commented import CommentedDecision
from records.act import Act
from records.deadlines.models import Deadline
from records.mail.outbox import tell_staff
from records.moves import Move
from records.papers.issuing import notify, void
from records.refusals import Refusal
from ui.forms import ReasonForm


def report(
    act: Act,
    review: Review,
    *,
    items: Sequence[str] = (),
    inspections: int | None = None,
    comments: Sequence[Comment] = (),
) -> None:
    """Keep the reviewer's report. The report meets the review deadline, whenever the letter goes out."""
    assert act.by
    review.report = {
        "by": act.by.name,
        "office": act.by.title_among(review.rules.steps.review),
        "on": str(act.day),
        "items": list(items),
    }
    if comments:
        review.report["comments"] = [comment.pk for comment in comments]
    if review.state == State.PLAN_APPROVED:
        review.report["inspections"] = inspections
    review.keep_evaluation()
    clock.stop(review, Deadline.Outcome.MET)
    clock.drop_delay_letters(review)
    review.save()


def approve_plan(act: Act, review: Review, conditions: Sequence[str], inspections: int | None) -> None:
    """Report that the plan is approved, and tell both sides what the permit still waits for. `approve` calls this."""
    review.approve_plan()
    report(act, review, items=conditions, inspections=inspections)
    act.record(events.PLAN_APPROVED, number=review.number, items=conditions)
    agreements.approve(act, review)
    obstacle = can_issue(review)
    subject = f"The plan for {review.number} is approved"
    tell_staff(act, review.rules.roles("issue"), subject, obstacle or "You can now issue the permit.")
    notify(
        act,
        f"Plan approved for {review.number}",
        f"This is not yet a permit, so do not start work. {obstacle}",
        about=review.number,
    )


REPORT_DEFICIENCIES = Move[Review](
    "report_deficiencies",
    "Report deficiencies",
    steps=["review"],
    states=UNDECIDED,
    guard=has_begun,
    offered=another_office_issues,
)


def report_deficiencies(review: Review, *, by: User, items: Sequence[str], comments: Sequence[Comment] = ()) -> None:
    """Report what is wrong with the plan to the office that must tell the applicant."""
    with REPORT_DEFICIENCIES.making(review, by=by) as act:
        comments = sending.chosen(review, comments)
        items = [*map(str, comments), *items]
        if not items:
            raise Refusal("Report at least one deficiency.", "items")
        review.report_deficiencies()
        report(act, review, items=items, comments=comments)
        act.record(events.DEFICIENCIES_REPORTED, number=review.number, items=items)
        tell_staff(act, review.rules.roles("issue"), f"Deficiencies to send for {review.number}", words.numbered(items))


class ReportDeficiencies(CommentedDecision):
    move = REPORT_DEFICIENCIES
    action = report_deficiencies
    lead = "This report meets your review deadline. The applicant is then told in writing, and can correct the plan."
    question = "What is deficient?"
    button = "Report the deficiencies"


SEND_DEFICIENCIES = Move[Review](
    "send_deficiencies",
    "Send the deficiency notice",
    steps=["issue"],
    states=[State.DEFICIENT],
    offered=another_office_issues,
)


def send_deficiencies(review: Review, *, by: User) -> None:
    """Give the applicant the reported deficiencies in writing, and a chance to correct them (`cites.information`)."""
    sending.draw_clippings(sending.reported(review))
    with SEND_DEFICIENCIES.making(review, by=by) as act:
        comments = sending.reported(review)
        notice = notices.write(act, review, Notice.Kind.DEFICIENCIES, review.reported, comments=comments)
        notices.give(act, review, notice)


class SendDeficiencies(Decision):
    move = SEND_DEFICIENCIES
    action = send_deficiencies
    template_name = "review/report.html"
    button = "Issue the notice"

    def prepare(self) -> None:
        sending.draw_clippings(sending.reported(self.subject))


ISSUE = Move[Review](
    "issue",
    "Issue the permit",
    steps=["issue"],
    states=[State.PLAN_APPROVED],
    guard=can_issue,
    offered=another_office_issues,
)


def issue_permit(review: Review, *, by: User) -> None:
    """Issue the permit for an approved plan, once any affidavit is recorded and any guarantee is held."""
    with ISSUE.making(review, by=by) as act:
        notice = notices.write(act, review, Notice.Kind.APPROVAL, review.reported)
        notices.give(act, review, notice)


class Issue(Decision):
    move = ISSUE
    action = issue_permit
    template_name = "review/report.html"
    button = "Issue the permit"


SEND_BACK = Move[Review](
    "send_back",
    "Send the plan back to review",
    steps=["review", "issue"],
    states=REPORTED,
    offered=another_office_issues,
)


def send_back(review: Review, *, by: User, reason: str) -> None:
    """Set aside a report that is mistaken or out of date. The review deadline that was set before applies again."""
    with SEND_BACK.making(review, by=by) as act:
        if review.state == State.PLAN_APPROVED:
            _take_back_approval(act, review)
        review.reopen()
        review.report = {}
        act.record(events.SENT_BACK, number=review.number, reason=reason)
        clock.keep_time(act, review)
        tell_staff(act, review.rules.steps.review, f"{review.number} is back for your review", reason)


def _take_back_approval(act: Act, review: Review) -> None:
    """The applicant was told that the plan is approved, and may have been sent a document to sign."""
    text = "The plan's approval was set aside, and it is being reviewed again. Do not start work."
    agreement = Agreement.objects.filter(review=review, state=AgreementState.APPROVED).first()
    if agreement:
        if agreement.paper:
            void(agreement.paper, "The plan went back to review.")
        agreement.unapprove()
        agreement.save()
        text += f" Do not sign the {str(agreement).lower()} yet."
    notify(act, f"The plan for {review.number} is back in review", text, about=review.number)


class SendBack(ReviewPage):
    move = SEND_BACK
    action = send_back
    form_class = ReasonForm
    lead = "The reviewer's report is set aside. The review deadline stays the one that was set before."
    button = "Send the plan back to review"
    done = "The plan is back in review."
