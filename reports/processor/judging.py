"""Whether a row can be recorded unasked, and if not, why not. It changes nothing in the database."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from decimal import Decimal

from ordinances import words
from permits.payment_claims import supposing
from records.money import references
from records.money.doubts import bare
from records.money.models import Bill, Entry, Method
from records.money.processor.models import PaymentMatch, ReportedPayment
from records.search.words import name_key
from records.village.models import Village
from reports.processor.finding import Finder, Lead, loaded
from reports.processor.layout import key_of
from reports.processor.repeats import LOOK_BACK

Status = ReportedPayment.Status
KEYED_WITHIN = timedelta(days=14)  # The clerk may have given it the day on which she heard of it.
NO_BILL = "It quotes no bill, and no unpaid bill is like it."


@dataclass(frozen=True)
class Candidate:
    bill: Bill
    lead: Lead


@dataclass
class Verdict:
    """`keyed` entries may be this row, entered by hand. `reversible` payments are those that it may take back."""

    row: ReportedPayment
    candidates: list[Candidate] = field(default_factory=list)
    keyed: list[Entry] = field(default_factory=list)
    reversible: list[Entry] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    aside: str = ""  # Why there is nothing to record or to ask.
    permit_kind: str = ""
    deadlines: list[supposing.WouldEnd] = field(default_factory=list)

    @property
    def is_sure(self) -> bool:
        return not (self.doubts or self.aside)

    @property
    def is_like_no_bill(self) -> bool:
        return NO_BILL in self.doubts

    @property
    def bill(self) -> Bill:
        return self.candidates[0].bill


def share_paid_by(bill: Bill, amount: Decimal, quoted_kind: str = "") -> str | None:
    """What this amount pays exactly: "" for the whole bill, a permit for its own fee, or None if it is not clear."""
    kinds = supposing.permits_owing(bill, amount)
    if quoted_kind in kinds:
        return quoted_kind
    if len(kinds) == 1 and not quoted_kind:
        return kinds[0]
    return None


def owed_on(bill: Bill, day: date) -> Decimal:
    return bill.balance + bill.unposted_interest(day)


class Judge:
    """Judges `rows`, among which are or may be some of the `earlier` ones, with a fixed number of queries."""

    def __init__(self, finder: Finder, village: Village, rows: list[ReportedPayment], earlier: list[ReportedPayment]):
        self.finder, self.village = finder, village
        self.strong = {id(row): finder.strong_leads(row) for row in rows}
        self.matched = dict(PaymentMatch.objects.values_list("entry", "row"))
        self.by_number = self._payments_by_number(rows)
        self.related: dict[tuple[str, str], list[ReportedPayment]] = defaultdict(list)
        judged = {row.pk for row in rows}
        for row in [*rows, *(row for row in earlier if row.pk not in judged)]:
            for mark in _marks(row):
                self.related[mark].append(row)

        wanted = {lead.bill_id for leads in self.strong.values() for lead in leads}
        for row in rows:
            wanted.update(self.by_number.get(bare(row.number), []))
            for original in self._others(row, money_in=True):
                wanted.update(entry.bill_id for entry in _entries_of(original))
        self.bills = finder.unpaid | loaded(Bill.objects.filter(pk__in=wanted - set(finder.unpaid)))
        self.awaiting = supposing.awaiting_fee(list(finder.unpaid))
        self.paid_by: dict[int, ReportedPayment] = {}

    @staticmethod
    def _payments_by_number(rows: list[ReportedPayment]) -> dict[str, list[int]]:
        """The bills that have a payment with each confirmation number."""
        since = min((row.day for row in rows), default=date.max) - LOOK_BACK
        payments = Entry.objects.filter(
            kind=Entry.Kind.PAYMENT, method__in=[Method.ONLINE, Method.CARD], day__gte=since
        )
        bills = defaultdict(list)
        for memo, bill in payments.values_list("memo", "bill"):
            if bare(memo):
                bills[bare(memo)].append(bill)
        return bills

    def verdict(self, row: ReportedPayment) -> Verdict:
        """Ask in the order in which the rows were paid: a sure one counts against those that come after it."""
        verdict = Verdict(row)
        leads = self.strong[id(row)] or self.finder.weak_leads(row)
        for lead in {lead.bill_id: lead for lead in reversed(leads)}.values():
            verdict.candidates.insert(0, Candidate(self.bills[lead.bill_id], lead))
        if row.day_fault:
            verdict.doubts.append(f"{row.day_fault} Look up its day at the processor, and enter it when you settle it.")
        if row.is_money_in:
            self._judge_payment(verdict)
        else:
            self._judge_reversal(verdict)
        if verdict.is_sure:
            bill = verdict.bill
            self.bills[bill.pk] = supposing.as_if_paid(bill, row.amount, row.day, verdict.permit_kind)
            self.paid_by[bill.pk] = row
        return verdict

    def _judge_payment(self, verdict: Verdict) -> None:
        row, doubts = verdict.row, verdict.doubts
        for reversal in self._others(row, money_in=False):
            if reversal.status == Status.VOIDED and _share_a_number(row, reversal):
                verdict.aside = "The processor voided it."
            elif reversal.status != Status.DECLINED:
                which = "with no day" if reversal.day_fault else f"of {words.day(reversal.day)}"
                doubts.append(f"A row {which} says that it may have been {reversal.status}.")
        if row.status == Status.PENDING:
            doubts.append("The processor has not settled it yet. A later report may show it as paid.")
        if row.status == Status.UNKNOWN:
            doubts.append(f"Its status is “{row.status_as_written}”, which may not mean that it was paid.")
        verdict.keyed = [entry for entry in self._payments_like(verdict) if self._may_be_keyed(entry, row)]
        if verdict.keyed:
            doubts.append("It seems to have been entered by hand already.")
        else:
            doubts += self._doubts_about_the_bill(verdict)

    def _doubts_about_the_bill(self, verdict: Verdict) -> list[str]:
        row, candidates = verdict.row, verdict.candidates
        if not candidates:
            return [NO_BILL]
        if not candidates[0].lead.strong:
            if any(run.startswith("7") for run in references.runs_in(row.reference)):
                return ["What it quotes is no bill's reference. A digit may have slipped."]
            return ["It quotes no bill, and only looks like one."]
        # One number can stand for an application's bill and for a later one, of which only one is still unpaid.
        unpaid = [candidate for candidate in candidates if candidate.bill.balance > 0]
        if len(unpaid) == 1 and all(candidate.lead.is_by_number for candidate in candidates):
            candidates.sort(key=lambda candidate: candidate is not unpaid[0])
        elif len(candidates) > 1:
            return [f"It could be for any of {len(candidates)} bills."]

        bill, owed = verdict.bill, owed_on(verdict.bill, row.day)
        if owed <= 0 and bill.pk in self.paid_by:
            return [f"Row {self.paid_by[bill.pk].line} already pays this bill. It may have been paid twice."]
        if owed <= 0:
            return ["The bill is already paid. If it was paid twice, record this too, and refund it."]
        if row.left != owed:
            share = share_paid_by(bill, row.left, candidates[0].lead.permit_kind)
            if share is None:
                return [_wrong_amount(row, bill, owed)]
            verdict.permit_kind = share
        if row.day_fault:
            return []  # The rest hangs on its day.
        if row.day < bill.ledger[0].day:
            return [f"It was paid before the bill was made, on {words.day(bill.ledger[0].day)}."]
        supposed = supposing.as_if_paid(bill, row.left, row.day, verdict.permit_kind)
        verdict.deadlines = supposing.would_end(self.village, supposed, self.awaiting)
        passed = [end for end in verdict.deadlines if end.has_passed]
        return [f"Counted from the day it was paid, {end}, which has passed." for end in passed]

    def _judge_reversal(self, verdict: Verdict) -> None:
        row = verdict.row
        originals = self._others(row, money_in=True)
        recorded = [entry.pk for original in originals for entry in _entries_of(original)]
        bills = [self.bills[entry.bill_id] for original in originals for entry in _entries_of(original)]
        bills = list(dict.fromkeys([*bills, *self._bills_like(verdict)]))
        for bill in bills:
            for payment in self._saved(bill, bill.standing_payments):
                has_number = bool(bare(row.number)) and bare(payment.memo) == bare(row.number)
                is_alike = payment.method == Method.ONLINE and payment.amount >= row.left and payment.day <= row.day
                is_loose = is_alike and not originals and row.status in (Status.RETURNED, Status.REFUNDED)
                if payment.pk in recorded or has_number or is_loose:
                    verdict.reversible.append(payment)
            for entry in bill.voidable:
                is_money_back = entry.kind in (Entry.Kind.RETURN, Entry.Kind.REFUND) and entry.amount == row.left
                is_this_way = entry.method in ("", Method.ONLINE, Method.CARD)
                if is_money_back and is_this_way and entry.pk not in self.matched and row.status != Status.DECLINED:
                    verdict.keyed.append(entry)

        will_wait = [original for original in originals if original.state == ReportedPayment.State.WAITING]
        is_cancelled = row.status == Status.VOIDED and any(_share_a_number(row, other) for other in originals)
        if verdict.keyed:
            verdict.doubts.append(f"The processor says that it was {row.status}. That seems to be entered already.")
        elif verdict.reversible:
            verdict.doubts.append(f"The processor says that a payment that is recorded here was {row.status}.")
        elif will_wait and row.status != Status.DECLINED and not is_cancelled:
            verdict.doubts.append(
                f"The processor says that row {will_wait[0].line} was {row.status}. Settle that first."
            )
        else:
            verdict.aside = f"It was {row.status}, and no such payment is recorded here."

    def _others(self, row: ReportedPayment, *, money_in: bool) -> list[ReportedPayment]:
        """The payments that a row may take back, or the rows that may take a payment back."""
        if row.is_money_in == money_in:
            return []
        alike = {id(other): other for mark in _marks(row) for other in self.related[mark]}.values()
        others = [other for other in alike if other.is_money_in == money_in]
        if money_in:
            others = [other for other in others if _takes_back(row, other)]
            return [other for other in others if _share_a_number(row, other)] or others
        return [other for other in others if any(row is paid for paid in self._others(other, money_in=True))]

    def _bills_like(self, verdict: Verdict) -> list[Bill]:
        numbered = [self.bills[key] for key in self.by_number.get(bare(verdict.row.number), [])]
        return list(dict.fromkeys([*(candidate.bill for candidate in verdict.candidates), *numbered]))

    def _payments_like(self, verdict: Verdict) -> list[Entry]:
        return [entry for bill in self._bills_like(verdict) for entry in self._saved(bill, bill.standing_payments)]

    @staticmethod
    def _saved(bill: Bill, entries: list[Entry]) -> list[Entry]:
        """Without the payments that are only supposed."""
        return [entry for entry in entries if entry.bill_id == bill.pk]

    def _may_be_keyed(self, payment: Entry, row: ReportedPayment) -> bool:
        if payment.pk in self.matched or payment.method not in (Method.ONLINE, Method.CARD):
            return False
        if bare(row.number) and bare(payment.memo) == bare(row.number):
            return True
        is_near = bool(row.day_fault) or abs(payment.day - row.day) <= KEYED_WITHIN
        return payment.amount in (row.left, row.amount + row.fee) and is_near


def _marks(row: ReportedPayment) -> list[tuple[str, str]]:
    marks = [("number", key_of(row.number)), ("reference", key_of(row.reference)), ("name", name_key(row.name))]
    return [mark for mark in marks if mark[1]]


def _share_a_number(row: ReportedPayment, other: ReportedPayment) -> bool:
    """One transaction can pay several bills, each on a row of its own."""
    is_for_another = row.reference and other.reference and key_of(row.reference) != key_of(other.reference)
    return bool(key_of(row.number)) and key_of(row.number) == key_of(other.number) and not is_for_another


def _takes_back(reversal: ReportedPayment, payment: ReportedPayment) -> bool:
    if _share_a_number(reversal, payment):
        return True
    is_too_early = (reversal.day, reversal.time or time.max) < (payment.day, payment.time or time.min)
    if reversal.status == Status.DECLINED or (is_too_early and not payment.day_fault):
        return False
    if reversal.reference:
        return key_of(reversal.reference) == key_of(payment.reference) and reversal.amount <= payment.amount
    return reversal.amount == payment.amount


def _entries_of(row: ReportedPayment) -> list[Entry]:
    return [match.entry for match in row.matches.all()] if row.pk else []


def _wrong_amount(row: ReportedPayment, bill: Bill, owed: Decimal) -> str:
    if supposing.permits_owing(bill, row.left):
        return f"{words.money(row.left)} is one permit's fee, but it is not clear whose."
    sentence = f"{words.money(row.left)} was paid, but {words.money(owed)} is owed."
    if row.fee and row.left - row.fee == owed:
        sentence += " The difference is the convenience fee: check the report's columns."
    return sentence
