"""Fields for numbers, money, map scales and areas."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from ordinances import numbers, units, words
from ui.fields.common import with_defaults

Range = tuple[float, float]
NUMBER = re.compile(f"-?{numbers.DIGITS.pattern}", re.ASCII)
# 1/2, or 1 1/2
FRACTION = re.compile(r"(?:(\d{1,6})[ -])?(\d{1,2}) ?/ ?([1-9]\d?)", re.ASCII)
# 12 x 16, or 10' by 20'
SIDES = re.compile(r"([\d.,]{1,9}) ?(?:'|ft|feet)? ?(?:x|\u00d7|by) ?([\d.,]{1,9}) ?(?:'|ft|feet)?", re.ASCII)
# 1"=40', with straight or curly marks
SCALE = re.compile(r"""1 ?(?:["”″]|''|in\.?|inch)? ?= ?([\d.,]+) ?(?:['\u2019\u2032]|ft\.?|feet)?""", re.ASCII)


def _unusual(number: Decimal, usual: Range | None) -> str:
    if usual is None:
        return ""
    least, most = usual
    if number < least:
        return f"{words.number(number)}, which is unusually small. Check the decimal point."
    if number > most:
        return f"{words.number(number)}, which is unusually large. Check the figure."
    return ""


def _read(typed: object, unit: str, example: str) -> Decimal | None:
    if typed is None or not str(typed).strip():
        return None
    try:
        return numbers.read(str(typed), unit)
    except numbers.NotANumber as error:
        raise ValidationError(f"{error} Enter digits, such as {example}.") from None
    except numbers.BadNumber as error:
        raise ValidationError(str(error)) from None


class Number(forms.DecimalField):
    """A number, as `ordinances.numbers` reads it. Its `unit` may be typed too, and any other is refused.

    One outside the `usual` range, other than zero, is asked about.
    """

    default_error_messages = {"required": "Enter a figure.", "max_value": "This cannot be more than %(limit_value)s."}

    example = "1,250 or 0.5"

    def __init__(
        self,
        *,
        more_than_zero: bool = False,
        unit: str = "",
        signed: bool = False,
        usual: Range | None = None,
        **options: Any,
    ) -> None:
        self.more_than_zero = more_than_zero
        self.unit = unit
        self.signed = signed
        self.usual = usual
        widget = forms.TextInput({"class": "short", "inputmode": "decimal", "autocomplete": "off"})
        super().__init__(**with_defaults(options, widget=widget, max_digits=12, decimal_places=4))

    def doubt(self, number: Decimal) -> str:
        return _unusual(number, self.usual)

    def to_python(self, value: Any) -> Any:
        number = _read(value, self.unit, self.example)
        if number is not None and number < 0 and not self.signed:
            raise ValidationError("This cannot be less than zero.")
        if number == 0 and self.more_than_zero:
            raise ValidationError("This must be more than zero.")
        return number


class Money(Number):
    def __init__(self, **options: Any) -> None:
        messages = {
            "max_decimal_places": "Enter dollars and cents, with at most two digits after the point.",
            "min_value": "Enter an amount of more than zero.",
        }
        super().__init__(unit=numbers.DOLLARS, max_digits=11, decimal_places=2, error_messages=messages, **options)


class Scale(Number):
    """Feet to the inch, which a drawing gives as 1"=40'."""

    example = "40 for 1\"=40'"

    def to_python(self, value: Any) -> Any:
        match = SCALE.fullmatch(str(value).strip().lower())
        if match:
            value = match[1]
        return super().to_python(value)


def _tidied(typed: object) -> str:
    return " ".join(str(typed).lower().split())


def area_and_unit(typed: Any, chosen: Any) -> tuple[Any, Any]:
    """A unit that is typed with the figure counts before the list beside it, which starts at square feet."""
    figure, written = units.split(_tidied(typed))
    if units.means(written, "acres"):
        return figure, "acres"
    if units.means(written, "square feet"):
        if chosen == "acres":
            raise ValidationError(f"“{typed}” is not in acres. Choose square feet.")
        return figure, "sqft"
    return typed, chosen


def gives_sides(typed: object) -> bool:
    """Whether an area was typed as two sides in feet, which leaves no doubt of its unit."""
    return bool(SIDES.fullmatch(_tidied(typed)))


class Extent(Number):
    """The size of an area, without its unit: a number, a fraction, or two sides to multiply."""

    example = "1,250, or 1/2, or 12 x 16 for the sides in feet"

    def to_python(self, value: Any) -> Any:
        text = _tidied(value)
        fraction = FRACTION.fullmatch(text)
        sides = SIDES.fullmatch(text)
        if fraction:
            whole, numerator, denominator = fraction.groups()
            size = round(int(whole or 0) + Decimal(numerator) / int(denominator), 4)
        elif sides:
            length, width = sides.groups()
            size = round(super().to_python(length) * super().to_python(width), 2)
        else:
            return super().to_python(value)
        return super().to_python(f"{size.normalize():f}")


class AreaWidget(forms.MultiWidget):
    template_name = "ui/pair.html"
    use_fieldset = False

    def decompress(self, value: Any) -> list[Any]:
        return [value, "sqft"]

    def id_for_label(self, id_: str) -> str:
        return f"{id_}_0"


class Area(forms.MultiValueField):
    """Typed in square feet or acres, and kept in square feet."""

    default_error_messages = {"required": "Enter an area."}

    def __init__(self, *, more_than_zero: bool = False, **options: Any) -> None:
        amount = Extent(unit="square feet or acres", required=False, more_than_zero=more_than_zero, max_digits=11)
        unit = forms.ChoiceField(choices=[("sqft", "square feet"), ("acres", "acres")], required=False)
        unit.widget.attrs["aria-label"] = "Unit"
        widget = AreaWidget({"": amount.widget, "unit": unit.widget})
        super().__init__([amount, unit], widget=widget, require_all_fields=False, **options)

    def clean(self, value: Any) -> Any:
        value = area_and_unit(*(value or ("", "")))
        typed, unit = map(_tidied, value)
        if unit == "acres" and SIDES.fullmatch(typed):
            raise ValidationError(f"“{typed}” gives the sides in feet. Choose square feet.")
        if unit != "acres" and FRACTION.fullmatch(typed):
            raise ValidationError(f"If you mean {typed} of an acre, choose acres. Otherwise enter whole square feet.")
        return super().clean(value)

    def compress(self, data_list: list[Any]) -> Decimal | None:
        amount, unit = data_list or (None, None)
        if amount is None and self.required:
            raise ValidationError(self.error_messages["required"], code="required")
        if amount is None:
            return None
        if unit == "acres":
            return Decimal(amount) * words.SQFT_PER_ACRE
        return Decimal(amount)


class Count(forms.IntegerField):
    widget = forms.TextInput({"class": "short", "inputmode": "numeric", "autocomplete": "off"})
    default_error_messages = {"required": "Enter a whole number."}

    def __init__(self, *, unit: str = "", usual: Range | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.unit = unit
        self.usual = usual

    def doubt(self, count: int) -> str:
        return _unusual(Decimal(count), self.usual)

    def to_python(self, value: Any) -> int | None:
        number = _read(value, self.unit or numbers.PLAIN, "30")
        if number is None:
            return None
        if number != int(number):
            raise ValidationError(self.error_messages["invalid"], code="invalid")
        return int(number)
