"""The pages on which a review is decided."""

from typing import Any, ClassVar

from ordinances import words
from permits.issued.granting import stated_authorization_end
from permits.issued.models import Permit
from permits.review import actions, checklist, forms, moves, through_the_clerk
from permits.review.states import REPORTED, State
from permits.review.views import ReviewPage
from ui.forms import ReasonForm


class Decision(ReviewPage):
    template_name = "review/decision.html"

    def tells_applicant(self) -> bool:
        """Otherwise it is a report to the office that does."""
        return not self.subject.rules.steps.issue or "review" not in self.move.steps

    def decide(self, **answers: Any) -> None:
        raise NotImplementedError

    def perform(self, **answers: Any) -> None:
        self.decide(**answers)
        review = self.subject
        if review.state in REPORTED:
            office = words.listed((role.label for role in review.rules.roles("issue")), "or")
            self.done = f"Your report on {review} has gone to the {office}, who writes to the applicant."
        elif review.state == State.NOT_YET_INFORMED:
            self.done = f"{review.notice} is in the print queue. It counts once it has gone out."
        else:
            self.done = f"{review} stands as “{review.get_state_display()}”. The applicant has been told."


class Approve(Decision):
    move = moves.APPROVE
    form_class = forms.ApprovalForm
    template_name = "review/approve.html"
    title = "Approve and issue the permit"

    def form_options(self) -> dict[str, Any]:
        self.button = "Approve and issue"
        if self.subject.rules.steps.issue:
            self.title = self.button = "Approve the plan"
        if any(line.awaits_judgment for line in self.subject.lines):
            self.button = f"Find them met, and {self.button.lower()}"
        return {"review": self.subject, "comments": self.request.village.standard_comments}

    def initial(self) -> dict[str, Any]:
        """No ordinance gives a number of inspections, so the one that the village last chose is offered."""
        earlier = Permit.objects.filter(review__permit_kind=self.subject.permit_kind).exclude(inspections=None)
        return {
            "authorization_ends": stated_authorization_end(self.subject),
            "inspections": earlier.values_list("inspections", flat=True).last()
            if self.subject.rules.cites.inspections
            else None,
        }

    def context(self) -> dict[str, Any]:
        review, village = self.subject, self.request.village
        return super().context() | {
            "standard": [village.worded(review.pack, review.permit_kind, one) for one in review.rules.conditions],
            "term": village.period(review.pack, review.rules.term.clock) if review.rules.term else "",
            "to_judge": [line.as_row() for line in review.lines if line.awaits_judgment],
        }

    def decide(self, **answers: Any) -> None:
        actions.approve(
            self.subject, by=self.request.user, conditions=answers.pop("items"), confirmed=self.confirmed, **answers
        )


class ListDecision(Decision):
    """Its list starts from what is marked as lacking, and the standards that are missed."""

    form_class = forms.ListForm
    question: ClassVar[str]

    def form_options(self) -> dict[str, Any]:
        return {"label": self.question, "comments": self.request.village.standard_comments}

    def initial(self) -> dict[str, Any]:
        return {"items": checklist.to_put_right(self.subject)}


class RequestInformation(ListDecision):
    move = moves.REQUEST_INFORMATION
    title = "Request information"
    lead = (
        "The clock stops once the applicant is told, and starts afresh when they answer. The ordinance does "
        "not say outright that a request stops the clock, so where the plan cannot pass, a disapproval is safer."
    )
    question = "What do you need?"
    button = "Issue the request"

    def decide(self, **answers: Any) -> None:
        actions.request_information(self.subject, by=self.request.user, **answers)


class FindIncomplete(ListDecision):
    move = moves.FIND_INCOMPLETE
    title = "Mark the application incomplete"
    lead = "For something that the ordinance requires and that was not sent. The full period starts when it arrives."
    question = "What is missing?"
    button = "Issue the notice"

    def decide(self, **answers: Any) -> None:
        actions.find_incomplete(self.subject, by=self.request.user, **answers)


class Disapprove(ListDecision):
    move = moves.DISAPPROVE
    title = "Disapprove the application"
    lead = "The reasons must be given in writing. The letter also tells the applicant how to appeal or apply again."
    question = "What are the reasons?"
    button = "Disapprove"
    warning_button = True

    def decide(self, **answers: Any) -> None:
        actions.disapprove(self.subject, by=self.request.user, **answers)


class ReportDeficiencies(ListDecision):
    move = moves.REPORT_DEFICIENCIES
    title = "Report deficiencies"
    lead = "This meets your review period. The applicant is then told in writing, and can correct the plan."
    question = "What is deficient?"
    button = "Report them"

    def decide(self, **answers: Any) -> None:
        through_the_clerk.report_deficiencies(self.subject, by=self.request.user, **answers)


class Verify(ReviewPage):
    move = moves.VERIFY
    form_class = forms.VerificationForm
    template_name = "review/verify.html"
    title = "Verify and forward"
    button = "It is complete: forward it"
    done = "It has gone to review."

    def initial(self) -> dict[str, Any]:
        return {"days": through_the_clerk.longest_period(self.request.village, self.subject)}

    def context(self) -> dict[str, Any]:
        application, rule = self.subject.application, self.subject.pack.clocks[self.subject.round.decision]
        documents = list(application.documents.order_by("id"))
        kinds = application.pack.files_for(application.permits, self.subject.site).items()
        package = [(kind, [one for one in documents if one.kind == key]) for key, kind in kinds]
        return super().context() | {"package": package, "rule": rule, "longest": self.initial()["days"]}

    def perform(self, **answers: Any) -> None:
        through_the_clerk.verify(self.subject, by=self.request.user, **answers)


class SendDeficiencies(Decision):
    move = moves.SEND_DEFICIENCIES
    template_name = "review/report.html"
    title = "Send the deficiency notice"
    button = "Issue the notice"

    def decide(self, **answers: Any) -> None:
        through_the_clerk.send_deficiencies(self.subject, by=self.request.user)


class Issue(Decision):
    move = moves.ISSUE
    template_name = "review/report.html"
    title = button = "Issue the permit"

    def decide(self, **answers: Any) -> None:
        through_the_clerk.issue_permit(self.subject, by=self.request.user)


class SendBack(ReviewPage):
    move = moves.SEND_BACK
    form_class = ReasonForm
    title = button = "Send it back to review"
    lead = "The reviewer's report is set aside. The review period is the one that was set before."
    done = "It is back in review."

    def perform(self, **answers: Any) -> None:
        through_the_clerk.send_back(self.subject, by=self.request.user, **answers)
