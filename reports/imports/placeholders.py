"""What a county's file holds in place of a parcel number or an owner.

Its map covers all the land, so roads, water and slivers have rows too, with a label where the number would be.
Some counties begin real numbers with letters, as in "VH-747" or "RW 00012", so letters alone prove nothing.
"""

import re

from records.search.words import words_in
from ui.rows import plain

# Words that describe land. Each counts only whole, or run together with digits as in "STH100".
_LABEL = re.compile(
    r"\b(r o w|r w|row|rightofway|right of way|gap|overlap|sliver|hydro|water|lake|river|creek|pond|flowage|island"
    r"|wetland|rail|railroad|railway|road|street|avenue|ave|alley|drive|lane|court|blvd|boulevard|parkway|pkwy|trail"
    r"|highway|hwy|interstate|sth|ush|cth|cthy|state|county|easement|vacated|dedicated|lot|outlot|block|csm|plat"
    r"|condo|condominium|common|park|unknown|\d+ (st|nd|rd|th) (st|rd|dr|ln|ct|pl))\b"
)
# Letters that could be a road's or a real parcel's.
_ABBREVIATION = re.compile(r"(rw|rr|i|ih|us|sh|wi|wis|ol|rd|hy)\d+")
_LONG_NUMBER = re.compile(r"(\d[ ._-]?){5}")
_ROAD_KEEPER = re.compile(r"\b(dot|wisdot|transportation|highway|railroad|railway|state of|county|(village|city) of)\b")
_NO_NAME = re.compile(
    r"(current|property)?(owners?)?(names?|address|data|information|info)?(is)?"
    r"(not(avail(able)?|found|listed|known|shown|published|provided|disclosed|onfile|inthelog|assigned|applicable)"
    r"|unavailable|unknown|unk|unassigned|undetermined|undisclosed|confidential|protected|private|restricted"
    r"|(withheld|redacted|suppressed|shielded)((by|at|per|on|upon|for|under).*)?|pending"
    r"|tobe(determined|assigned)|available(up)?onrequest"
    r"|no(name|owner|data|record|information)(listed|onfile|found|available|given)?|na|none|null)(owners?|names?|address|record)?"
    r"|current(property)?(owner|resident)|(property)?owner(ofrecord)?|taxpayer|occupant"
    r"|(see|contact|call)(the)?(county|assessor|treasurer|registerofdeeds).*"
    r"|row|rightofway|gap|overlap|hydro|water|rail|road|x{3,}|0*"
)
_FAILED_FORMULA = re.compile(r"#[A-Z/0]+[!?]")  # As in "#REF!", which a CSV file keeps as text.


def is_no_name(text: str) -> bool:
    """Whether it only says that a name or address is withheld or unknown."""
    return bool(_NO_NAME.fullmatch(plain(text)) or _FAILED_FORMULA.fullmatch(text.strip()))


def real_names(owners: str) -> str:
    """The owners without any placeholder, which an earlier release may have stored."""
    if is_no_name(owners):
        return ""
    return " & ".join(name for name in owners.split(" & ") if not is_no_name(name))


def has_label(number: str) -> bool:
    spaced = " ".join(re.findall(r"[a-z]+|\d+", number.lower()))
    return bool(_LABEL.search(spaced))


def is_no_parcel(number: str, owner: str, address: str) -> bool:
    """Whether the row is a road, water or the like. Where the number could be either, the rest of the row decides."""
    if not re.search("[1-9]", number):
        return True
    if not re.search("[A-Za-z]", number):
        return False
    is_occupied = bool(owner) or address[:1].isdigit()
    if has_label(number):
        return not (is_occupied and _LONG_NUMBER.search(number) and re.fullmatch(r"[\w ./-]+", number))
    if _ABBREVIATION.fullmatch(plain(number)):
        is_short = not _LONG_NUMBER.search(number)
        return not is_occupied or (is_short and bool(_ROAD_KEEPER.search(" ".join(words_in(owner)))))
    # Any other words, as in "SEE DEED #12", on land that has neither an owner nor a house.
    has_words = re.search(r"[A-Za-z]{3} +[A-Za-z]{2}|[A-Za-z]{5}|[(#]", number)
    return bool(has_words) and not (is_occupied or _LONG_NUMBER.search(number))
