"""Kinds of event. A row stores a code and data, and is put into words only when it is shown."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from string import Formatter
from typing import Any

from django.db import models

from ordinances import words


class Audience(models.TextChoices):
    PUBLIC = "public"
    PARTIES = "parties"
    STAFF = "staff"


KINDS: dict[str, "EventKind"] = {}
SPELLINGS: dict[str, Callable[[Any], str]] = {
    "day": lambda value: words.weekday(date.fromisoformat(value)),
    "money": lambda value: words.money(Decimal(value)),
    "list": words.listed,
}


class _Speller(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return SPELLINGS.get(format_spec, str)(value)


@dataclass(frozen=True)
class EventKind:
    """`wording` names the row's data in braces, as `{due:day}`. A quiet event makes nobody's open form stale."""

    code: str
    wording: str
    audience: Audience = Audience.PARTIES
    quiet: bool = False

    def __post_init__(self) -> None:
        if KINDS.setdefault(self.code, self) is not self:
            raise ValueError(f"Two kinds of event have the code {self.code!r}.")

    def spell(self, data: Mapping[str, Any]) -> str:
        return _Speller().vformat(self.wording, (), data)
