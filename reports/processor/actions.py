"""What the clerk does with a report's rows. Money moves only through the ledger's own actions."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from decimal import Decimal

from django.utils import timezone

from accounts.models import User
from ordinances import words
from records.access import CASHIER
from records.act import Act, moment_on
from records.locking import in_batches, locked
from records.money import actions as money
from records.money.ledger import Payment
from records.money.models import Bill, Entry, Method
from records.money.processor.models import NotOurs, PaymentMatch, ProcessorReport, ReportedPayment
from records.presence import has_any
from records.refusals import Refusal
from reports.processor.judging import Verdict
from reports.processor.layout import key_of
from reports.processor.planning import Plan, last_row

State, Status = ReportedPayment.State, ReportedPayment.Status
SETTLED = "This row has already been settled."


def import_report(report: ProcessorReport, plan: Plan, *, by: User) -> int:
    """Keep each new row, and record the sure ones. It returns how many were recorded.

    Each row is saved with its payment under a lock of its own, so an import that is cut short can simply be run again.
    """
    CASHIER.require(by)
    if plan.reading.problems:
        raise Refusal("The report has problems, so nothing was imported.")
    recorded = 0
    newest = plan.last_row
    for [verdict] in in_batches(plan.verdicts, 1):
        row = verdict.row
        with locked():
            is_taken = row.pk and not ReportedPayment.objects.filter(pk=row.pk, settled_at=None).exists()
            if is_taken or last_row() != newest:
                raise Refusal("Someone else is working on these payments. Check what is left, and import it again.")
            if verdict.aside:
                row.state, row.note = State.SET_ASIDE, verdict.aside
            row.save()
            newest = max(newest, row.pk)
            if verdict.is_sure and _record_unasked(verdict, by):
                recorded += 1
    with locked():
        ProcessorReport.objects.filter(pk=report.pk, imported_at=None).update(imported_at=timezone.now())
    return recorded


def _record_unasked(verdict: Verdict, by: User) -> bool:
    """Whatever the ledger would ask or refuse leaves the row waiting."""
    row = verdict.row
    bill = Bill.objects.get(pk=verdict.bill.pk)
    try:
        if bill.balance != verdict.bill.balance:
            raise Refusal("The bill changed while the report was being imported.")
        record(row, bill, by=by, permit_kind=verdict.permit_kind)
    except Refusal as refusal:
        ReportedPayment.objects.filter(pk=row.pk).update(note=refusal.message)
        return False
    return True


@contextmanager
def _settling(row: ReportedPayment, by: User) -> Iterator[None]:
    """The row waits on until all of its money is accounted for, unless it has been set aside."""
    with locked():
        by.forget_roles()
        CASHIER.require(by)
        row.refresh_from_db()
        if row.state != State.WAITING:
            raise Refusal(SETTLED)
        row.note = ""
        yield
        if row.state == State.WAITING and row.left <= 0:
            row.state = State.MATCHED
        row.settled_by, row.settled_at = by, timezone.now()
        row.save()


def day_of(row: ReportedPayment, given: date | None) -> date:
    """The report's day or, if it has none, the one that the clerk has looked up. None is ever assumed."""
    if not row.day_fault:
        return row.day
    if not given:
        raise Refusal("Enter the day, since the report does not give it.", "day")
    return given


def record(
    row: ReportedPayment,
    bill: Bill,
    *,
    by: User,
    amount: Decimal | None = None,
    permit_kind: str = "",
    confirmed: bool = False,
    day: date | None = None,
) -> Entry:
    """Record the row, or an `amount` of it, as a payment made on its own day."""
    with _settling(row, by):
        if not row.is_money_in:
            raise Refusal(f"This row was {row.status}, so it pays nothing.")
        if amount and amount > row.left:
            raise Refusal(f"Only {words.money(row.left)} of this payment is left to record.", "amount")
        payment = Payment(amount or row.left, Method.ONLINE, row.number, row.name, permit_kind)
        entry = money.record_payment(bill, payment, by=by, at=moment_on(day_of(row, day)), confirmed=confirmed)
        PaymentMatch.objects.create(row=row, entry=entry)
        return entry


