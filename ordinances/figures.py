"""A pack's `figures`: numbers that are written once, and named wherever a rule or a sentence uses them.

`$figures.name` as a whole value is the number. `${figures.name}` inside a text is the number as a sentence has
it. `${figures.name:words}` spells out one up to ten, and `${figures.name:tenths}` always shows a decimal place.
`:area` and `:inches` add the unit, as in "an acre" or "4,000 square feet", and "half an inch" or "2 inches".
`:Area` begins a sentence.
"""

import re
from decimal import Decimal
from typing import Any

from ordinances import words
from ordinances.escapes import is_filled_later, unescaped
from ordinances.model import Faults, Place, nearest

WHOLE = re.compile(r"(?<!\\)\$figures\.(\w+)")
INSIDE = re.compile(r"\$\{figures\.(\w+)(?::(words|tenths|area|Area|inches))?\}")
SPELLED = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def with_figures(content: dict[str, Any]) -> dict[str, Any]:
    """The content with each figure put in its places, and no `figures` key."""
    figures = content.get("figures", {})
    if not isinstance(figures, dict):
        raise Faults([(("figures",), "give each figure's name and its number.")])
    for name, figure in figures.items():
        if isinstance(figure, bool) or not isinstance(figure, int | float | Decimal):
            raise Faults([(("figures", str(name)), f"give a number, not {figure!r}.")])
    return {key: _put_in(entry, figures, (key,)) for key, entry in content.items() if key != "figures"}


def _put_in(entry: Any, figures: dict[str, Any], place: Place) -> Any:
    if isinstance(entry, dict):
        return {_as_meant(key): _put_in(value, figures, (*place, str(key))) for key, value in entry.items()}
    if isinstance(entry, list):
        return [_put_in(item, figures, (*place, str(index))) for index, item in enumerate(entry)]
    if not (isinstance(entry, str) and ("$" in entry or "\\" in entry)):
        return entry
    for name in figures_in(entry):
        if name not in figures:
            raise Faults([(place, f"there is no figure {name!r}.{nearest(name, figures)}")])
    if whole := WHOLE.fullmatch(entry):
        return figures[whole[1]]
    text = in_sentence(entry, figures)
    return text if is_filled_later(place) else unescaped(text)


def in_sentence(text: str, figures: dict[str, Any]) -> str:
    return INSIDE.sub(lambda name: _printed(Decimal(str(figures[name[1]])), name[2]), text)


def _printed(figure: Decimal, style: str | None) -> str:
    if style == "words" and figure in range(len(SPELLED)):
        return SPELLED[int(figure)]
    if style == "tenths" and figure == int(figure):
        return f"{figure:,.1f}"
    if style == "area":
        return "an acre" if figure == words.SQFT_PER_ACRE else words.measure(figure, "square feet")
    if style == "Area":
        return _printed(figure, "area").capitalize()
    if style == "inches":
        return "half an inch" if figure == Decimal("0.5") else words.measure(figure, "inches")
    return words.number(figure)


def _as_meant(key: Any) -> Any:
    return unescaped(key) if isinstance(key, str) and "\\" in key else key


def figures_in(text: str) -> list[str]:
    return WHOLE.findall(text) + [name for name, _ in INSIDE.findall(text)]
