"""Fields for text: a line, a phone number, a paragraph, an address and a list."""

import re
import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from ui.fields.common import with_defaults

US_PHONE = re.compile(r"(?:\+?1[ .-]?)?\(?([2-9]\d\d)\)?[ .-]?(\d{3})[ .-]?(\d{4})", re.ASCII)
# A number or a bullet at the start of a line.
ITEM_NUMBER = re.compile(r"^(\(?\d{1,2}[.)]|[-*•])\s+")


class Line(forms.CharField):
    """One line of text."""

    default_error_messages = {"required": "Enter an answer."}

    def __init__(self, *, max_length: int = 200, autocomplete: str = "off", **options: Any) -> None:
        super().__init__(max_length=max_length, **options)
        self.widget.attrs["autocomplete"] = autocomplete

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


def without_odd_spaces(pasted: str) -> str:
    """Text copied from a web page, with its no-break spaces made plain and its invisible marks taken out."""
    visible = "".join(character for character in pasted if unicodedata.category(character) != "Cf")
    return re.sub(r"\s", " ", visible)


class Secret(forms.CharField):
    """A password or key for an outside service. It is never shown again, so it may be left empty."""

    def __init__(self, **options: Any) -> None:
        widget = forms.PasswordInput({"autocomplete": "new-password"})
        super().__init__(widget=widget, max_length=500, required=False, **options)

    def to_python(self, value: Any) -> str:
        return super().to_python(without_odd_spaces(value or "")) or ""


class Phone(Line):
    """Ten digits are written one way. Anything else, such as a number with an extension, is kept as typed."""

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        match = US_PHONE.fullmatch(text)
        if not match:
            return text
        area_code, exchange, line = match.groups()
        return f"({area_code}) {exchange}-{line}"


def phone(**options: Any) -> Phone:
    field = Phone(**with_defaults(options, label="Phone", max_length=40))
    field.widget.attrs["inputmode"] = "tel"
    return field


class Text(forms.CharField):
    """Several lines of text."""

    default_error_messages = Line.default_error_messages

    def __init__(self, *, rows: int = 3, max_length: int = 20_000, **options: Any) -> None:
        super().__init__(max_length=max_length, widget=forms.Textarea({"rows": rows}), **options)

    def to_python(self, value: Any) -> str:
        return "\n".join((super().to_python(value) or "").splitlines())


class Reason(Text):
    def __init__(self, **options: Any) -> None:
        hint = "This reason goes in the project's history, which the applicant can read."
        super().__init__(**with_defaults(options, label="Reason", max_length=2000, help_text=hint))


class Address(Text):
    """A mailing address that fits an envelope's window, under a name and a firm."""

    LINES = 3
    WIDTH = 60

    def __init__(self, **options: Any) -> None:
        hint = "Street or PO box, then city, state and ZIP code on the next line."
        super().__init__(**with_defaults(options, help_text=hint))

    def clean(self, value: Any) -> str:
        lines = _filled_lines(super().clean(value))
        if len(lines) > self.LINES or any(len(line) > self.WIDTH for line in lines):
            raise ValidationError(f"To fit an envelope, use up to {self.LINES} lines of {self.WIDTH} characters.")
        return "\n".join(lines)


class Items(Text):
    """A list, one item to a line. Numbers and bullets that were typed in front are dropped."""

    def __init__(self, **options: Any) -> None:
        hint = "Put each item on its own line. They will be numbered in the letter."
        super().__init__(**with_defaults(options, rows=8, help_text=hint))

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return "\n".join(value)
        return value

    def clean(self, value: Any) -> list[str]:
        lines = _filled_lines(super().clean(value))
        return [ITEM_NUMBER.sub("", line) for line in lines]


def _filled_lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
