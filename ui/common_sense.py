"""Limits of common sense. They are not law: a figure beyond one is asked about, and is never refused."""

from datetime import date, timedelta
from decimal import Decimal

from django.utils import timezone

from ordinances import words
from ordinances.wisconsin import local_day

# A mistyped year moves a date by 365 days. This still catches one that was meant to be two months off.
NEARLY_A_YEAR = timedelta(days=300)
# For what is planned far ahead, such as the end of a bond.
YEARS = timedelta(days=5 * 365)
# A slipped digit makes an amount ten times too large or too small. Half of that allows for a real change as well.
SLIP = 5


def distance(day: date, back: timedelta | None = NEARLY_A_YEAR, ahead: timedelta | None = NEARLY_A_YEAR) -> str:
    """Such as "March 1, 2026, which was 12 months ago", for a day beyond these limits. Otherwise it is empty."""
    gap = local_day(day) - timezone.localdate()
    if back is not None and -gap > back:
        return f"{words.day(day)}, which was {roughly(-gap)} ago"
    if ahead is not None and gap > ahead:
        return f"{words.day(day)}, which is {roughly(gap)} from now"
    return ""


def roughly(gap: timedelta) -> str:
    if gap.days < 60:
        return words.counted(gap.days, "day")
    if gap.days < 700:
        return words.counted(round(gap.days / 30.4), "month")
    return words.counted(round(gap.days / 365), "year")


def has_slipped(amount: Decimal | None, expected: Decimal | None) -> bool:
    """Whether an amount is so far from the expected one that a digit may have slipped. Zero is never a slip."""
    if not amount or not expected:
        return False
    return amount >= expected * SLIP or amount * SLIP <= expected
