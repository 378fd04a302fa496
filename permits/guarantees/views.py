from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet, Sum
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from ordinances import words
from permits.guarantees import forms, grounds, moves, spending, taking
from permits.guarantees.models import Guarantee, GuaranteeLine, Instrument, Portion, total
from permits.review import clock
from permits.review.models import Review
from records.access import fetch
from records.list_page import Choices, ListPage
from records.move_page import MovePage, OwnPage
from records.moves import buttons, open_buttons
from records.request import Request
from ui.forms import ReasonForm


def guarantee(request: Request, pk: int) -> HttpResponse:
    found, user = fetch(Guarantee, pk, request.user), request.user
    receiving = [moves.RECEIVE, *[moves.PLEDGE] * bool(forms.spare_instruments(found))]
    spending_it = buttons([moves.RELEASE, moves.NOTIFY, moves.DRAW], found, user) if found.held else []
    context = {
        "guarantee": found,
        "portions": [
            (portion, found.still_required(portion), total(found.of(portion)), grounds.release_is_due(found, portion))
            for portion in (Portion if found.rule.portions else [Portion.CONSTRUCTION])
        ],
        "short": grounds.still_to_give(found) if found.review.permit else not grounds.is_moot(found) and found.short,
        "instruments": list(dict.fromkeys(one.instrument for one in found.ledger)),
        "buttons": open_buttons(receiving, found, user) + spending_it,
        "may_demand": open_buttons([moves.DEMAND], found.review, user),
        "may_amend": moves.AMEND.who(found).includes(user),
        "may_undo": moves.RELEASE.who(found).includes(user),
    }
    return render(request, "guarantees/guarantee.html", context)


class Instruments(ListPage):
    title = "Guarantees"
    template_name = "guarantees/instruments.html"
    empty = "The village holds no bond or letter of credit. A reviewer can require one while reviewing a plan."
    sorts = {**ListPage.sorts, "issuer": ("By issuer", "issuer"), "amount": ("Largest first", "-amount")}
    columns = {
        "Instrument": str,
        "Covers": lambda one: ", ".join(each.review.number for each in one.guarantees),
        "Kept at": lambda one: one.kept_at,
        "Last day": lambda one: one.expires_on,
        "Amount": lambda one: one.amount,
        "Held": lambda one: one.held,
    }

    def rows(self) -> QuerySet[Instrument]:
        return Instrument.objects.prefetch_related("movements__guarantee__review__application__project")

    def filters(self) -> dict[str, Choices]:
        held = Q(pk__in=Instrument.objects.annotate(left=Sum("movements__change")).filter(left__gt=0.001).values("pk"))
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
        rule, deemed = self.subject.rules.life.guarantee, clock.running(self.subject).get(clock.DEEMED)
        assert rule
        waits = "" if self.subject.permit else " The permit cannot issue until the village holds it."
        lift = " Enter zero to lift the requirement." * hasattr(self.subject, "guarantee")
        cautions = []
        if deemed and not deemed.outcome:
            cautions.append(
                f"Requiring a guarantee stops no clock by itself. After {deemed.when}, the application is deemed "
                "approved without one."
            )
        return {"lead": f"The village may require one ({rule.cite}).{waits}{lift}", "cautions": cautions}

    def perform(self, **answers: Any) -> str:
        return taking.demand(self.subject, by=self.request.user, **answers).get_absolute_url()


class GuaranteePage(OwnPage[Guarantee]):
    model = Guarantee

    def form_options(self) -> dict[str, Any]:
        return {"guarantee": self.subject}


class Receive(GuaranteePage):
    move, action = moves.RECEIVE, taking.receive
    form_class = forms.InstrumentForm
    button = "Record it"
    done = "The instrument is recorded."

    def context(self) -> dict[str, Any]:
        needed = words.money(grounds.still_to_give(self.subject))
        return {"lead": f"This permit needs {needed}. Anything over that stays free to cover another permit."}


class Pledge(GuaranteePage):
    move, action = moves.PLEDGE, taking.pledge
    form_class = forms.PledgeForm
    button = "Pledge it"
    done = "It now covers this permit."

    def blocked(self) -> str:
        return super().blocked() or "No instrument of a kind that this permit takes has anything free." * (
            not forms.spare_instruments(self.subject)
        )


class Amend(GuaranteePage):
    move = moves.AMEND
    form_class = forms.AmendmentForm
    title = "Renew or correct the instrument"
    lead = "Use this too when another instrument takes its place. It holds for every permit that this one covers."

    @cached_property
    def instrument(self) -> Instrument:
        covering = Instrument.objects.filter(pk__in=self.subject.movements.values("instrument"))
        return get_object_or_404(covering, pk=self.kwargs["instrument"])

    def initial(self) -> dict[str, Any]:
        return {name: getattr(self.instrument, name) for name in taking.LABELS}

    def perform(self, **answers: Any) -> None:
        taking.amend(self.subject, by=self.request.user, instrument=self.instrument, **answers)


class Release(GuaranteePage):
    move, action = moves.RELEASE, spending.release
    form_class = forms.ReleaseForm
    title = "Release from the guarantee"
    button = "Release it and issue the letter"
    done = "It is released."

    def context(self) -> dict[str, Any]:
        permit = self.subject.review.permit
        relied_on = permit and not permit.closed_on and permit.changes.filter(arrangement="surety", state="approved")
        return {
            "cautions": ["A transfer was approved on this guarantee. Keep enough to finish the work."] * bool(relied_on)
        }

    def initial(self) -> dict[str, Any]:
        due = (share for share in self.subject.shares if grounds.release_is_due(self.subject, share.portion))
        return next(({"share": share.key, "amount": share.held} for share in due), {})


class GiveNotice(GuaranteePage):
    move, action = moves.NOTIFY, spending.give_notice
    form_class = forms.NoticeForm
    lead = "The letter goes into the print queue. Nothing can be drawn until it is recorded as sent."
    button = "Issue the notice"
    done = "The notice is in the print queue."

    def form_options(self) -> dict[str, Any]:
        return {}


class Draw(GuaranteePage):
    move, action = moves.DRAW, spending.draw
    form_class = forms.DrawForm
    title = "Draw on the guarantee"
    button = "Record the draw and issue the letter"
    warning_button = True
    done = "The draw is recorded."


class Undo(OwnPage[GuaranteeLine]):
    model = GuaranteeLine
    move, action = moves.UNDO, spending.undo
    form_class = ReasonForm
    button = "Undo it"
    warning_button = True
    done = "The line is undone."

    def context(self) -> dict[str, Any]:
        line = self.subject
        return {"lead": f"{line}, {words.money(abs(line.change))}, on {words.day(line.day)}. Only if entered in error."}
