"""The pages for recording and correcting what a court did, and the forfeiture worksheet."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.http import Http404, HttpResponseBase
from django.utils import timezone

from enforcement import paper_kinds
from enforcement.court import actions, correcting, doubts, repeat_offenders
from enforcement.court.forfeitures import exposure_of, exposures
from enforcement.court.forms import (
    CitationCorrectionForm,
    CitationForm,
    EndingForm,
    IdentityForm,
    JudgmentForm,
    OrderCorrectionForm,
    OrderForm,
    PaymentForm,
)
from enforcement.court.models import Citation, CourtOrder, CourtPayment, State
from enforcement.violations.models import Violation
from enforcement.violations.views import ViolationPage
from ordinances import words
from records.access import STAFF, fetch
from records.documents.trays import Tray
from records.move_page import OwnPage
from records.papers.issuing import page
from records.papers.rendering import to_pdf
from records.papers.views import pdf_response
from records.projects.models import Party
from records.request import Request
from records.strike_page import StrikePage
from records.village.models import Village
from ui.forms import ReasonForm


def worksheet_of(village: Village, violation: Violation) -> str:
    """The HTML of the worksheet that lists each day's possible forfeiture."""
    return page(
        village,
        paper_kinds.FORFEITURE_WORKSHEET,
        f"Forfeiture worksheet {violation}",
        case=violation,
        project=violation.project,
        exposures=exposures(violation),
        lookalikes=repeat_offenders.unsettled(violation),
        dated=timezone.now(),
    )


def worksheet(request: Request, pk: int) -> HttpResponseBase:
    violation = fetch(Violation, pk, request.user)
    STAFF.require(request.user)
    if not exposures(violation):
        raise Http404
    return pdf_response(request, lambda: to_pdf(worksheet_of(request.village, violation)), f"worksheet-{violation}.pdf")


class Cite(ViolationPage):
    move, action = actions.CITE, actions.cite
    form_class = CitationForm
    previews = False

    def form_options(self) -> dict[str, Any]:
        return {"violation": self.subject}

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        party = Party.objects.get(pk=answers["party"])
        yield from doubts.about_number(answers["number"])
        yield from doubts.about_days(self.subject, party, answers["first_day"], answers["last_day"])
        yield from doubts.about_identity(self.subject, party)


class Identify(ViolationPage):
    move = repeat_offenders.IDENTIFY
    form_class = IdentityForm
    template_name = "violations/identify.html"
    previews = False

    @cached_property
    def alike(self) -> repeat_offenders.Lookalike | None:
        """The pair that the link names, or else the first."""
        for alike in repeat_offenders.lookalikes(self.subject):
            if alike.key == self.request.GET.get("pair", alike.key):
                return alike
        return None

    def blocked(self) -> str:
        if not self.alike:
            return "Nobody else on file looks like that party now."
        return super().blocked()

    def perform(self, *, is_same: bool, reason: str) -> None:
        pair = self.alike.key if self.alike else ""
        repeat_offenders.identify(self.subject, by=self.request.user, pair=pair, is_same=is_same, reason=reason)


class RecordOrder(ViolationPage):
    move, action = actions.RECORD_ORDER, actions.record_order
    form_class = OrderForm
    lead = "Staff cannot lift a court's order, and it cannot be appealed to the board."
    previews = False

    def form_options(self) -> dict[str, Any]:
        return {"violation": self.subject}

    def tray(self) -> Tray:
        return actions.court_tray(self.subject, self.request.user)

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        yield from doubts.about_order(self.subject, answers["kind"], answers["issued_on"])

    def stays_in_office(self, answers: dict[str, Any]) -> bool:
        return bool(answers["kind"] == CourtOrder.Kind.WARRANT)


class CitationPage(OwnPage[Citation]):
    model = Citation
    previews = False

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

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        yield from doubts.about_judgment(self.subject, answers["amount"], answers["costs"])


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

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        yield from doubts.about_payment(self.subject, answers["day"], answers["amount"])


class CorrectCitation(CitationPage):
    move, action = correcting.CORRECT, correcting.correct_citation
    form_class = CitationCorrectionForm

    def form_options(self) -> dict[str, Any]:
        return {"citation": self.subject}

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        citation = self.subject
        party = Party.objects.get(pk=answers["party"])
        days = answers["first_day"], answers["last_day"]
        if answers["number"] != citation.number:
            yield from doubts.about_number(answers["number"], apart_from=citation)
        if (party, days) != (citation.party, (citation.first_day, citation.last_day)):
            yield from doubts.about_days(citation.violation, party, *days)
            if citation.state == State.ADJUDGED:
                yield f"The court's judgment is on record against {citation.party}, for {citation.span}."


class StrikeCitation(StrikePage[Citation], OwnPage[Citation]):
    model = Citation
    move, action = correcting.STRIKE, correcting.strike_citation
    title = "Remove this citation as a mistake"
    previews = False

    def entry(self) -> str:
        return f"{self.subject}, to {self.subject.party}, for {self.subject.span}"


class StrikePayment(StrikePage[CourtPayment], OwnPage[CourtPayment]):
    model = CourtPayment
    move, action = actions.STRIKE, actions.strike_payment
    title = "Remove this payment as a mistake"
    previews = False

    def entry(self) -> str:
        return f"{self.subject}, {words.money(self.subject.amount)}"


class OrderPage(OwnPage[CourtOrder]):
    model = CourtOrder
    previews = False

    def stays_in_office(self, answers: dict[str, Any]) -> bool:
        return self.subject.kind == CourtOrder.Kind.WARRANT


class RecordEnd(OrderPage):
    move, action = actions.RECORD_END, actions.record_end
    form_class = EndingForm
    lead = "Staff cannot lift a court's order. Use this page to record the court's document that ends it."

    def tray(self) -> Tray:
        return actions.court_tray(self.subject.violation, self.request.user)


class CorrectOrder(OrderPage):
    move, action = correcting.CORRECT_ORDER, correcting.correct_order
    form_class = OrderCorrectionForm
    lead = "Use this only where the record differs from the court's document."

    def form_options(self) -> dict[str, Any]:
        return {"order": self.subject}

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        order = self.subject
        yield from doubts.about_order(order.violation, order.kind, answers["issued_on"], apart_from=order)


class StrikeOrder(StrikePage[CourtOrder], OrderPage):
    move, action = correcting.STRIKE_ORDER, correcting.strike_order
    title = "Remove this order as a mistake"

    def entry(self) -> str:
        return f"{self.subject} of {words.day(self.subject.issued_on)}"


class UndoEnd(OrderPage):
    move, action = correcting.UNDO_END, correcting.undo_end
    form_class = ReasonForm
    lead = "The order is in force again. If only the date was wrong, record its end again afterwards."
