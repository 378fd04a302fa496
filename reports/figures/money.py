"""The clerk's lists: what came in, what is owed, and what is held."""

from collections.abc import Iterable
from decimal import Decimal

from django.db.models import Case, F, Q, Sum, When

from ordinances import words
from permits.guarantees.models import Guarantee
from records.money.models import Bill, Entry, Method
from records.village.models import Village
from reports.figures.report import Line, Period, Record, Report

Kind = Entry.Kind


def _on_bill(bill: Bill, entry: Entry, what: str, amount: Decimal) -> Record:
    return Record(entry.day, bill.title, bill.project, what, bill.page or bill.project.get_absolute_url(), amount)


def _particulars(entry: Entry) -> str:
    """Who was billed, the check number or reason, and the receipt."""
    memo = entry.memo
    if memo and entry.kind == Kind.PAYMENT:
        memo = f"No. {memo}"
    billed = entry.bill.debtor or entry.bill.project.applicant
    return ". ".join(str(part) for part in (billed, memo, entry.receipt) if part)


def _records(entries: Iterable[Entry]) -> list[Record]:
    return [_on_bill(entry.bill, entry, _particulars(entry), entry.amount) for entry in entries]


def deposits(village: Village, period: Period) -> Report:
    """The money that came in and went back out, for checking against the bank deposit."""
    entries = Entry.objects.filter(day__range=period.days).exclude(reversal__kind__in=Entry.VOIDS)
    entries = entries.select_related("bill__project")
    payments = entries.filter(kind=Kind.PAYMENT)
    lines = []
    for method in Method:
        records = _records(payments.filter(method=method))
        lines.append(Line(method.value, "Received", method.label.capitalize(), records, "sum"))
    lines += [
        Line("all", "Received", "Total", _records(payments), "total"),
        Line("returned", "Paid back or returned", "Returned unpaid", _records(entries.filter(kind=Kind.RETURN)), "sum"),
        Line("refunded", "Paid back or returned", "Refunded", _records(entries.filter(kind=Kind.REFUND)), "sum"),
    ]
    about = (
        "Each payment is listed under the day on which it was paid. "
        "Voided payments, returns and refunds, and forfeitures (fines) paid to a court, are left out."
    )
    return Report(f"Deposit list, {period}", about, lines, itemized=True)


def _unsettled_bills() -> Iterable[Bill]:
    """Bills that have a balance, or on which interest may have built up."""
    change = Case(When(entries__kind__in=Entry.CREDITS, then=-F("entries__amount")), default=F("entries__amount"))
    # SQLite sums in floating point, so a settled bill can come to a hair more or less than zero.
    has_balance = Q(left__gt=0.001) | Q(left__lt=-0.001)
    bills = Bill.objects.annotate(left=Sum(change)).filter(has_balance | Q(interest_percent__gt=0))
    return bills.select_related("project", "debtor").prefetch_related("entries")


def owed(village: Village, period: Period) -> Report:
    """What is owed to the village today, and what it owes back."""
    fees = []
    work = []
    everything = []
    overpaid = []
    for bill in _unsettled_bills():
        amount = bill.owed_today
        if not amount:
            continue
        record = _on_bill(bill, bill.ledger[0], str(bill.debtor or bill.project.applicant), abs(amount))
        if amount < 0:
            overpaid.append(record)
            continue
        everything.append(record)
        if hasattr(bill, "abatement"):
            work.append(record)
        else:
            fees.append(record)
    lines = [
        Line("fees", "Owed to the village", "Fees", fees, "sum"),
        Line("work", "Owed to the village", "For work done by the village", work, "sum"),
        Line("all", "Owed to the village", "Total", everything, "total"),
        Line("overpaid", "Owed by the village", "Overpaid", overpaid, "sum"),
    ]
    about = "Amounts include interest up to today. Anything put on the tax roll is on the tax roll list instead."
    return Report(f"Money owed on {period}", about, lines, itemized=True)


def held(village: Village, period: Period) -> Report:
    """The bonds, letters of credit and deposits that the village holds today."""
    in_force = []
    lapsed = []
    for guarantee in Guarantee.objects.select_related("review__application__project"):
        for share in guarantee.shares:
            what = f"{share.instrument}, for {share.portion}"
            if share.instrument.expires_on:
                what += f", through {words.day(share.instrument.expires_on)}"
            record = Record(
                day=guarantee.ledger[0].day,
                number=guarantee.review.number,
                project=guarantee.project,
                what=what,
                url=guarantee.get_absolute_url(),
                amount=share.held,
            )
            if share.instrument.has_lapsed:
                lapsed.append(record)
            else:
                in_force.append(record)
    lines = [Line("good", "Held", "In force", in_force, "sum"), Line("lapsed", "Held", "Expired", lapsed, "sum")]
    about = "The amount that each bond, letter of credit or deposit still secures."
    return Report(f"Guarantees held on {period}", about, lines, itemized=True)
