"""The pages for writing, recording and withdrawing an amendment to a recorded agreement."""

from collections.abc import Iterator
from typing import Any

from permits.agreements import amending
from permits.agreements.models import AgreementAmendment
from permits.agreements.views import AgreementPage, CorrectionForm, RecordingForm, doubts_about_drafter, drafter_field
from records.move_page import OwnPage
from ui import fields
from ui.forms import Form, ReasonForm


class AmendmentForm(Form):
    text = fields.Text(label="What does the amendment change?", help_text="These words are recorded.", rows=6)
    described_as = fields.Text(label="Legal description of the property", rows=5)
    drafted_by = drafter_field("Leave it empty to name yourself.")


class Write(AgreementPage):
    move, action = amending.WRITE, amending.write
    form_class = AmendmentForm
    lead = (
        "The amendment names the recorded document, and lists the stormwater practices and who maintains them as they "
        "are today. It goes to each person who must sign it."
    )
    button = "Issue the amendment"
    done = "The amendment is issued, to be signed."

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        return doubts_about_drafter(answers["drafted_by"])

    def initial(self) -> dict[str, Any]:
        return {"text": amending.outdated_by(self.subject), "described_as": amending.legal_description(self.subject)}


class NoneNeeded(AgreementPage):
    move, action = amending.NONE_NEEDED, amending.find_none_needed
    form_class = ReasonForm

    def context(self) -> dict[str, Any]:
        return {"lead": f"Since it was recorded: {amending.outdated_by(self.subject)}"}


class Record(OwnPage[AgreementAmendment]):
    model = AgreementAmendment
    move, action = amending.RECORD, amending.record
    form_class = RecordingForm
    lead = "Copy the document number and the date from the Register of Deeds' stamp."
    done = "The recording is entered."
    previews = False

    def form(self, data: Any = None) -> Form:
        if self.subject.recorded_on:
            self.form_class = CorrectionForm
        return super().form(data)

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        if not self.subject.recorded_on and (changes := amending.outdated_by(self.subject.agreement)):
            yield f"Since this amendment was written: {changes}"

    def initial(self) -> dict[str, Any]:
        return {"number": self.subject.recorded_as, "day": self.subject.recorded_on}


class Withdraw(OwnPage[AgreementAmendment]):
    model = AgreementAmendment
    move, action = amending.WITHDRAW, amending.withdraw
    form_class = ReasonForm
    button = "Withdraw the amendment"
    done = "The amendment is withdrawn."
