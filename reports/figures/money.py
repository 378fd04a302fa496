"""The clerk's lists: what came in, what is owed, and what is held."""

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
    memo = f"No. {entry.memo}" if entry.memo and entry.kind == Kind.PAYMENT else entry.memo
    billed = entry.bill.debtor or entry.bill.project.applicant
    return ". ".join(map(str, filter(None, [billed, memo, entry.receipt])))


def deposits(village: Village, period: Period) -> Report:
    found = (
        Entry.objects.filter(day__range=period.days).exclude(reversal__kind=Kind.VOID).select_related("bill__project")
    )

    def records(**filters: object) -> list[Record]:
        return [_on_bill(one.bill, one, _particulars(one), one.amount) for one in found.filter(**filters)]

    lines = [
        Line(how.value, "Received", how.label.capitalize(), records(kind=Kind.PAYMENT, method=how), "sum")
        for how in Method
    ]
    lines += [
        Line("all", "Received", "In all", records(kind=Kind.PAYMENT), "total"),
        Line("returned", "Paid back or returned", "Returned unpaid", records(kind=Kind.RETURN), "sum"),
        Line("refunded", "Paid back or returned", "Refunded", records(kind=Kind.REFUND), "sum"),
    ]
    about = "By the day on which each was paid. Voided payments and a court's forfeitures are left out."
    return Report(f"Deposit list, {period}", about, lines, itemized=True)


def owed(village: Village, period: Period) -> Report:
    change = Case(When(entries__kind__in=Entry.CREDITS, then=-F("entries__amount")), default=F("entries__amount"))
    unsettled = Bill.objects.annotate(left=Sum(change)).filter(
        Q(left__gt=0.001) | Q(left__lt=-0.001) | Q(interest_percent__gt=0)
    )
    bills = list(unsettled.select_related("project", "debtor").prefetch_related("entries"))

    def records(sign: int, for_work: bool | None = None) -> list[Record]:
        return [
            _on_bill(one, one.ledger[0], str(one.debtor or one.project.applicant), sign * one.owed_today)
            for one in bills
            if sign * one.owed_today > 0 and for_work in (None, hasattr(one, "abatement"))
        ]

    lines = [
        Line("fees", "Owed to the village", "Fees", records(1, False), "sum"),
        Line("work", "Owed to the village", "For the village's work", records(1, True), "sum"),
        Line("all", "Owed to the village", "In all", records(1), "total"),
        Line("overpaid", "Owed by the village", "Overpaid", records(-1), "sum"),
    ]
    about = "With interest to today. What has gone on the tax roll is on that list, and not here."
    return Report(f"Money owed on {period}", about, lines, itemized=True)


def held(village: Village, period: Period) -> Report:
    shares = [
        (one, share) for one in Guarantee.objects.select_related("review__application__project") for share in one.shares
    ]

    def records(lapsed: bool) -> list[Record]:
        return [
            Record(
                one.ledger[0].day,
                one.review.number,
                one.project,
                f"{share.instrument}, for {share.portion}"
                + (f", through {words.day(last)}" if (last := share.instrument.expires_on) else ""),
                one.get_absolute_url(),
                share.held,
            )
            for one, share in shares
            if share.instrument.has_lapsed == lapsed
        ]

    lines = [
        Line("good", "Held", "In force", records(False), "sum"),
        Line("lapsed", "Held", "Lapsed", records(True), "sum"),
    ]
    return Report(f"Guarantees held on {period}", "What each instrument still secures.", lines, itemized=True)
