"""Reading one cell as people type it. What could be read two ways raises `Unclear`."""

import re
import unicodedata
from datetime import date, datetime
from decimal import Decimal

from dateutil import parser

from ordinances.words import SQFT_PER_ACRE
from records.projects.models import Parcel
from reports.imports.files import Cell

NOTHING = {"", "-", "--", "\u2013", "—", "n/a", "na", "none", "null", "<null>", "?", "unknown", "tbd"}
TIME = re.compile(r"[ T]\d{1,2}:\d\d(:\d\d(\.\d+)?)?( ?[ap]\.?m\.?)?$", re.IGNORECASE)
YEAR_FIRST = re.compile(r"(\d{4})[-/.]?(\d\d)[-/.]?(\d\d)|(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
MONTH_FIRST = re.compile(r"(\d\d?)([-/])(\d\d?)\2(\d{4}|\d\d)")
AMERICAN = re.compile(r"-?(?:\d{1,3}(?:,\d{3})+|\d{1,3}(?:[ ']\d{3})+|\d*)(?:\.\d*)?")
EUROPEAN = re.compile(r"-?(?:\d{1,3}(?:[. ]\d{3})+|\d+),(?:\d\d?|\d{4,})")
EXPONENT = re.compile(r"\d(?:[.,]\d+)?E\+?\d+", re.IGNORECASE)
UNIT = re.compile(r" ?(?:(acres?|ac)|sq\.? ?f(?:ee)?t|s\.?f|square feet|ft2)\.?$", re.IGNORECASE)
LEAST_SQFT = 100


class Unclear(Exception):
    pass


def text(cell: Cell) -> str:
    spelled = cell if isinstance(cell, str) else f"{cell:.15g}"
    if not spelled.isascii():
        spelled = unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", spelled))
    return " ".join(spelled.split())


def said(cell: Cell) -> str:
    """Empty where the cell only says that there is nothing."""
    spelled = text(cell)
    return "" if spelled.lower() in NOTHING else spelled


def short(cell: Cell, most: int) -> str | None:
    if len(spelled := said(cell)) > most or "\0" in spelled:
        raise Unclear(f"“{spelled[:30]}…” is longer than {most} characters, or is not text.")
    return spelled or None


def day(cell: Cell) -> date | None:
    if not (typed := said(cell)):
        return None
    spelled = TIME.sub("", typed)
    try:
        if found := YEAR_FIRST.fullmatch(spelled):
            read = date(*(int(part) for part in found.groups() if part))
        elif found := MONTH_FIRST.fullmatch(spelled):
            if 12 < int(found[1]) <= 31 and int(found[3]) <= 12:
                raise Unclear(f"“{typed}” seems to have the day first. Dates must be month/day/year, in every row.")
            year = int(found[4]) + {2: 2000 if int(found[4]) < 69 else 1900}.get(len(found[4]), 0)
            read = date(year, int(found[1]), int(found[3]))
        elif re.fullmatch(r"\d{5}(\.\d+)?", spelled):
            raise Unclear(f"“{typed}” is a spreadsheet's count of days. Format the column as dates, and save it again.")
        elif re.search("[a-z]{3}", spelled, re.IGNORECASE) and len(spelled) < 40:
            read = _with_named_month(spelled)
        else:
            raise Unclear(f"“{typed[:40]}” cannot be read as a date for certain. Write it as month/day/year.")
    except (ValueError, OverflowError):
        raise Unclear(f"“{typed}” is not a real date, with its month, day and year.") from None
    if not 1950 <= read.year <= 2100:
        raise Unclear(f"The year in “{typed}” cannot be right.")
    return read


def _with_named_month(spelled: str) -> date:
    # A part that is missing would come from the default, so two defaults must agree.
    defaults = (
        datetime.combine(date(2000, 1, 1), datetime.min.time()),
        datetime.combine(date(2004, 3, 2), datetime.min.time()),
    )
    first, second = (
        parser.parse(spelled, default=one, dayfirst=spelled[0].isdigit(), ignoretz=True).date() for one in defaults
    )
    if first != second:
        raise ValueError
    return first


def number(cell: Cell, *, fine: bool = False, signed: bool = False) -> Decimal | None:
    """A `fine` one, such as acres, often has three places after the point. Money and square feet do not."""
    if not (typed := said(cell)):
        return None
    spelled = typed.replace("\u2212", "-").removeprefix("+")
    if not isinstance(cell, str):
        value = Decimal(spelled)
    elif re.fullmatch(r"[1-9]\d{0,2}" + ("," if fine else r"\.") + r"\d{3}", spelled):
        raise Unclear(f"In “{typed}”, the mark could be a decimal point or could part thousands. Write it plainly.")
    elif AMERICAN.fullmatch(spelled) and any(map(str.isdigit, spelled)) and not re.match(r"-?0,", spelled):
        value = Decimal(re.sub("[, ']", "", spelled))
    elif EUROPEAN.fullmatch(spelled) or re.fullmatch(r"-?0,\d+", spelled):
        value = Decimal(re.sub("[. ]", "", spelled).replace(",", "."))
    else:
        raise Unclear(f"“{typed[:40]}” is not a number.")
    if not value.is_finite() or abs(value) >= 10**9 or (value < 0 and not signed):
        raise Unclear(f"“{typed[:40]}” is {'below zero' if value < 0 else 'far too large'}.")
    return value


def money(cell: Cell) -> Decimal | None:
    if isinstance(cell, str):
        cell = re.sub(r"US\$|USD|\$", "", cell, flags=re.IGNORECASE)
        if said(cell).lower() in ("waived", "no fee", "no charge", "n/c", "exempt"):
            cell = "0"
    amount = number(cell)
    return None if amount is None else round(amount, 2)


def sqft(cell: Cell, unit: str) -> Decimal | None:
    """`unit` is the heading's: acres, sqft or none. The cell's own governs."""
    if isinstance(cell, str) and (found := UNIT.search(cell := said(cell))):
        cell, unit = cell[: found.start()], "acres" if found[1] else "sqft"
    if (value := number(cell, fine=unit == "acres")) is None:
        return None
    if unit != "acres" and 0 < value < LEAST_SQFT:
        raise Unclear(
            f"“{value}” could be acres or square feet, or be cut at a comma. If it is acres, write “{value} ac”."
        )
    return round(value * SQFT_PER_ACRE if unit == "acres" else value, 2)


def parcel(cell: Cell, padded_to: int = 0) -> str:
    """Its digits, and any letters."""
    typed = said(cell)
    typed = typed.removeprefix("=").strip("\"'").removesuffix(".0")
    mend = "Format the column as text, and enter it again."
    if EXPONENT.fullmatch(typed) or isinstance(cell, float) or (isinstance(cell, int) and cell >= 10**15):
        raise Unclear(f"“{typed}” has lost digits: a spreadsheet took it for a number. {mend}")
    if isinstance(cell, int) and 0 < padded_to - len(typed) <= 3:
        raise Unclear(
            f"“{typed}” is stored as a number, without its leading zero. Save the sheet as CSV, which keeps it."
        )
    key = Parcel.key_of(typed)
    if typed and not (re.fullmatch(r"[0-9A-Za-z ./-]{3,40}", typed) and any(map(str.isdigit, key))):
        raise Unclear(f"“{typed[:40]}” is not a parcel number.")
    return key
