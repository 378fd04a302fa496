"""The one reader of numbers in text: typed in a form, pasted in a table, imported, or sent as JSON."""

import re
from collections.abc import Callable
from decimal import Decimal

from ordinances import units

# Any other unit is given by its name in the plural, and takes neither sign.
DOLLARS, PERCENT, PLAIN = "dollars", "%", "plain"
LONGEST = 60  # Characters.
LARGEST_EXPONENT = 30
# 1,250.5. Commas count only as thousands, so "1,5" is never read as 15.
DIGITS = re.compile(r"([1-9]\d{0,2}(,\d{3})+|\d*)(\.\d*)?", re.ASCII)
_WRITTEN = re.compile(
    r"(?P<sign>[-+]?) ?(?P<dollars>(?:US)?\$|USD)? ?(?P<inner_sign>-?)"
    r"(?P<digits>[\d.,](?:[\d.,' ]*[\d.,])?)(?:E(?P<exponent>[-+]?\d+))?"
    r" ?(?:(?P<percent>%)|(?P<dollars_after>\$|USD))?",
    re.ASCII | re.IGNORECASE,
)


class BadNumber(ValueError):
    """The message quotes the text, and says what is wrong with it."""


class NotANumber(BadNumber):
    def __init__(self, text: str) -> None:
        shown = text[:40].encode(errors="replace").decode()  # JSON can hold half of a character, which cannot be sent.
        super().__init__(f"“{shown}” is not a number.")


def american(digits: str) -> Decimal | None:
    """The value of digits with a decimal point, and perhaps commas between their thousands."""
    if DIGITS.fullmatch(digits) and any(map(str.isdigit, digits)):
        return Decimal(digits.replace(",", ""))
    return None


def read(text: str, unit: str = "", *, punctuated: Callable[[str], Decimal | None] = american) -> Decimal:
    """The number in text such as "1,250.5", "72%", "$80,000" or "9.0000E+02". "72%" is 72.

    A `unit` may be written after it, as in "50 ft", and a sign or unit that contradicts it is refused.
    `punctuated` reads the digits, commas and points alone.
    """
    text = " ".join(text.split())
    written = len(text) <= LONGEST and _WRITTEN.fullmatch(_without_unit(text, unit).replace("\u2212", "-"))
    if not written or (written["sign"] and written["inner_sign"]):
        raise NotANumber(text)
    if written["exponent"]:
        value = _with_exponent(text, written["digits"], int(written["exponent"]), punctuated)
    else:
        value = punctuated(written["digits"])
    is_money = bool(written["dollars"] or written["dollars_after"])
    if value is None or (is_money and written["percent"]):
        raise NotANumber(text)
    if is_money and unit not in ("", DOLLARS):
        raise BadNumber(f"“{text}” is an amount of money, but {_wanted(unit)}.")
    if written["percent"] and unit not in ("", PERCENT):
        raise BadNumber(f"“{text}” is a percentage, but {_wanted(unit)}.")
    if value and "-" in (written["sign"], written["inner_sign"]):
        return value.copy_negate()
    return value


def is_number(text: str, unit: str = "") -> bool:
    try:
        read(text, unit)
    except BadNumber:
        return False
    return True


def _without_unit(text: str, unit: str) -> str:
    if unit in ("", PLAIN):
        return text
    figure, written = units.split(text)
    if units.means(written, unit):
        return figure
    if written != PERCENT and units.is_unit(written) and is_number(figure):
        raise BadNumber(f"“{text}” is in another unit, but {_wanted(unit)}.")
    return text


def _with_exponent(
    text: str, digits: str, exponent: int, punctuated: Callable[[str], Decimal | None]
) -> Decimal | None:
    if exponent > LARGEST_EXPONENT:
        raise BadNumber(f"“{text}” is far too large.")
    if exponent < -LARGEST_EXPONENT:
        raise BadNumber(f"“{text}” is far too small.")
    # Nobody groups thousands before an exponent. With zeros added, any mark can only be read as a decimal point.
    if not digits.isdigit() and any(map(str.isdigit, digits)):
        digits += "0000"
    value = punctuated(digits)
    if value is None:
        return None
    return Decimal(f"{value.scaleb(exponent).normalize():f}")


def _wanted(unit: str) -> str:
    if unit == PERCENT:
        return "this figure is a percentage"
    if unit == PLAIN:
        return "this figure is a plain number"
    return f"this figure is in {unit}"
