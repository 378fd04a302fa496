"""What a processor's report may hold, and how one of its rows is read."""

import re
from collections.abc import Iterable, Mapping
from datetime import date, datetime, time
from decimal import Decimal
from functools import partial
from pathlib import Path

from dateutil import parser
from dateutil.tz import gettz
from django.utils import timezone

from ordinances import numbers, words
from ordinances.wisconsin import TIME_ZONE
from records.money.models import ZERO
from records.money.processor.models import ProcessorReport, ReportedPayment
from reports.imports import cells, reading
from reports.imports.files import Cell
from reports.imports.reading import DoubtfulSkip, Field, Layout, Reading, Remark, Row, Skip
from ui.common_sense import NEARLY_A_YEAR
from ui.rows import plain

Status = ReportedPayment.Status
MOST_ROWS = 10_000
FIELDS = {
    "day": Field(
        "Day paid",
        "payment date, date paid, paid date, paid on, transaction date, trans date, date time, payment date time, "
        "transaction date time, date, submitted, created, effective date",
    ),
    "amount": Field(
        "Amount",
        "base amount, principal, principal amount, payment amount, amount paid, paid amount, amount, "
        "transaction amount, amt, net amount, net, total, total amount, total paid, total charged, gross amount, gross",
    ),
    "fee": Field(
        "Convenience fee",
        "convenience fee, conv fee, service fee, processing fee, service charge, surcharge, fee amount, fee, fees",
    ),
    "reference": Field(
        "What the payer quoted",
        "bill reference, account number, account no, account, acct, acct no, customer id, permit number, permit no, "
        "permit, application number, invoice number, invoice, bill number, reference, reference number, ref, ref no, "
        "account ref, account reference, acct ref",
    ),
    "number": Field(
        "Confirmation or transaction number",
        "confirmation number, confirmation no, confirmation, conf, conf no, confirmation code, transaction id, "
        "transaction number, transaction no, transaction, trans id, txn id, payment id, receipt number, receipt",
    ),
    "name": Field(
        "Payer's name",
        "payer name, payer, payor, payor name, customer name, name, paid by, cardholder name, cardholder, customer, "
        "first name",
    ),
    "surname": Field("Last name, if it has its own column", "last name, surname"),
    "address": Field("Address", "property address, service address, site address, address, billing address, street"),
    "department": Field(
        "Department, or kind of bill",
        "department, dept, product, product name, bill type, payment for, category, service, account type, item",
    ),
    "status": Field("Status", "status, payment status, transaction status, result"),
    "type": Field("Sale, void or refund", "transaction type, trans type, type"),
    "memo": Field("Payer's note", "memo, note, notes, comment, comments, description"),
}
NEEDED = ("day", "amount")
# The first that fits is taken, so that "refund declined" moves no money.
STATUS_WORDS = {
    Status.DECLINED: r"declin|fail|reject|denied|error|unsuccessful|unpaid|\bnot\b|expired",
    Status.VOIDED: r"void|cancel",
    Status.RETURNED: r"return|charge ?back|charged back|\bnsf\b|insufficient|disput|revers",
    Status.REFUNDED: r"refund|^credit$",
    Status.PENDING: r"pending|processing|scheduled|in process|unsettled|\bhold\b",
    Status.PAID: r"^$|approv|success|settled|paid|complete|posted|accept|captur|process|clear|fund|deposit|"
    r"^(ok|sale|payment)$",
}
SUM = re.compile(r"(\w+ ){0,3}(sub-? ?)?totals?( (for|of) .*|:.*| \(.*)?", re.IGNORECASE)
CLOCK = re.compile(
    r"[ T,]+(?:at )?(\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\.?)?) ?(Z|UTC|GMT|[ECMP][SD]?T|[+-]\d\d:?\d\d)?$",
    re.IGNORECASE,
)
ZONES = {"E": "America/New_York", "C": "America/Chicago", "M": "America/Denver", "P": "America/Los_Angeles"}


def read(report: ProcessorReport, columns: Mapping[str, str], not_ours: frozenset[str] = frozenset()) -> Reading:
    """Its rows, as unsaved `ReportedPayment`s. A fault in a row of a department that is `not_ours` stops nothing."""
    layout = Layout(FIELDS, NEEDED, MOST_ROWS, partial(_payment, report=report, not_ours=not_ours))
    found = reading.read(Path(report.file.path), layout, columns, encoding=report.encoding)
    found.problems += _faults_of_the_day_column(found, not_ours)
    return found


def _faults_of_the_day_column(found: Reading, not_ours: frozenset[str]) -> list[Remark]:
    """If most rows have no day, it is the column that is wrong, and the clerk should not type each day in."""
    count, faults = 0, []
    for payment, row in zip(found.records, found.places, strict=True):
        if key_of(payment.department) not in not_ours:
            count += 1
            if payment.day_fault:
                faults.append(row.remark("day", payment.day_fault))
    return faults if len(faults) > count / 2 else []


def as_a_set(headings: Iterable[str]) -> str:
    """The same for the same headings in any order."""
    return " ".join(sorted(map(plain, headings)))


def key_of(text: str) -> str:
    """Text as it is compared, whatever a spreadsheet has done to its zeros."""
    return plain(text).lstrip("0")


