"""The pages on which the clerk settles a doubtful row, and undoes what was done with one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property, partial
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import reverse

from ordinances import words
from permits.payment_claims import supposing
from records.access import CASHIER
from records.money.models import ZERO, Bill, Entry
from records.money.processor.models import NotOurs, ReportedPayment
from records.money.shares import by_permit
from records.step_page import StepPage
from reports.processor import actions
from reports.processor.finding import Finder, loaded
from reports.processor.forms import SettlingForm
from reports.processor.judging import Candidate, Verdict
from reports.processor.layout import key_of
from reports.processor.planning import verdicts_on
from reports.processor.views import rows_in_full, waiting_rows
from ui.forms import ReasonForm


@dataclass(frozen=True)
class Option:
    """One answer to "What is it?". It pays a `bill`, `reverses` a payment, or has something else to `do`."""

    label: str
    do: Callable[[], object] = object
    bill: Bill | None = None
    permit_kind: str = ""
    keyed: Entry | None = None
    reverses: Entry | None = None


class RowPage(StepPage[ReportedPayment]):
    model = ReportedPayment
    who = CASHIER
    minds_changes = False  # A row has no project, and each action checks that it still stands as it did.
    template_name = "processor/row.html"

    def find(self, pk: int) -> ReportedPayment:
        return get_object_or_404(rows_in_full(), pk=pk)

    def context(self) -> dict[str, Any]:
        return {"row": self.subject, "caption": str(self.subject)}

    def back(self) -> str:
        return reverse("processor")


class Settle(RowPage):
    form_class = SettlingForm
    title = "Settle a reported payment"
    button = "Settle it"
    done = "That is saved."

    def blocked(self) -> str:
        return "" if self.subject.state == ReportedPayment.State.WAITING else actions.SETTLED

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.request.village)

    @cached_property
    def verdict(self) -> Verdict:
        return verdicts_on(self.request.village, [self.subject], self.finder)[0]

    @cached_property
    def query(self) -> str:
        return self.request.GET.get("q", "").replace("\0", "")[:200].strip()

    @cached_property
    def found(self) -> list[Candidate]:
        leads = self.finder.search(self.query) if self.query else []
        bills = loaded(Bill.objects.filter(pk__in=[lead.bill_id for lead in leads]))
        return [Candidate(bills[lead.bill_id], lead) for lead in leads]

    @cached_property
    def possible(self) -> dict[str, Option]:
        row, by = self.subject, self.request.user
        keyed, reversible = list(self.verdict.keyed), list(self.verdict.reversible)
        searched = [payment for candidate in self.found for payment in candidate.bill.standing_payments]
        if row.is_money_in:
            keyed += Entry.objects.filter(pk__in=[payment.pk for payment in searched], match=None)
        else:
            reversible += searched

        options = {}
        for entry in keyed:
            label = f"The same {entry.kind} that is already entered: {_in_words(entry)}"
            options[f"keyed-{entry.pk}"] = Option(label, partial(actions.link, row, entry, by=by), keyed=entry)
        for entry in reversible:
            label = f"This payment was {row.status}: {_in_words(entry)}"
            options[f"reverse-{entry.pk}"] = Option(label, reverses=entry)
        if row.is_money_in:
            for candidate in [*self.found, *self.verdict.candidates]:
                options |= self._ways_to_pay(candidate)
        set_aside = partial(actions.set_aside, row, by=by, reason=f"{by} found nothing to record.")
        options["aside"] = Option("Nothing to record here. Set this row aside", set_aside)
        recorded = ReportedPayment.objects.filter(state=ReportedPayment.State.MATCHED)
        for field in NotOurs.Field:
            text = getattr(row, field)
            if key_of(text) and not recorded.filter(**{field.value: text}).exists():
                label = f"Another department's. From now on, leave out {field.label.lower()} “{text}”"
                options[f"ignore-{field}"] = Option(label, partial(self._ignore, field, text))
        return options

    def _ways_to_pay(self, candidate: Candidate) -> dict[str, Option]:
        bill = candidate.bill
        name = f"{bill}, {bill.project} ({bill.reference})"
        label = f"A payment on {name}: {words.money(max(bill.owed_today, ZERO))} is owed. {candidate.lead.why}"
        ways = {f"bill-{bill.pk}": Option(label, bill=bill)}
        for kind, share in by_permit(bill).items():
            if 0 < share.owed < bill.owed_today:
                label = f"{self.request.village.permit_name(kind)} alone, on {name}: {words.money(share.owed)} is owed."
                ways[f"bill-{bill.pk}-{kind}"] = Option(label, bill=bill, permit_kind=kind)
        return ways

    def _ignore(self, field: str, text: str) -> None:
        """The other such rows that wait go too, unless they quote a bill."""
        by, reason = self.request.user, "It is another department's."
        actions.set_aside(self.subject, by=by, reason=reason)
        actions.ignore(field, text, by=by)
        alike = [row for row in waiting_rows() if key_of(getattr(row, field)) == key_of(text)]
        actions.set_all_aside([row for row in alike if not self.finder.leads_of_its_own(row)], by=by, reason=reason)

    def form_options(self) -> dict[str, Any]:
        choices = {key: option.label for key, option in self.possible.items()}
        takes_amount = any(option.bill for option in self.possible.values())
        return {"choices": choices, "takes_amount": takes_amount, "takes_day": bool(self.subject.day_fault)}

    def initial(self) -> dict[str, Any]:
        return {"amount": self.subject.left}

    def context(self) -> dict[str, Any]:
        return super().context() | {"verdict": self.verdict}

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        option, row = self.possible[answers["choice"]], self.subject
        day = answers["day"] if row.day_fault else row.day
        if not day:
            return  # The action asks for it, if it is needed.
        if row.is_money_in and option.keyed and option.keyed.day != day:
            yield (
                f"The processor says that it was paid on {words.day(day)}, but it is entered as "
                f"{words.day(option.keyed.day)}. A review period or interest counts from the day entered. "
                "To correct it, void that payment and record this row instead."
            )
        if not (bill := option.bill):
            return
        amount = answers["amount"] or row.left
        if not option.permit_kind and supposing.permits_owing(bill, amount):
            yield "That is what one permit's fee comes to. Choose that permit, or no review can start on this payment."
        supposed = supposing.as_if_paid(bill, amount, day, option.permit_kind)
        for end in supposing.would_end(self.request.village, supposed, supposing.awaiting_fee([bill.pk])):
            # The action asks if the plan would be deemed approved, unless it first has an overpayment to ask about.
            if end.has_passed and (amount > bill.owed_today or not end.review.round.deemed_approval):
                yield f"Counted from the day it was paid, {end}, which has passed."

    def perform(self, *, choice: str, amount: Decimal | None = None, day: date | None = None) -> None:
        option = self.possible[choice]
        if option.bill:
            actions.record(
                self.subject,
                option.bill,
                by=self.request.user,
                amount=amount,
                permit_kind=option.permit_kind,
                confirmed=self.confirmed,
                day=day,
            )
        elif option.reverses:
            actions.reverse(self.subject, option.reverses, by=self.request.user, day=day)
        else:
            option.do()


def _in_words(entry: Entry) -> str:
    return f"{words.money(entry.amount)} on {words.day(entry.day)}, for {entry.bill}, {entry.bill.project}"


class Undo(RowPage):
    form_class = ReasonForm
    title = "Undo this match"
    lead = (
        "Whatever was recorded from this row is voided, and the person billed is told why. "
        "An entry that you made by hand stays. The row then waits to be matched again."
    )
    button = "Undo it"
    warning_button = True
    done = "The row is waiting again."

    def perform(self, *, reason: str) -> str:
        actions.undo(self.subject, by=self.request.user, reason=reason)
        return self.subject.get_absolute_url()
