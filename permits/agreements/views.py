from typing import Any

from django import forms
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from permits import paper_kinds
from permits.agreements import actions, drafting
from permits.agreements.models import Agreement
from records.access import fetch
from records.documents.trays import Tray
from records.move_page import OwnPage
from records.moves import open_buttons
from records.papers.issuing import page
from records.papers.rendering import to_pdf
from records.papers.views import pdf_response
from records.projects.forms import ContactForm, contact_as_typed
from records.request import Request
from ui import fields
from ui.forms import Form


def agreement(request: Request, pk: int) -> HttpResponse:
    found = fetch(Agreement, pk, request.user)
    context = drafting.wording(request.village, found) | {"buttons": open_buttons(actions.MOVES, found, request.user)}
    return render(request, "agreements/agreement.html", context)


def draft(request: Request, pk: int) -> HttpResponseBase:
    """The village's form as it would be filled in today."""
    found = fetch(Agreement, pk, request.user)
    html = page(
        request.village, paper_kinds.AGREEMENT, str(found), is_draft=True, **drafting.wording(request.village, found)
    )
    return pdf_response(request, lambda: to_pdf(html), "draft.pdf")


class AgreementForm(ContactForm):
    legend, other_legend = "Who answers for the upkeep", "The paper"

    described_as = fields.Text(label="Legal description of the property", help_text="Copy it from the deed.", rows=5)
    drafted_by = fields.Line(label="Drafted by", help_text="If empty, the village is named.", required=False)
    on_village_form = forms.BooleanField(label="Use the village's form, not the applicant's own", required=False)


class SigningForm(Form):
    day = fields.Day(label="When did the last party sign?", past=True, initial=timezone.localdate)


class RecordingForm(Form):
    number = fields.Line(label="Document number", max_length=60)
    day = fields.Day(label="When was it recorded?", past=True)


class CorrectionForm(RecordingForm):
    reason = fields.Reason()


class AgreementPage(OwnPage[Agreement]):
    model = Agreement


class Complete(AgreementPage):
    move, action = actions.COMPLETE, actions.complete
    form_class = AgreementForm

    def tray(self) -> Tray:
        return actions.own_tray(self.subject, self.request.user)

    def initial(self) -> dict[str, Any]:
        kept = {name: getattr(self.subject, name) for name in ("drafted_by", "on_village_form")}
        return contact_as_typed(self.subject.responsible) | kept | {"described_as": self.subject.legal_description}


class Revise(Complete):
    move = actions.REVISE
    lead = "It is approved and sent at once, with the practices as they stand today. It must be signed afresh."


class Sign(AgreementPage):
    move, action = actions.SIGN, actions.sign
    form_class = SigningForm


class Record(AgreementPage):
    move, action = actions.RECORD, actions.record
    form_class = RecordingForm
    lead = "Copy these from the Register of Deeds' stamp."
    done = "The recording is entered."


class Correct(AgreementPage):
    move, action = actions.CORRECT, actions.correct
    form_class = CorrectionForm

    def initial(self) -> dict[str, Any]:
        return {"number": self.subject.recorded_as, "day": self.subject.recorded_on}
