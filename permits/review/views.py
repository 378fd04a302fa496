"""The page of a move, and the moves between the village and the applicant."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.signing_in import keep_form
from permits.review import actions, forms, moves
from permits.review.models import Review
from permits.review.standing import Standing
from records.act import moment_on
from records.documents.trays import Tray
from records.move_page import MovePage
from records.projects.forms import StaffReasonForm
from ui.forms import Form


class ReviewPage(MovePage[Review]):
    model = Review

    def context(self) -> dict[str, Any]:
        return {"review": self.subject, "standing": Standing(self.subject, self.request.village, self.request.user)}


class RecordInformed(ReviewPage):
    move = moves.RECORD_INFORMED
    form_class = forms.InformedForm
    title = "Record that the applicant was told"
    lead = "This stops any clock that is running. After a call, the letter must still go out."
    button = "Record it"
    done = "Recorded."

    def perform(self, **answers: Any) -> None:
        actions.record_informed(self.subject, by=self.request.user, at=moment_on(answers.pop("day")), **answers)


class TakeBack(ReviewPage):
    move = moves.TAKE_BACK
    form_class = StaffReasonForm
    title = "Take the letter back"
    lead = "Only if it has not gone out. Destroy any printed copy. The clock keeps running."
    button = "Take it back"
    done = "The letter is out of the print queue."

    def perform(self, **answers: Any) -> None:
        actions.take_back(self.subject, by=self.request.user, confirmed=self.confirmed, **answers)


class Answer(ReviewPage):
    move = moves.ANSWER
    form_class = forms.AnswerForm
    template_name = "review/answer.html"
    done = "The answer is received."

    def submit(self, form: Form) -> HttpResponse:
        if "revise" in self.request.POST:
            keep_form(self.request)
            return redirect("revision", self.subject.pk)
        return super().submit(form)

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
