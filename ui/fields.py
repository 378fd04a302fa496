"""Fields that take dates, amounts and lists as people type them, and say what is wrong in plain words."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone

from ordinances import words
from ordinances.wisconsin import TIME_ZONE

NUMBER = re.compile(r"-?(\d{1,3}(,\d{3})+|\d*)(\.\d*)?", re.ASCII)
TIME = re.compile(r"(\d{1,2}?)(?::?(\d\d))? ?(?:([ap])m?)?", re.ASCII)
FRACTION = re.compile(r"(?:(\d{1,6})[ -])?(\d{1,2}) ?/ ?([1-9]\d?)", re.ASCII)
SIDES = re.compile(r"([\d.,]{1,9}) ?(?:'|ft|feet)? ?(?:x|\u00d7|by) ?([\d.,]{1,9}) ?(?:'|ft|feet)?", re.ASCII)
SCALE = re.compile(r"""1 ?(?:["”″]|''|in\.?|inch)? ?= ?([\d.,]+) ?(?:['\u2019\u2032]|ft\.?|feet)?""", re.ASCII)
US_PHONE = re.compile(r"(?:\+?1[ .-]?)?\(?([2-9]\d\d)\)?[ .-]?(\d{3})[ .-]?(\d{4})", re.ASCII)
ITEM_NUMBER = re.compile(r"^(\(?\d{1,2}[.)]|[-*•])\s+")


def with_defaults(options: dict[str, Any], **defaults: Any) -> dict[str, Any]:
    return defaults | options


class Line(forms.CharField):
    """One line of text."""

    default_error_messages = {"required": "Enter an answer."}

    def __init__(self, *, max_length: int = 200, autocomplete: str = "off", **options: Any) -> None:
        super().__init__(max_length=max_length, **options)
        self.widget.attrs["autocomplete"] = autocomplete

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class Phone(Line):
    """Ten digits are written one way. Anything else, such as a number with an extension, is kept as typed."""

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        return "({}) {}-{}".format(*found.groups()) if (found := US_PHONE.fullmatch(text)) else text


class Text(forms.CharField):
    default_error_messages = Line.default_error_messages

    def __init__(self, *, rows: int = 3, max_length: int = 20_000, **options: Any) -> None:
        super().__init__(max_length=max_length, widget=forms.Textarea({"rows": rows}), **options)

    def to_python(self, value: Any) -> str:
        return "\n".join((super().to_python(value) or "").splitlines())


class Reason(Text):
    def __init__(self, **options: Any) -> None:
        hint = "It goes in the project's history, which the applicant can read."
        super().__init__(**with_defaults(options, label="Reason", max_length=2000, help_text=hint))


class Address(Text):
    """A mailing address that fits an envelope's window, under a name and a firm."""

    LINES, WIDTH = 3, 60

    def __init__(self, **options: Any) -> None:
        super().__init__(
            **with_defaults(options, help_text="Street or box, then city, state and ZIP code on the next line.")
        )

    def clean(self, value: Any) -> str:
        lines = [line.strip() for line in super().clean(value).splitlines() if line.strip()]
        if len(lines) > self.LINES or any(len(line) > self.WIDTH for line in lines):
            raise ValidationError(f"To fit an envelope, use up to {self.LINES} lines of {self.WIDTH} characters.")
        return "\n".join(lines)


class Items(Text):
    """A list, one item to a line. Numbers and bullets that were typed in front are dropped."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**with_defaults(options, rows=8, help_text="One to a line. The letter numbers them."))

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[str]:
        return [ITEM_NUMBER.sub("", line.strip()) for line in super().clean(value).splitlines() if line.strip()]


class Day(forms.DateField):
    """Typed as text: a browser's date box sends nothing at all for an impossible date."""

    default_error_messages = {"required": "Enter a date."}
    FORMATS = (
        "%m/%d/%Y",
        "%m/%d/%y",
        "%Y-%m-%d",
        "%m-%d-%Y",
        "%m-%d-%y",
        "%B %d, %Y",
        "%b %d, %Y",
        "%B %d %Y",
        "%b %d %Y",
    )

    def __init__(self, *, past: bool = False, help_text: str = "", **options: Any) -> None:
        widget = forms.DateInput({"class": "short", "autocomplete": "off"}, format=self.FORMATS[0])
        hint = f"{help_text} Month/day/year.".strip()
        super().__init__(input_formats=self.FORMATS, widget=widget, help_text=hint, **options)
        self.past = past

    def to_python(self, value: Any) -> date | None:
        try:
            day = super().to_python(value)
        except ValidationError:
            raise ValidationError(f"“{value}” is not a real date. Enter month/day/year, such as 3/27/2027.") from None
        if day and not 1950 <= day.year <= 2100:
            raise ValidationError(f"Check the year: {day.year} cannot be right.")
        if day and self.past and day > timezone.localdate():
            raise ValidationError("This date cannot be in the future.")
        return day


class TimeOfDay(forms.Field):
    def to_python(self, value: Any) -> time | None:
        text = str(value or "").strip()
        if not text:
            return None
        found = TIME.fullmatch(text.lower().replace(".", ""))
        hour, minute, half = (int(found[1]), int(found[2] or 0), found[3]) if found else (99, 0, None)
        if minute > 59 or not (1 <= hour <= 12 if half else hour < 24):
            raise ValidationError(f"“{text}” is not a time of day. Enter one such as 2:30 pm.")
        if not half and 1 <= hour <= 12 and not text.startswith("0"):
            raise ValidationError(f"Say whether “{text}” is am or pm.")
        return time(hour % 12 + 12 * (half == "p") if half else hour, minute)


class MomentWidget(forms.MultiWidget):
    template_name = "ui/pair.html"
    use_fieldset = False

    def decompress(self, value: Any) -> list[Any]:
        return [value.astimezone(TIME_ZONE).date(), words.time_of_day(value)] if value else [None, None]

    def id_for_label(self, id_: str) -> str:
        return f"{id_}_0"


class Moment(forms.MultiValueField):
    """A day and a time of day in the village."""

    default_error_messages = {"required": "Enter a date and a time.", "incomplete": "Enter a date and a time."}

    def __init__(self, *, past: bool = False, help_text: str = "", **options: Any) -> None:
        day, hour = Day(error_messages=self.default_error_messages), TimeOfDay()
        hour.widget.attrs = {"class": "short", "aria-label": "Time of day", "autocomplete": "off"}
        hint = f"{help_text} Month/day/year, and a time such as 2:30 pm.".strip()
        widget = MomentWidget({"": day.widget, "time": hour.widget})
        super().__init__([day, hour], widget=widget, help_text=hint, **options)
        self.past = past

    def compress(self, data_list: list[Any]) -> datetime | None:
        if not data_list:
            return None
        if None in data_list:
            raise ValidationError(self.error_messages["incomplete"])
        moment = datetime.combine(data_list[0], data_list[1], TIME_ZONE)
        if self.past and moment > timezone.now():
            raise ValidationError("This cannot be in the future.")
        return moment


class Days(Text):
    """Dates, one to a line."""

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(as_typed, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[date]:
        lines = re.split(r"\n|;|,(?=\s*\d+[/-])", super().clean(value))
        return sorted({Day().clean(line) for line in lines if line.strip()})

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)


class Number(forms.DecimalField):
    """Commas count only as thousands, so “1,5” is refused, never read as 15."""

    default_error_messages = {"required": "Enter a figure.", "max_value": "This cannot be more than %(limit_value)s."}

    example = "1,250 or 0.5"

    def __init__(self, *, more_than_zero: bool = False, **options: Any) -> None:
        self.more_than_zero = more_than_zero
        widget = forms.TextInput({"class": "short", "inputmode": "decimal", "autocomplete": "off"})
        super().__init__(**with_defaults(options, widget=widget, max_digits=12, decimal_places=4))

    def to_python(self, value: Any) -> Any:
        text = "" if value is None else str(value).strip()
        if text and not (NUMBER.fullmatch(text) and any(character.isdigit() for character in text)):
            raise ValidationError(f"“{value}” is not a number. Enter digits, such as {self.example}.")
        number = super().to_python(text.replace(",", ""))
        if number is not None and number < 0:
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
        super().__init__(max_digits=11, decimal_places=2, error_messages=messages, **options)

    def to_python(self, value: Any) -> Any:
        return super().to_python(value.strip().removeprefix("$") if isinstance(value, str) else value)


class Scale(Number):
    """Feet to the inch, which a drawing gives as 1"=40'."""

    example = "40 for 1\"=40'"

    def to_python(self, value: Any) -> Any:
        found = SCALE.fullmatch(str(value).strip().lower())
        return super().to_python(found[1] if found else value)


class Extent(Number):
    """The figure of an area."""

    example = "1,250, or 1/2, or 12 x 16 for the sides in feet"

    def to_python(self, value: Any) -> Any:
        text = " ".join(str(value).lower().split())
        if found := FRACTION.fullmatch(text):
            value = round(int(found[1] or 0) + Decimal(found[2]) / int(found[3]), 4)
        elif found := SIDES.fullmatch(text):
            value = round(super().to_python(found[1]) * super().to_python(found[2]), 2)
        return super().to_python(f"{value.normalize():f}" if found else value)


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
        amount = Extent(required=False, more_than_zero=more_than_zero, max_digits=11)
        unit = forms.ChoiceField(choices=[("sqft", "square feet"), ("acres", "acres")], required=False)
        unit.widget.attrs["aria-label"] = "Unit"
        widget = AreaWidget({"": amount.widget, "unit": unit.widget})
        super().__init__([amount, unit], widget=widget, require_all_fields=False, **options)

    def clean(self, value: Any) -> Any:
        typed, unit = (" ".join(str(part).lower().split()) for part in value or ("", ""))
        if unit == "acres" and SIDES.fullmatch(typed):
            raise ValidationError(f"“{typed}” gives the sides in feet. Choose square feet.")
        if unit != "acres" and FRACTION.fullmatch(typed):
            raise ValidationError(f"If you mean {typed} of an acre, choose acres. Otherwise enter whole square feet.")
        return super().clean(value)

    def compress(self, data_list: list[Any]) -> Decimal | None:
        amount, unit = data_list or (None, None)
        if amount is None and self.required:
            raise ValidationError(self.error_messages["required"], code="required")
        return None if amount is None else Decimal(amount) * (words.SQFT_PER_ACRE if unit == "acres" else 1)


class Count(forms.IntegerField):
    widget = forms.TextInput({"class": "short", "inputmode": "numeric", "autocomplete": "off"})
    default_error_messages = {"required": "Enter a whole number."}


class Radios(forms.ChoiceField):
    widget = forms.RadioSelect
    default_error_messages = {"required": "Choose one."}


class Checkboxes(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple
    default_error_messages = {"required": "Choose at least one."}


def labelled(members: Iterable[Any]) -> list[tuple[str, str]]:
    """Choices from an enumeration whose labels are written for the middle of a sentence."""
    return [(member.value, member.label[0].upper() + member.label[1:]) for member in members]


def as_typed(value: Decimal | date | str) -> str:
    """A value as a person would type it into its field."""
    if isinstance(value, date):
        return value.strftime(Day.FORMATS[0])
    return words.number(value) if isinstance(value, Decimal) else value


def phone(**options: Any) -> Phone:
    field = Phone(**with_defaults(options, label="Phone", max_length=40))
    field.widget.attrs["inputmode"] = "tel"
    return field


def received_on(**options: Any) -> Day:
    """For something that staff enter from paper."""
    label, hint = "When did the village receive it?", "The true day, even if that is not today."
    return Day(**with_defaults(options, label=label, help_text=hint, past=True, initial=timezone.localdate))
