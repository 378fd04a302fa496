"""The pages on which the record is mended."""

from typing import Any

from ordinances import words
from ordinances.wisconsin import local_day
from permits.issued.granting import stated_authorization_end
from permits.review import clock, corrections, forms, moves
from permits.review.models import Notice
from permits.review.views import ReviewPage


class CorrectLateEntry(ReviewPage):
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


class CorrectReceipt(ReviewPage):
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


class CorrectCount(ReviewPage):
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


class Reissue(ReviewPage):
    move = moves.REISSUE
    form_class = forms.ReissueForm
    title = "Reissue the permit"
    lead = "The new paper has the project's present details. Its day of issue and its conditions do not change."
    button = "Reissue it"
    done = "The permit is reissued."

    def form_options(self) -> dict[str, Any]:
        return {"review": self.subject}

    def initial(self) -> dict[str, Any]:
        return {"authorization_ends": stated_authorization_end(self.subject)}

    def perform(self, **answers: Any) -> None:
        corrections.reissue(self.subject, by=self.request.user, confirmed=self.confirmed, **answers)
