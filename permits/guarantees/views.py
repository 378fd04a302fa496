"""A guarantee's page, the list of every instrument on file, and the pages for each step."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet, Sum
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.models import User
from ordinances import words
from permits.guarantees import forms, grounds, moves, spending, taking
from permits.guarantees.models import Guarantee, GuaranteeLine, Instrument, Portion, total
from permits.review import clock
from permits.review.models import Review
from records.access import fetch
from records.list_page import Choices, ListPage
from records.money.models import ZERO
from records.move_page import MovePage, OwnPage
from records.moves import Button, buttons, open_buttons
from records.request import Request
from ui.forms import ReasonForm


@dataclass(frozen=True)
class _PortionRow:
    """One row of the table on a guarantee's page."""

    label: str
    required: Decimal
    held: Decimal
    due_because: str
    released_when: str


_RELEASED_WHEN = {
    Portion.CONSTRUCTION: "Released when the engineer files the as-built plans",
    Portion.MAINTENANCE: "Released when someone else becomes responsible for maintenance",
}


def guarantee(request: Request, pk: int) -> HttpResponse:
    user = request.user
    guarantee = fetch(Guarantee, pk, user)
    context = {
        "guarantee": guarantee,
        "portions": _portion_rows(guarantee),
        "short": _shortfall(guarantee),
        "instruments": list(dict.fromkeys(line.instrument for line in guarantee.ledger)),
        "buttons": _buttons(guarantee, user),
        "may_demand": open_buttons([moves.DEMAND], guarantee.review, user),
        "may_amend": moves.AMEND.who(guarantee).includes(user),
        "may_undo": moves.RELEASE.who(guarantee).includes(user),
    }
    return render(request, "guarantees/guarantee.html", context)


def _portion_rows(guarantee: Guarantee) -> list[_PortionRow]:
    if not guarantee.rule.portions:
        return [_portion_row(guarantee, Portion.CONSTRUCTION, "The work", released_when="")]
    return [_portion_row(guarantee, portion, portion.label, _RELEASED_WHEN[portion]) for portion in Portion]


def _portion_row(guarantee: Guarantee, portion: Portion, label: str, released_when: str) -> _PortionRow:
    return _PortionRow(
        label=label,
        required=guarantee.still_required(portion),
        held=total(guarantee.of(portion)),
        due_because=grounds.release_is_due(guarantee, portion),
        released_when=released_when,
    )


def _shortfall(guarantee: Guarantee) -> Decimal:
    if guarantee.review.permit:
        return grounds.still_to_give(guarantee)
    if grounds.is_moot(guarantee):
        return ZERO
    return guarantee.short


def _buttons(guarantee: Guarantee, user: User) -> list[Button]:
    receiving = [moves.RECEIVE]
    if forms.spare_instruments(guarantee):
        receiving.append(moves.PLEDGE)
    offered = open_buttons(receiving, guarantee, user)
    if guarantee.held:
        # A draw is shown even while it is blocked, so that the page says what must come first.
        offered += buttons([moves.RELEASE, moves.NOTIFY, moves.DRAW], guarantee, user)
    return offered


def _permits_covered(instrument: Instrument) -> str:
    return ", ".join(guarantee.review.number for guarantee in instrument.guarantees)


class Instruments(ListPage):
    title = "Guarantees"
    template_name = "guarantees/instruments.html"
    empty = "The village holds no bond or letter of credit. A reviewer can require one while reviewing a plan."
    sorts = {**ListPage.sorts, "issuer": ("By issuer", "issuer"), "amount": ("Largest first", "-amount")}
    columns = {
        "Instrument": str,
        "Covers": _permits_covered,
        "Kept at": lambda instrument: instrument.kept_at,
        "Last day": lambda instrument: instrument.expires_on,
        "Amount": lambda instrument: instrument.amount,
        "Held": lambda instrument: instrument.held,
    }

    def rows(self) -> QuerySet[Instrument]:
        return Instrument.objects.prefetch_related("movements__guarantee__review__application__project")

    def filters(self) -> dict[str, Choices]:
        balances = Instrument.objects.annotate(left=Sum("movements__change"))
        # SQLite adds decimals as floats, so a balance of zero can come out a little above it.
        held = Q(pk__in=balances.filter(left__gt=0.001).values("pk"))
        return {"status": {"held": ("Held", held), "spent": ("Released or drawn", ~held)}}

    def context(self, rows: list[Instrument]) -> dict[str, Any]:
        return {}


