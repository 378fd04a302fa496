"""The clerk's lists: what came in, what is owed, and what is held."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import partial

from django.db.models import Q

from ordinances import words
from permits.guarantees.models import CashLine, Guarantee, Tender
from records.money.models import Bill, Entry, Method
from records.money.sums import HAIR, balances
from records.village.models import Village
from reports.figures.report import Line, Period, Record, Report
from reports.treasury.accounts import Chart
from reports.treasury.postings import Transaction, key_of, transactions

Kind = Entry.Kind
PAID_BACK = "Paid back or returned"


def _on_bill(bill: Bill, entry: Entry, what: str, amount: Decimal) -> Record:
    return Record(entry.day, bill.title, bill.project, what, bill.page or bill.project.get_absolute_url(), amount)


def _records(found: Iterable[Transaction], chart: Chart, receipts: Mapping[str, str]) -> list[Record]:
    """Each says who paid, the check number or reason, the receipt, and the accounts."""
    records = []
    for made in found:
        memo = made.reference and f"No. {made.reference}"
        if isinstance(made.source, Entry) and made.source.kind != Kind.PAYMENT:
            memo = made.source.memo
        codes = ", ".join(f"{chart.name(account)} ({chart.code(account)})" for account in made.credits)
        what = ". ".join(part for part in (made.payer, memo, receipts.get(made.key), codes) if part)
        amount = -made.banked if made.is_return or made.is_refund else made.banked
        records.append(Record(made.day, made.about, made.project, what, made.url, amount))
    return records


def deposits(village: Village, period: Period) -> Report:
    """The money that came in and went back out, by its own day, whichever deposit has it."""
    entries = Entry.objects.filter(day__range=period.days, kind__in=[Kind.PAYMENT, Kind.RETURN, Kind.REFUND])
    entries = entries.exclude(reversal__kind__in=Entry.VOIDS)
    with_receipts = entries.exclude(receipt=None).values_list("pk", "receipt__title")
    receipts = {key_of(Entry(pk=pk)): title for pk, title in with_receipts}
    found = [made for made in transactions(entries, CashLine.objects.filter(day__range=period.days)) if made.banked]
    payments = [made for made in found if not (made.is_return or made.is_refund)]
    listed = partial(_records, chart=Chart.of(village), receipts=receipts)

    tenders = {method.value: method.label.capitalize() for method in Method}
    if any(made.tender == Tender.TRANSFER for made in payments):
        tenders[Tender.TRANSFER.value] = "By transfer"
    lines = []
    for tender, label in tenders.items():
        lines.append(Line(tender, "Received", label, listed(made for made in payments if made.tender == tender), "sum"))
    lines += [
        Line("all", "Received", "Total", listed(payments), "total"),
        Line("returned", PAID_BACK, "Returned unpaid", listed(made for made in found if made.is_return), "sum"),
        Line("refunded", PAID_BACK, "Refunded", listed(made for made in found if made.is_refund), "sum"),
    ]
    about = (
        "Each payment is listed under the day on which it was paid, so this list follows later corrections. "
        "A closed deposit does not. "
        "Voided payments, returns and refunds, and forfeitures (fines) paid to a court, are left out."
    )
    return Report(f"Deposit list, {period}", about, lines, itemized=True)


def deposits_and_net(village: Village, period: Period) -> Report:
    """The deposit list, with a last line for what is left."""
    report = deposits(village, period)
    net: list[Record] = []
    for line in report.lines:
        if line.key == "all":
            net += line.records
        elif line.section == PAID_BACK:
            net += [replace(record, amount=-(record.amount or 0)) for record in line.records]
    last = Line("net", "Net", "Received, less what was paid back or returned", net, "total")
    return replace(report, lines=[*report.lines, last])


def _unsettled_bills() -> Iterable[Bill]:
    """Bills that have a balance, or on which interest may have built up."""
    with_balance = balances().filter(Q(balance__gt=HAIR) | Q(balance__lt=-HAIR))
    bills = Bill.objects.filter(Q(pk__in=with_balance) | Q(interest_percent__gt=0)).order_by("id")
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
    guarantees = Guarantee.objects.select_related("review__application__project")
    for guarantee in guarantees.prefetch_related("movements__instrument"):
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
