"""One page for each move."""

from typing import Any, ClassVar

from ordinances import words
from ordinances.wisconsin import local_day
from permits.issued.granting import stated_authorization_end
from permits.review import actions, checklist, clock, corrections, forms, moves
from permits.review.models import Notice, Review, State
from permits.review.standing import Standing
from records.access import Who
from records.act import moment_on
from records.documents.trays import Tray
from records.projects.forms import ReasonForm
from records.step import Step


class MovePage(Step[Review]):
    model = Review
    move: ClassVar[moves.Move]
    template_name = "review/move.html"

    def allowed(self) -> Who:
        return self.move.who(self.subject)

    def blocked(self) -> str:
        return self.move.obstacle(self.subject)

    def context(self) -> dict[str, Any]:
        return {"review": self.subject, "standing": Standing(self.subject, self.request.village, self.request.user)}


class Decision(MovePage):
    template_name = "review/decision.html"

    def decide(self, **answers: Any) -> None:
        raise NotImplementedError

    def perform(self, **answers: Any) -> None:
        self.decide(**answers)
        waiting = self.subject.state == State.NOT_YET_INFORMED
        self.done = "The letter is in the print queue." if waiting else "The applicant has been told."


class Approve(Decision):
    move = moves.APPROVE
    form_class = forms.ApprovalForm
    template_name = "review/approve.html"
    title = "Approve and issue the permit"
    button = "Approve and issue"

    def initial(self) -> dict[str, Any]:
        return {"authorization_ends": stated_authorization_end(self.subject)}

    def context(self) -> dict[str, Any]:
        review, village = self.subject, self.request.village
        return super().context() | {
            "standard": [village.worded(review.pack, review.permit_kind, one) for one in review.rules.conditions],
            "term": village.period(review.pack, review.rules.term.clock),
        }

    def decide(self, **answers: Any) -> None:
        actions.approve(self.subject, by=self.request.user, confirmed=self.confirmed, **answers)


class ListDecision(Decision):
    """Its list starts from the items that the checklist marks as lacking."""

    form_class = forms.ItemsForm
    question: ClassVar[str]

    def form_options(self) -> dict[str, Any]:
        return {"label": self.question}

    def initial(self) -> dict[str, Any]:
        return {"items": checklist.lacking(self.subject)}


class RequestInformation(ListDecision):
    move = moves.REQUEST_INFORMATION
    title = "Request information"
    lead = (
        "The clock stops once the applicant is told, and a shorter one starts when they answer. The ordinance does "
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


class RecordInformed(MovePage):
    move = moves.RECORD_INFORMED
    form_class = forms.InformedForm
    title = "Record that the applicant was told"
    lead = "This stops the clock. After a call, the letter stays in the print queue, because it must still go out."
    button = "Record it"
    done = "Recorded. The clock has stopped."

    def perform(self, **answers: Any) -> None:
        actions.record_informed(self.subject, by=self.request.user, at=moment_on(answers.pop("day")), **answers)


class TakeBack(MovePage):
    move = moves.TAKE_BACK
    form_class = ReasonForm
    title = "Take the letter back"
    lead = "Only if it has not gone out. Destroy any printed copy. The clock keeps running."
    button = "Take it back"
    done = "The letter is out of the print queue."

    def perform(self, **answers: Any) -> None:
        actions.take_back(self.subject, by=self.request.user, confirmed=self.confirmed, **answers)


class Answer(MovePage):
    move = moves.ANSWER
    form_class = forms.AnswerForm
    done = "The answer is received."

    def tray(self) -> Tray:
        return actions.answer_tray(self.subject, self.request.user)

    def form_options(self) -> dict[str, Any]:
        on_paper = self.tray().in_office
        if on_paper:
            self.title, self.button = "Record the applicant's answer", "Record the answer"
            self.lead = "Do this once everything has arrived. You need not retype what is on paper."
        else:
            self.title, self.button = "Answer the village", "Send your answers"
            self.lead = "Answer every item, and add any new or revised files. You can send this only once."
        # If a colleague has answered meanwhile, the form must still be there to hold what was typed.
        last = self.subject.request
        return {"items": last.items if last else [], "on_paper": on_paper}

    def perform(self, **answers: Any) -> None:
        at = moment_on(answers.pop("day")) if "day" in answers else None
        actions.answer(self.subject, list(answers.values()), by=self.request.user, at=at, confirmed=self.confirmed)


class CorrectLateEntry(MovePage):
    move = moves.CORRECT_LATE_ENTRY
    form_class = forms.LateEntryForm
    title = "Correct a late entry"
    lead = (
        "Use this only if the applicant truly was told before the deadline. It sets the deemed approval aside, "
        "and the applicant gets a notice with your reason."
    )
    button = "Make the correction"
    warning_button = True
    done = "The record is corrected."

    def form_options(self) -> dict[str, Any]:
        return {"unsent": corrections.unsent_notice(self.subject)}

    def perform(self, **answers: Any) -> None:
        what = answers.pop("what")
        if what == forms.WITHDRAWAL:
            corrections.correct_late_withdrawal(
                self.subject, by=self.request.user, day=answers["day"], reason=answers["reason"]
            )
            return
        kind = None if what == forms.UNSENT_LETTER else Notice.Kind(what)
        corrections.correct_late_entry(self.subject, by=self.request.user, kind=kind, **answers)


class CorrectReceipt(MovePage):
    move = moves.CORRECT_RECEIPT
    form_class = forms.ReceiptForm
    title = "Correct the date of receipt"
    button = "Make the correction"

    def context(self) -> dict[str, Any]:
        return super().context() | {
            "lead": f"The record says {words.day(self.subject.items_received_at)}. An enclosed payment moves too."
        }

    def perform(self, **answers: Any) -> None:
        corrections.correct_receipt(self.subject, by=self.request.user, confirmed=self.confirmed, **answers)
        self.done = f"Corrected. {clock.in_words(self.subject)}"


class CorrectCount(MovePage):
    move = moves.CORRECT_COUNT
    form_class = forms.CountForm
    title = "Correct the day on which the count began"
    lead = (
        "Use this if a paper's date of receipt was wrong, or the clerk has voided a payment that was never made. "
        "It sets the deemed approval aside, counts the days again, and sends the applicant a notice with your reason."
    )
    button = "Make the correction"
    warning_button = True

    def form_options(self) -> dict[str, Any]:
        return {"on_paper": self.subject.received_on_paper}

    def initial(self) -> dict[str, Any]:
        return {"day": local_day(self.subject.items_received_at)}

    def perform(self, **answers: Any) -> None:
        corrections.correct_count(self.subject, by=self.request.user, confirmed=self.confirmed, **answers)
        self.done = f"Corrected. {clock.in_words(self.subject)}"


class Reissue(MovePage):
    move = moves.REISSUE
    form_class = forms.ReissueForm
    title = "Reissue the permit"
    lead = "The new paper has the project's present details. Its day of issue and its conditions do not change."
    button = "Reissue it"
    done = "The permit is reissued."

    def initial(self) -> dict[str, Any]:
        return {"authorization_ends": stated_authorization_end(self.subject)}

    def perform(self, **answers: Any) -> None:
        corrections.reissue(self.subject, by=self.request.user, confirmed=self.confirmed, **answers)
