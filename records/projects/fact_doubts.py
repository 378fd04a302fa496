"""Common sense about a site's and a plan's facts. None of these limits is law."""

from datetime import date, timedelta
from decimal import Decimal

from ordinances import words
from ordinances.facts import Fact
from ordinances.numbers import PERCENT
from ui.common_sense import NEARLY_A_YEAR, YEARS, distance, roughly

SITE, STARTS = "site_sqft", "work_starts"
# No lot is as small as a two-car garage, and few jobs are smaller than a garden shed. Such a figure is probably acres.
LEAST_SITE_SQFT = 500
LEAST_SQFT = 100
# A square mile is much of a village. Such a figure is probably square feet.
MOST_ACRES = 640
# People do apply a few weeks after they begin.
LATEST_START = timedelta(days=60)


def about_area(key: str, fact: Fact, sqft: Decimal, *, in_acres: bool, site_sqft: Decimal | None) -> str:
    """Whether the wrong unit may have been chosen. An area that is too small can skip a permit."""
    if in_acres:
        acres = sqft / words.SQFT_PER_ACRE
        if acres <= MOST_ACRES:
            return ""
        return (
            f"{fact.label}: you entered {words.counted(acres, 'acre')}, which is more than a square mile. "
            "If you meant square feet, change the unit."
        )
    least = LEAST_SITE_SQFT if key == SITE else LEAST_SQFT
    if sqft >= least:
        return ""
    if site_sqft and site_sqft >= LEAST_SITE_SQFT and sqft * words.SQFT_PER_ACRE > site_sqft:
        return ""  # So many acres would not fit on the site.
    return (
        f"{fact.label}: you entered {words.measure(sqft, 'square feet')}, which is very small. "
        f"If you meant {words.counted(sqft, 'acre')}, change the unit. It can decide which permits are needed."
    )


def about_date(key: str, fact: Fact, day: date, applied_on: date) -> str:
    """Whether a date of the work is already past, or is far off."""
    allowed = LATEST_START if key == STARTS else timedelta(0)
    if applied_on - day > allowed:
        return (
            f"{fact.label}: {words.day(day)} is already past, by {roughly(applied_on - day)}. "
            "Check the year and the month."
        )
    if far := distance(day, back=None, ahead=NEARLY_A_YEAR if key == STARTS else YEARS):
        return f"{fact.label}: you entered {far}. Check the year."
    return ""


def about_number(fact: Fact, number: Decimal) -> str:
    """Whether a share of a whole was typed as a fraction. A slope, which has no `most`, can be under one percent."""
    if fact.unit == PERCENT and fact.most and number < 1:
        meant = words.number(number * 100)
        return f"{fact.label}: you entered {fact.spell(number)}. If you meant {meant}%, enter {meant}."
    return ""