def link(row: ReportedPayment, entry: Entry, *, by: User) -> None:
    """The clerk had already entered it by hand, so nothing is added."""
    with _settling(row, by):
        bill = Bill.objects.get(pk=entry.bill_id)
        if entry not in [*bill.standing_payments, *bill.voidable] or has_any(PaymentMatch, entry, "entry"):
            raise Refusal("That entry has been voided, or belongs to another row.")
        PaymentMatch.objects.create(row=row, entry=entry, was_keyed=True)


def reverse(row: ReportedPayment, payment: Entry, *, by: User, day: date | None = None) -> None:
    """Carry the processor's void, return or refund to a payment. The money is then owed again."""
    with _settling(row, by):
        if row.is_money_in:
            raise Refusal("This row takes nothing back.")
        bill, at = payment.bill, moment_on(max(day_of(row, day), payment.day))
        reason = f"The payment processor reports that it was {row.status}."
        if row.status == Status.REFUNDED or row.left < payment.amount:
            money.record_sent_back(payment, min(row.left, payment.amount), by=by, reason=reason, at=at)
        elif row.status == Status.VOIDED:
            original = list(ReportedPayment.objects.filter(matches__entry=payment).values_list("pk", flat=True))
            money.void_payment(payment, by=by, reason=reason)
            ReportedPayment.objects.filter(pk__in=original).update(state=State.SET_ASIDE, note=reason)
        else:
            money.record_returned_payment(payment, by=by, reason=reason, at=at)
        made = bill.entries.filter(kind__in=[Entry.Kind.REFUND, Entry.Kind.VOID, Entry.Kind.RETURN]).latest("id")
        PaymentMatch.objects.create(row=row, entry=made)


def set_aside(row: ReportedPayment, *, by: User, reason: str) -> None:
    """Nothing is to be recorded for it, or for what is left of it."""
    with _settling(row, by):
        row.state, row.note = State.SET_ASIDE, reason


def ignore(field: str, text: str, *, by: User) -> None:
    """Leave such rows out of every report from now on."""
    with locked():
        CASHIER.require(by)
        if not key_of(text):
            raise Refusal("There is nothing here by which to know such rows.")
        NotOurs.objects.get_or_create(field=field, text=text[:200], defaults={"by": by})


def set_all_aside(rows: Iterable[ReportedPayment], *, by: User, reason: str) -> int:
    """It returns how many were still waiting."""
    with locked():
        CASHIER.require(by)
        waiting = ReportedPayment.objects.filter(pk__in=[row.pk for row in rows], state=State.WAITING)
        return waiting.update(state=State.SET_ASIDE, note=reason, settled_by=by, settled_at=timezone.now())


def undo(row: ReportedPayment, *, by: User, reason: str) -> None:
    """Void what was entered for the row, and let it wait again. What the clerk had entered by hand stays."""
    with locked():
        CASHIER.require(by)
        row.refresh_from_db()
        matches = list(row.matches.select_related("entry__bill"))
        if row.state == State.WAITING and not matches:
            raise Refusal("This row is already waiting.")
        for match in matches:
            if not match.was_keyed:
                _void(match.entry, by, reason)
        row.matches.all().delete()
        row.state, row.note = State.WAITING, f"{by} undid this: {reason}"
        row.settled_by, row.settled_at = by, timezone.now()
        row.save()


def _void(entry: Entry, by: User, reason: str) -> None:
    if entry.kind == Entry.Kind.PAYMENT:
        money.void_payment(entry, by=by, reason=reason)
    elif entry.kind != Entry.Kind.VOID:
        money.void_entry(entry, by=by, reason=reason)
    else:
        # A void cannot be voided, so the payment is entered again as it was.
        assert entry.reverses
        paid = entry.reverses
        payment = Payment(paid.amount, Method(paid.method), paid.memo, paid.payer, paid.permit_kind)
        money.record_payment(entry.bill, payment, by=by, at=moment_on(paid.day))


def follow_bill(act: Act, bill: Bill) -> None:
    """The processor still has the money of an entry that is voided, so its row waits again."""
    if voided := [entry.reverses_id for entry in bill.ledger if entry.kind in Entry.VOIDS]:
        matches = PaymentMatch.objects.filter(entry__in=voided)
        note = f"Its entry on {bill} was voided."
        ReportedPayment.objects.filter(matches__in=matches).update(state=State.WAITING, note=note)
        matches.delete()