def _payment(row: Row, report: ProcessorReport, not_ours: frozenset[str]) -> ReportedPayment | None:
    texts = {key: cells.said(cell) for key, cell in row.cells.items()}
    _skip_if_no_payment(texts)
    day, at, day_fault = row.read("day", _moment_or_fault) or (None, None, "")
    amount = row.read("amount", _signed_money)
    fee = abs(row.read("fee", _signed_money) or ZERO)
    said = {key: row.read(key, cells.said) or "" for key in ("address", "department", "status", "type")}
    name = " ".join(filter(None, [row.read(key, cells.said, longest=99) for key in ("name", "surname")]))
    number = row.read("number", _identifier, longest=60) or ""
    reference = row.read("reference", _identifier) or ""
    memo = row.read("memo", cells.said, longest=2000) or ""
    if amount and day and day > timezone.localdate() and _status(said, amount) != Status.PENDING:
        row.fault("day", f"{words.day(day)} is in the future. Choose the column for the day it was paid.")
    if row.problems and key_of(texts.get("department", "")) in not_ours:
        row.problems.clear()
        raise Skip("This row is another department's.")
    if row.problems:
        return None
    size = abs(amount or ZERO) - (fee if report.includes_fee else ZERO)
    if not amount or size <= 0:
        raise Skip("This row has no money in it for the village.")
    return ReportedPayment(
        report=report,
        line=row.number,
        day=day or timezone.localdate(report.sent_at),
        day_fault=day_fault,
        time=at,
        amount=size,
        fee=fee,
        number=number,
        reference=reference,
        memo=memo,
        name=name,
        address=said["address"],
        department=said["department"],
        status=_status(said, amount),
        status_as_written=said["status"] or said["type"],
    )


def _skip_if_no_payment(texts: Mapping[str, str]) -> None:
    """A total's label can be in any column. A firm with such a name has a number or a reference beside it."""
    identifiers = [texts.get(key, "") for key in ("number", "reference")]
    is_identified = any(text and not SUM.fullmatch(text) for text in identifiers)
    has_a_day = bool(texts.get("day")) and not SUM.fullmatch(texts["day"])
    if any(map(SUM.fullmatch, texts.values())) and not (is_identified and has_a_day):
        raise Skip("This row is a total.")
    if not texts.get("amount"):
        raise DoubtfulSkip("This row has no amount.")
    if not (has_a_day or is_identified or texts.get("name")):
        raise DoubtfulSkip("This row has no day, number or name, so it is taken for a total.")


def _status(said: Mapping[str, str], amount: Decimal) -> Status:
    """The type of a row counts only where it takes money back, since such a column may as well say "Visa"."""
    status, of_type = _status_in(said["status"]), _status_in(said["type"])
    if status in ReportedPayment.MONEY_IN and of_type not in ReportedPayment.MONEY_IN:
        return of_type
    if status in ReportedPayment.MONEY_IN and amount < 0:
        return Status.REFUNDED
    return status


def _status_in(text: str) -> Status:
    for status, pattern in STATUS_WORDS.items():
        if re.search(pattern, text, re.IGNORECASE):
            return status
    return Status.UNKNOWN


def _moment_or_fault(cell: Cell) -> tuple[date | None, time | None, str]:
    """A bad day holds up only its own row, unless it suggests that the other rows' days are misread too.

    One with the day first does, and so does one in the near future, which may be a day of settlement.
    """
    try:
        day, at = _moment(cell)
    except cells.DayFirst:
        raise
    except cells.Unclear as unclear:
        return None, None, str(unclear)
    if not day:
        return None, None, "The day of this payment is missing."
    if day > timezone.localdate() + NEARLY_A_YEAR:
        return None, None, f"The year in “{cells.said(cell)}” cannot be right."
    return day, at, ""


def _moment(cell: Cell) -> tuple[date | None, time | None]:
    """The day and the minute, in the village's time. Midnight is what a spreadsheet shows for no time at all."""
    typed = cells.said(cell)
    clock = CLOCK.search(typed)
    day = cells.day(typed[: clock.start()] if clock else typed)
    if not (clock and day):
        return day, None
    zone = (clock[2] or "CT").upper()
    if zone[0] in ZONES:
        zone = f"{zone[0]}T"
    try:
        moment = parser.parse(
            f"{day} {clock[1]} {zone}", tzinfos={f"{key}T": gettz(name) for key, name in ZONES.items()}
        )
    except ValueError:
        raise cells.Unclear(f"“{typed}” has no real time of day.") from None
    if moment.time() == time.min:
        return day, None
    local: datetime = moment.astimezone(TIME_ZONE)
    return local.date(), time(local.hour, local.minute)


def _signed_money(cell: Cell) -> Decimal | None:
    """As accountants write it too: ($25.00), 25.00- and 25.00 CR are below zero."""
    if isinstance(cell, str):
        cell = cells.said(cell).removesuffix("USD").removeprefix("USD").strip()
        if cell.strip("$ ") in cells.NOTHING:
            return None
        if below_zero := re.fullmatch(r"\$? ?\((.*)\)|(.*\d) ?(?:-|CR)", cell):
            cell = f"-{(below_zero[1] or below_zero[2] or '').strip()}"
    amount = cells.number(cell, signed=True, unit=numbers.DOLLARS)
    return None if amount is None else round(amount, 2)


def _identifier(cell: Cell) -> str:
    """A long number that a spreadsheet has rounded is no number: different payments would share it."""
    typed = cells.said(cell).removeprefix("=").strip("\"'")
    if re.fullmatch(r"\d[.,]\d+E\+?\d+|\dE\+\d+", typed, re.IGNORECASE):
        return ""
    return re.sub(r"^([\d,]+)\.00?$", r"\1", typed)