class Demand(MovePage[Review]):
    model = Review
    move = moves.DEMAND
    form_class = forms.DemandForm
    button = "Issue the letter"
    done = "The letter is issued."

    def form_options(self) -> dict[str, Any]:
        return {"review": self.subject, "can_stop_clock": taking.can_stop_clock(self.subject, self.request.user)}

    def context(self) -> dict[str, Any]:
        review = self.subject
        rule = review.rules.life.guarantee
        assert rule
        lead = f"The village may require a financial guarantee that the work will be done ({rule.cite})."
        if not review.permit:
            lead += " The permit cannot be issued until the village holds the guarantee."
        if hasattr(review, "guarantee"):
            lead += " Enter zero to lift the requirement."
        cautions = []
        deemed = clock.running(review).get(clock.DEEMED)
        if deemed and not deemed.outcome:
            cautions.append(
                f"Requiring a guarantee does not by itself pause the review deadline. After {deemed.when}, the "
                "application is deemed approved (approved by default) without a guarantee."
            )
        return {"lead": lead, "cautions": cautions}

    def perform(self, *, construction: Decimal, maintenance: Decimal, basis: str, stop_clock: bool = False) -> str:
        guarantee = taking.demand(
            self.subject,
            by=self.request.user,
            construction=construction,
            maintenance=maintenance,
            basis=basis,
            stop_clock=stop_clock,
        )
        return guarantee.get_absolute_url()


class GuaranteePage(OwnPage[Guarantee]):
    model = Guarantee

    def form_options(self) -> dict[str, Any]:
        return {"guarantee": self.subject}


class Receive(GuaranteePage):
    move, action = moves.RECEIVE, taking.receive
    form_class = forms.InstrumentForm
    button = "Record the guarantee"
    done = "The guarantee is recorded."

    def context(self) -> dict[str, Any]:
        needed = words.money(grounds.still_to_give(self.subject))
        return {"lead": f"This permit needs {needed}. Any amount over that can be used to cover another permit."}


class Pledge(GuaranteePage):
    move, action = moves.PLEDGE, taking.pledge
    form_class = forms.PledgeForm
    button = "Use it for this permit"
    done = "The guarantee now covers this permit."

    def blocked(self) -> str:
        if obstacle := super().blocked():
            return obstacle
        if not forms.spare_instruments(self.subject):
            return "No guarantee on file is of a kind that this permit accepts and has money available."
        return ""


class Amend(GuaranteePage):
    move = moves.AMEND
    form_class = forms.AmendmentForm
    title = "Renew or correct the bond or other guarantee"
    lead = "Also use this page when a new bond replaces the old one. The change applies to every permit that it covers."

    @cached_property
    def instrument(self) -> Instrument:
        covering = Instrument.objects.filter(pk__in=self.subject.movements.values("instrument"))
        return get_object_or_404(covering, pk=self.kwargs["instrument"])

    def initial(self) -> dict[str, Any]:
        return {name: getattr(self.instrument, name) for name in taking.LABELS}

    def perform(self, *, reason: str, **particulars: str | Decimal | date | None) -> None:
        taking.amend(self.subject, by=self.request.user, instrument=self.instrument, reason=reason, **particulars)


class Release(GuaranteePage):
    move, action = moves.RELEASE, spending.release
    form_class = forms.ReleaseForm
    title = "Release money from the guarantee"
    button = "Release the money and issue the letter"
    done = "The money is released."

    def context(self) -> dict[str, Any]:
        permit = self.subject.review.permit
        cautions = []
        if permit and not permit.closed_on and permit.changes.filter(arrangement="surety", state="approved").exists():
            cautions.append(
                "The village relied on this guarantee when it approved a transfer of the permit. "
                "Keep enough to finish the work."
            )
        return {"cautions": cautions}

    def initial(self) -> dict[str, Any]:
        for share in self.subject.shares:
            if grounds.release_is_due(self.subject, share.portion):
                return {"share": share.key, "amount": share.held}
        return {}


class GiveNotice(GuaranteePage):
    move, action = moves.NOTIFY, spending.give_notice
    form_class = forms.NoticeForm
    lead = "The notice goes into the print queue. The village cannot draw money until the notice is recorded as sent."
    button = "Issue the notice"
    done = "The notice is in the print queue."

    def form_options(self) -> dict[str, Any]:
        return {}


class Draw(GuaranteePage):
    move, action = moves.DRAW, spending.draw
    form_class = forms.DrawForm
    button = "Record the draw and issue the letter"
    warning_button = True
    done = "The draw is recorded."


class Undo(OwnPage[GuaranteeLine]):
    model = GuaranteeLine
    move, action = moves.UNDO, spending.undo
    form_class = ReasonForm
    button = "Undo this entry"
    warning_button = True
    done = "The entry is undone."

    def context(self) -> dict[str, Any]:
        line = self.subject
        entry = f"{line}, {words.money(abs(line.change))}, on {words.day(line.day)}"
        return {"lead": f"{entry}. Undo this entry only if it was made by mistake."}
