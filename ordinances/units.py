"""The ways in which people write a unit after a figure: 50 ft, 400 cu. yds., 5 tons/ac/yr."""

import re

# Each word of a unit, with its other spellings. A plural in -s needs none.
_WORDS = {
    "foot": "feet ft lf ' \u2019 \u2032",
    "inch": 'inches in " ” ″',
    "yard": "yd",
    "mile": "mi",
    "meter": "m",
    "acre": "ac",
    "square": "sq",
    "cubic": "cu",
    "square foot": "sf sqft",
    "cubic foot": "cf",
    "cubic yard": "cy cuyd",
    "cubic foot per second": "cfs",
    "ton": "",
    "second": "sec",
    "minute": "min",
    "hour": "hr h",
    "day": "",
    "business": "",
    "week": "wk",
    "month": "mo",
    "year": "yr",
    "degree": "deg °",
    "dollar": "",
    "percent": "% pct",
    "per": "a an to /",
}
_MEANINGS = {spelling: word for word, others in _WORDS.items() for spelling in (word, *others.split())}
_IDLE = ("the", "linear", "lineal", "calendar")
_FIGURE_AND_UNIT = re.compile(r"(.*\d)[ -]?([^\d.,]\D*)", re.ASCII)


def split(text: str) -> tuple[str, str]:
    """The figure, and whatever is written after it."""
    match = _FIGURE_AND_UNIT.fullmatch(text)
    if match:
        return match[1], match[2]
    return text, ""


def _words(unit: str) -> list[str]:
    found: list[str] = []
    for word in re.findall(r"[a-z]+|[^\s._-]", unit.lower()):
        if word not in _IDLE:
            singular = word.removesuffix("s")
            found += (_MEANINGS.get(word) or _MEANINGS.get(singular, singular)).split()
    return found


def is_unit(written: str) -> bool:
    words = _words(written)
    return bool(words) and words[0] != "per" and all(word in _WORDS for word in words)


def means(written: str, unit: str) -> bool:
    """A rate may be cut short after its first part, as 1.5% is for 1.5 percent a month."""
    given, wanted = _words(written), _words(unit)
    if "per" in wanted and "per" not in given:
        wanted = wanted[: wanted.index("per")]
    return bool(given) and given == wanted
