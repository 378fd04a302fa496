"""An agreement's page, its draft as a PDF, and the pages for each step."""

import re
from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from ordinances import words
from permits import paper_kinds
from permits.agreements import actions, amending, drafting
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

# "Jo Example, Village of Testville" begins with a person.
ORGANIZATION = re.compile(r"[^,]*\b(village|city|town|county|department|office|association|llc|llp|inc)\b", re.I)


def agreement(request: Request, pk: int) -> HttpResponse:
    agreement = fetch(Agreement, pk, request.user)
    context = drafting.wording(request.village, agreement)
    context["buttons"] = open_buttons(actions.MOVES, agreement, request.user)
    context["facts"] = _facts(agreement)
    context["outdated_by"] = amending.outdated_by(agreement)
    context["amendments"] = [
        (amendment, open_buttons([amending.RECORD, amending.WITHDRAW], amendment, request.user))
        for amendment in amending.standing(agreement)
    ]
    return render(request, "agreements/agreement.html", context)


def _facts(agreement: Agreement) -> list[tuple[str, str]]:
    facts = [("Responsible party", str(agreement.responsible))]
    if agreement.drafted_by:
        facts.append(("Drafted by", agreement.drafted_by))
    if agreement.approved_on:
        facts.append(("Approved", words.day(agreement.approved_on)))
    if agreement.signed_on:
        facts.append(("Signed", words.day(agreement.signed_on)))
    if agreement.recorded_on:
        facts.append(("Recorded", f"{words.day(agreement.recorded_on)}, as document {agreement.recorded_as}"))
    if agreement.review.permit:
        for handover in agreement.review.permit.handovers.filter(struck=False):
            practices = ", ".join(map(str, handover.practices.all())) or "All stormwater practices"
            label = f"Responsibility transferred on {words.day(handover.day)}"
            facts.append((label, f"{practices}: to {handover.to}, under {handover.authority}"))
    if agreement.legal_description:
        facts.append(("Legal description", agreement.legal_description))
    return facts


def draft(request: Request, pk: int) -> HttpResponseBase:
    """The village's form as it would be filled in today."""
    agreement = fetch(Agreement, pk, request.user)
    wording = drafting.wording(request.village, agreement)
    html = page(request.village, paper_kinds.AGREEMENT, str(agreement), is_draft=True, **wording)
    return pdf_response(request, lambda: to_pdf(html), "draft.pdf")


def drafter_field(if_empty: str) -> fields.Line:
    hint = f"The Register of Deeds may want a person's name here, not the village's or a firm's. {if_empty}"
    return fields.Line(label="Name of the person who drafted it", help_text=hint, required=False)


def doubts_about_drafter(name: str) -> Iterator[str]:
    if ORGANIZATION.match(name):
        yield f"“{name}” looks like an organization. The Register of Deeds may want the name of a person."


class AgreementForm(ContactForm):
    legend = "Who is responsible for maintenance"
    other_legend = "The document"

    described_as = fields.Text(label="Legal description of the property", help_text="Copy it from the deed.", rows=5)
    drafted_by = drafter_field("Leave it empty to name the reviewer who approves the plan.")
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

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        return doubts_about_drafter(answers["drafted_by"])

    def initial(self) -> dict[str, Any]:
        agreement = self.subject
        return {
            **contact_as_typed(agreement.responsible),
            "described_as": agreement.legal_description,
            "drafted_by": agreement.drafted_by,
            "on_village_form": agreement.on_village_form,
        }


class Revise(Complete):
    move = actions.REVISE
    lead = (
        "Saving approves the new version and sends it to the applicant, who must sign it again. "
        "It will list the stormwater practices as they are today."
    )


class Sign(AgreementPage):
    move, action = actions.SIGN, actions.sign
    form_class = SigningForm


class RecordingPage(AgreementPage):
    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        number = answers["number"]
        twin = Agreement.objects.filter(recorded_as__iexact=number).exclude(pk=self.subject.pk).first()
        if twin:
            yield f"Document number {number} is already on the agreement for {twin.review.number}, {twin.project}."


class Record(RecordingPage):
    move, action = actions.RECORD, actions.record
    form_class = RecordingForm
    lead = "Copy the document number and the date from the Register of Deeds' stamp."
    done = "The recording is entered."


class Correct(RecordingPage):
    move, action = actions.CORRECT, actions.correct
    form_class = CorrectionForm

    def initial(self) -> dict[str, Any]:
        return {"number": self.subject.recorded_as, "day": self.subject.recorded_on}
