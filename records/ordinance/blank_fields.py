"""The field for each kind of blank, and the way from what is typed in it to a pack's answer and back."""

import re
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Any

from django import forms

from ordinances import words
from ordinances.blanks import NONE, Blank
from records.projects.fact_forms import NO, SCALE_UNIT, YES
from ui import fields

SQUARE_FEET = "square feet"
HAS_NONE = "The ordinance has none"
# A figure outside these is asked about, and is taken if it is confirmed.
USUAL = {
    "": (1, 120),
    "days": (2, 1100),
    "business days": (1, 60),
    "hours": (4, 336),
    "inches": (0.1, 3),
    "%": (2, 100),
    "percent a month": (0.25, 2),
    "dollars": (5, 10_000),
    "feet": (1, 2000),
    "cubic yards": (5, 10_000),
    "tons an acre a year": (1, 20),
    SCALE_UNIT: (10, 500),
}
USUAL_SQFT = (100, 50 * words.SQFT_PER_ACRE)
SECTION = re.compile(r"(?:§|sec(?:tion)?\.?|s\.)? ?(\d.*)", re.IGNORECASE)


class Section(fields.Line):
    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        number = SECTION.fullmatch(text)
        return f"§ {number[1]}" if number else text


class Name(fields.Line):
    """Each sentence that uses it has its own “the”."""

    def to_python(self, value: Any) -> str:
        return re.sub(r"(?i)^the ", "", super().to_python(value))


class County(Name):
    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        if text and not re.search(r"(?i)\b(county|counties|co)\b", text):
            return f"{text} County"
        return text


class Threshold(fields.Area):
    def doubt(self, sqft: Decimal) -> str:
        least, most = USUAL_SQFT
        if least <= sqft <= most:
            return ""
        return f"{words.area(sqft)}, which is unusual. Check whether you meant acres or square feet."


def field_for(blank: Blank, unit: str) -> forms.Field:
    """`unit` is the one that may be typed after a figure."""
    options: dict[str, Any] = {"label": blank.label, "help_text": blank.hint, "required": not blank.optional}
    if blank.unit and blank.unit != SQUARE_FEET:
        options["label"] += " (percent)" if blank.unit == "%" else f" ({blank.unit})"
    match blank.kind:
        case "number" | "whole":
            return _figure_field(blank, unit, options)
        case "yes_no":
            return fields.Radios(choices=[(YES, "Yes"), (NO, "No")], **options)
        case "choice" | "role":
            return fields.Radios(choices=list(blank.choices.items()), **options)
        case "choices" | "roles":
            return fields.Checkboxes(choices=list(blank.choices.items()), **options)
        case "date":
            return fields.Day(back=None, ahead=None, **options)
        case "name":
            return Name(**options)
        case "county":
            return County(**options)
        case "section":
            return Section(max_length=100, **options)
    return fields.Line(**options)


def _figure_field(blank: Blank, unit: str, options: dict[str, Any]) -> forms.Field:
    if blank.unit == SQUARE_FEET:
        return Threshold(**options)
    options["usual"] = USUAL.get(blank.unit)
    if blank.kind == "whole":
        return fields.Count(unit=unit, min_value=0, max_value=9999, **options)
    if blank.unit == "dollars":
        return fields.Money(**options)
    if blank.unit == SCALE_UNIT:
        return fields.Scale(unit=blank.unit, more_than_zero=True, **options)
    return fields.Number(unit=unit, max_value=100 if blank.unit == "%" else None, **options)


def boxes_of(name: str) -> tuple[str, str, str]:
    """Every box that a blank can have on the page."""
    return name, f"{name}_unit", f"{name}-none"


def as_written(blank: Blank, cleaned: Any) -> Any:
    """What a pack's file gives for this answer."""
    if cleaned in (None, "", []):
        return NONE
    if blank.kind == "yes_no":
        return cleaned == YES
    return float(cleaned) if isinstance(cleaned, Decimal) else cleaned


def as_typed(name: str, blank: Blank, written: Any) -> Mapping[str, list[str]]:
    """What someone would have typed to give this answer."""
    box, unit, has_none = boxes_of(name)
    if written in (None, NONE) and NONE not in blank.choices:
        return {has_none: ["on"]}
    if isinstance(written, bool):
        return {box: [YES if written else NO]}
    if isinstance(written, list):
        return {box: list(map(str, written))}
    if isinstance(written, date):
        return {box: [written.isoformat()]}
    if isinstance(written, str) or blank.choices:
        return {box: [str(written)]}
    return {box: [words.number(Decimal(str(written)))], unit: ["sqft"]}


def in_words(blank: Blank, answer: Any) -> str:
    if answer is None:
        return HAS_NONE
    if isinstance(answer, bool):
        return "Yes" if answer else "No"
    if isinstance(answer, list):
        return "; ".join(blank.choices[option] for option in answer)
    if isinstance(answer, date):
        return words.day(answer)
    if isinstance(answer, str):
        return blank.choices.get(answer, answer)
    if blank.unit == SQUARE_FEET:
        return words.area(answer)
    return words.money(answer) if blank.unit == "dollars" else words.measure(Decimal(answer), blank.unit)
