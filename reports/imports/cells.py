"""Reads one cell, in the many ways that people type dates, numbers and parcels. Nothing ambiguous is guessed."""

import re
import unicodedata
from datetime import date, datetime
from decimal import Decimal
from functools import partial

from dateutil import parser

from ordinances import numbers
from ordinances.words import SQFT_PER_ACRE
from records.projects.models import Parcel
from reports.imports.files import Cell

NOTHING = {"", "-", "--", "\u2013", "—", "n/a", "na", "none", "null", "<null>", "?", "unknown", "tbd"}
TIME = re.compile(r"[ T]\d{1,2}:\d\d(:\d\d(\.\d+)?)?( ?[ap]\.?m\.?)?$", re.IGNORECASE)
YEAR_FIRST = re.compile(r"(\d{4})[-/.]?(\d\d)[-/.]?(\d\d)|(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
MONTH_FIRST = re.compile(r"(\d\d?)([-/])(\d\d?)\2(\d{4}|\d\d)")
IN_FIGURES = re.compile(r"\d+[-/.]\d+[-/.]\d+|\d{8}")
AMERICAN = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d{1,3}(?:[ ']\d{3})+|\d*)(?:\.\d*)?")
EUROPEAN = re.compile(r"(?:\d{1,3}(?:[. ]\d{3})+|\d+),(?:\d\d?|\d{4,})")
EXPONENT = re.compile(r"\d(?:[.,]\d+)?E\+?\d+", re.IGNORECASE)
UNIT = re.compile(r" ?(?:(acres?|ac)|sq\.? ?f(?:ee)?t|s\.?f|square feet|ft2)\.?$", re.IGNORECASE)
LEAST_SQFT = 100  # A smaller area is more likely to be acres.
# "1,250" acres could be one and a quarter, and "1.250" square feet could be over a thousand.
_COMMA_AND_THREE_DIGITS = re.compile(r"[1-9]\d{0,2},\d{3}")
_POINT_AND_THREE_DIGITS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


class Unclear(Exception):
    """The cell cannot be read, or could be read in two ways. The message is shown beside its row and column."""


class DayFirst(Unclear):
    """A date that puts every other date in its file in doubt."""


def text(cell: Cell) -> str:
    """The cell as text, with invisible characters and extra spaces taken out."""
    if not isinstance(cell, str):
        return f"{cell:.15g}"
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", cell))
    # A NUL is a problem of its own. Where a message quotes one, it must be visible, and PostgreSQL cannot store it.
    return " ".join(cell.replace("\0", "\u2400").split())


def said(cell: Cell) -> str:
    """The cell's text, or "" where it only says that there is nothing, as "n/a" does."""
    typed = text(cell)
    if typed.lower() in NOTHING:
        return ""
    return typed


def short(cell: Cell, most: int) -> str | None:
    """Text of up to `most` characters."""
    typed = said(cell)
    require_within(typed, most)
    return typed or None


def require_within(cell: Cell, most: int) -> None:
    """Refuse a cell of more than `most` characters, not counting the spaces that pad it."""
    if isinstance(cell, str) and len(cell) > most and len(typed := text(cell)) > most:
        raise Unclear(
            f"The cell is too long: it has {len(typed):,} characters, and the most is {most:,}. "
            f"It begins “{typed[:30]}…”. Shorten it, or look for a stray quotation mark."
        )


def day(cell: Cell) -> date | None:
    """A date. Any time of day after it is ignored."""
    typed = said(cell)
    if not typed:
        return None
    try:
        parsed = _parse_date(typed)
    except (ValueError, OverflowError):
        raise Unclear(f"“{typed}” is not a real date, with its month, day and year.") from None
    if not 1950 <= parsed.year <= 2100:
        raise Unclear(f"The year in “{typed}” cannot be right.")
    return parsed


def _parse_date(typed: str) -> date:
    without_time = TIME.sub("", typed)
    if match := YEAR_FIRST.fullmatch(without_time):
        year, month, day_of_month = map(int, filter(None, match.groups()))
        return date(year, month, day_of_month)
    if match := MONTH_FIRST.fullmatch(without_time):
        month = int(match[1])
        day_of_month = int(match[3])
        if 12 < month <= 31 and day_of_month <= 12:
            raise DayFirst(f"“{typed}” seems to have the day first. Dates must be month/day/year, in every row.")
        return date(_full_year(match[4]), month, day_of_month)
    if re.fullmatch(r"\d{5}(\.\d+)?", without_time):
        raise Unclear(f"“{typed}” is a spreadsheet's count of days. Format the column as dates, and save it again.")
    if re.search("[a-z]{3}", without_time, re.IGNORECASE) and len(without_time) < 40:
        parsed = _with_named_month(without_time)
        if figures := IN_FIGURES.search(without_time):  # Its words are a weekday or a time zone, and not the month.
            return _parse_date(figures[0])
        return parsed
    raise Unclear(f"“{typed[:40]}” cannot be read as a date for certain. Write it as month/day/year.")


def _full_year(digits: str) -> int:
    year = int(digits)
    if len(digits) == 4:
        return year
    if year < 69:
        return 2000 + year
    return 1900 + year


def _with_named_month(typed: str) -> date:
    def parse(default: date) -> date:
        midnight = datetime.combine(default, datetime.min.time())
        return parser.parse(typed, default=midnight, dayfirst=typed[0].isdigit(), ignoretz=True).date()

    # The parser fills a missing part in from the default, so two different defaults must give the same date.
    parsed = parse(date(2000, 1, 1))
    if parsed != parse(date(2004, 3, 2)):
        raise ValueError
    return parsed


def number(cell: Cell, *, fine: bool = False, signed: bool = False, unit: str = "") -> Decimal | None:
    """A number, written the American or the European way. Only a `signed` one may be below zero.

    A `fine` number, such as acres, often has three decimal places. Money and square feet do not.
    With a `unit`, a $ or % that contradicts it is refused.
    """
    typed = said(cell)
    if not typed:
        return None
    punctuated = partial(_either_way, fine=fine) if isinstance(cell, str) else numbers.american
    try:
        value = numbers.read(typed, unit, punctuated=punctuated)
    except numbers.BadNumber as error:
        raise Unclear(str(error)) from None
    if abs(value) >= 10**9 or (value < 0 and not signed):
        if value < 0:
            raise Unclear(f"“{typed[:40]}” is below zero.")
        raise Unclear(f"“{typed[:40]}” is far too large.")
    return value


def _either_way(digits: str, fine: bool) -> Decimal | None:
    ambiguous = _COMMA_AND_THREE_DIGITS if fine else _POINT_AND_THREE_DIGITS
    if ambiguous.fullmatch(digits):
        raise Unclear(
            f"In “{digits}”, the punctuation could be a decimal point or a thousands separator. "
            "Take it out if it separates thousands, or add a zero at the end if it is a decimal point."
        )
    if AMERICAN.fullmatch(digits) and any(map(str.isdigit, digits)) and not re.match(r"0,", digits):
        return Decimal(re.sub("[, ']", "", digits))
    if EUROPEAN.fullmatch(digits) or re.fullmatch(r"0,\d+", digits):
        return Decimal(re.sub("[. ]", "", digits).replace(",", "."))
    return None


def money(cell: Cell) -> Decimal | None:
    """Dollars and cents. A fee that was waived is zero."""
    without_sign = text(cell).strip("$ ").lower()
    if without_sign in NOTHING:  # A spreadsheet's accounting format shows an empty amount as "$ -".
        return None
    if without_sign in ("waived", "no fee", "no charge", "n/c", "exempt"):
        cell = "0"
    amount = number(cell, unit=numbers.DOLLARS)
    if amount is None:
        return None
    return round(amount, 2)


def sqft(cell: Cell, unit: str) -> Decimal | None:
    """An area in square feet. `unit` comes from the heading: "acres", "sqft" or "". A unit in the cell overrides it."""
    if isinstance(cell, str):
        cell = said(cell)
        if match := UNIT.search(cell):
            cell = cell[: match.start()]
            unit = "acres" if match[1] else "sqft"
    value = number(cell, fine=unit == "acres", unit="square feet or acres")
    if value is None:
        return None
    if unit == "acres":
        return round(value * SQFT_PER_ACRE, 2)
    if 0 < value < LEAST_SQFT:
        raise Unclear(
            f"“{value}” could be acres or square feet, or be cut at a comma. If it is acres, write “{value} ac”."
        )
    return round(value, 2)


def parcel(cell: Cell, padded_to: int = 0) -> str:
    """A parcel's key: the digits and letters of its number. One that a spreadsheet has damaged is refused."""
    typed = said(cell).removeprefix("=").strip("\"'").removesuffix(".0")
    if EXPONENT.fullmatch(typed) or isinstance(cell, float) or (isinstance(cell, int) and cell >= 10**15):
        raise Unclear(
            f"“{typed}” has lost digits: a spreadsheet took it for a number. "
            "Format the column as text, and enter it again."
        )
    if isinstance(cell, int) and 0 < padded_to - len(typed) <= 3:
        raise Unclear(
            f"“{typed}” is stored as a number, without its leading zero. Save the sheet as CSV, which keeps it."
        )
    require_within(typed, 40)
    key = Parcel.key_of(typed)
    if typed and not (re.fullmatch(r"[0-9A-Za-z ./_-]{3,40}", typed) and any(map(str.isdigit, key))):
        raise Unclear(f"“{typed[:40]}” is not a parcel number.")
    return key
