"""The forms and pages for recording what a court did, and the forfeiture worksheet."""

from typing import Any

from django import forms
from django.http import Http404, HttpResponseBase
from django.utils import timezone

from enforcement import paper_kinds
from enforcement.court import actions
from enforcement.court.forfeitures import exposure_of, exposures
from enforcement.court.models import Citation, CourtOrder, CourtPayment
from enforcement.violations.models import Violation
from enforcement.violations.views import ViolationPage
from ordinances import words
from records.access import STAFF, fetch
from records.documents.trays import Tray
from records.money.forms import CENT
from records.move_page import OwnPage
from records.papers.issuing import page
from records.papers.rendering import to_pdf
from records.papers.views import pdf_response
from records.request import Request
from records.strike_page import StrikePage
from records.village.models import Village
from ui import fields
from ui.forms import Form, ReasonForm


def worksheet_of(village: Village, violation: Violation) -> str:
    """The HTML of the worksheet that lists each day's possible forfeiture."""
    return page(
        village,
        paper_kinds.FORFEITURE_WORKSHEET,
        f"Forfeiture worksheet {violation}",
        case=violation,
        project=violation.project,
        exposures=exposures(violation),
        dated=timezone.now(),
    )


def worksheet(request: Request, pk: int) -> HttpResponseBase:
    violation = fetch(Violation, pk, request.user)
    STAFF.require(request.user)
    if not exposures(violation):
        raise Http404
    return pdf_response(request, lambda: to_pdf(worksheet_of(request.village, violation)), f"worksheet-{violation}.pdf")


class CitationForm(Form):
    party = fields.Radios(label="Issued to")
    number = fields.Line(label="Citation number", max_length=60)
    issued_on = fields.Day(label="When was it issued?", past=True, initial=timezone.localdate)
    first_day = fields.Day(label="First day cited", past=True)
    last_day = fields.Day(label="Last day cited", past=True)

    def __init__(self, *args: Any, violation: Violation, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("party", {party.pk: str(party) for party in violation.responsible})
        self.initial = {"first_day": violation.first_day, "last_day": violation.last_day}


class PaymentForm(Form):
    day = fields.Day(label="On what date?", past=True, initial=timezone.localdate)
    amount = fields.Money(label="Amount", min_value=CENT)


class JudgmentForm(PaymentForm):
    amount = fields.Money(label="Total forfeiture for all the days cited")
    costs = fields.Money(label="Costs that the court added", required=False)


class EndingForm(ReasonForm):
    day = fields.Day(label="On what date?", past=True, initial=timezone.localdate)


class OrderForm(Form):
    kind = fields.Radios(label="What did the court issue?")
    court = fields.Line(label="Which court?")
    case_number = fields.Line(label="Case number", max_length=60, required=False)
    issued_on = fields.Day(label="When was it issued?", past=True)
    terms = fields.Text(label="What does it order or allow?")
    stops_work = forms.BooleanField(label="The order stops work on the site", required=False)

    def __init__(self, *args: Any, violation: Violation, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = {}
        for kind, cite in violation.powers.court.items():
            choices[kind] = f"{CourtOrder.Kind(kind).label.capitalize()} ({cite})"
        self.offer("kind", choices)


class Cite(ViolationPage):
    move, action = actions.CITE, actions.cite
    form_class = CitationForm

    def form_options(self) -> dict[str, Any]:
        return {"violation": self.subject}


class RecordOrder(ViolationPage):
    move, action = actions.RECORD_ORDER, actions.record_order
    form_class = OrderForm
    lead = "Staff cannot lift a court's order, and it cannot be appealed to the board."

    def form_options(self) -> dict[str, Any]:
        return {"violation": self.subject}

    def tray(self) -> Tray:
        return actions.court_tray(self.subject, self.request.user)


class CitationPage(OwnPage[Citation]):
    model = Citation

    def context(self) -> dict[str, Any]:
        citation = self.subject
        allowed = exposure_of(citation.violation, citation.party, citation.first_day, citation.last_day)
        days = words.counted(len(allowed.offenses), "day")
        lead = (
            f"{citation} was issued to {citation.party}, for {days}. "
            f"The ordinance allows a forfeiture from {words.money(allowed.least)} to {words.money(allowed.most)}."
        )
        return {"lead": lead}


class Adjudge(CitationPage):
    move, action = actions.ADJUDGE, actions.adjudge
    form_class = JudgmentForm


class Dismiss(CitationPage):
    move, action = actions.DISMISS, actions.dismiss
    form_class = EndingForm


class Reopen(CitationPage):
    move, action = actions.REOPEN, actions.reopen
    form_class = ReasonForm


class Pay(CitationPage):
    move, action = actions.PAY, actions.pay
    form_class = PaymentForm

    def initial(self) -> dict[str, Any]:
        return {"amount": self.subject.unpaid}


class StrikePayment(StrikePage[CourtPayment], OwnPage[CourtPayment]):
    model = CourtPayment
    move, action = actions.STRIKE, actions.strike_payment
    title = "Remove this payment as a mistake"

    def entry(self) -> str:
        return f"{self.subject}, {words.money(self.subject.amount)}"


class RecordEnd(OwnPage[CourtOrder]):
    model = CourtOrder
    move, action = actions.RECORD_END, actions.record_end
    form_class = EndingForm
    lead = "Staff cannot lift a court's order. Use this page to record the court's document that ends it."

    def tray(self) -> Tray:
        return actions.court_tray(self.subject.violation, self.request.user)
