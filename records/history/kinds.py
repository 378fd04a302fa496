"""Kinds of event. A row stores a code and data, and is put into words only when it is shown."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from string import Formatter
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from ordinances import words


class Audience(models.TextChoices):
    PUBLIC = "public"
    PARTIES = "parties"
    STAFF = "staff"


KINDS: dict[str, "EventKind"] = {}
SPELLINGS: dict[str, Callable[[Any], str]] = {
    "": str,
    "day": lambda value: words.weekday(date.fromisoformat(value)),
    "money": lambda value: words.money(Decimal(value)),
    "list": words.listed,
}
# Any event can have these. They are shown under its own words.
ITEMS, REASON = "items", "reason"


class BadEvent(Exception):
    """A fault in the program. History cannot be changed, so it is found before the row is written."""


class _Speller(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return SPELLINGS[format_spec](value)


@dataclass(frozen=True)
class EventKind:
    """`wording` names the row's data in braces, as `{due:day}`, and `also` names any data that is kept but not shown.

    A quiet event makes nobody's open form stale.
    """

    code: str
    wording: str
    audience: Audience = Audience.PARTIES
    quiet: bool = False
    also: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for _, _, spelling, _ in Formatter().parse(self.wording):
            if spelling and spelling not in SPELLINGS:
                raise ValueError(f"The event {self.code!r} asks for the spelling {spelling!r}, and there is none.")
        if KINDS.setdefault(self.code, self) is not self:
            raise ValueError(f"Two kinds of event have the code {self.code!r}.")

    @property
    def needs(self) -> set[str]:
        in_wording = {name for _, name, _, _ in Formatter().parse(self.wording) if name}
        return in_wording | set(self.also)

    def spell(self, data: Mapping[str, Any]) -> str:
        return _Speller().vformat(self.wording, (), data)

    def checked(self, data: Mapping[str, Any]) -> dict[str, Any]:
        """The data as it will be read back from the database. It raises `BadEvent` if that could not be shown."""
        missing = sorted(name for name in self.needs if data.get(name) is None)
        if missing:
            raise BadEvent(f"The event {self.code} lacks {words.listed(missing)}.")
        unknown = sorted(set(data) - self.needs - {ITEMS, REASON})
        if unknown:
            raise BadEvent(f"The event {self.code} has no use for {words.listed(unknown)}.")
        try:
            stored: dict[str, Any] = json.loads(json.dumps(data, cls=DjangoJSONEncoder, allow_nan=False))
            self.spell(stored)
        except (TypeError, ValueError, ArithmeticError) as error:
            raise BadEvent(f"The event {self.code} cannot be put into words: {error!r}") from error
        items = stored.get(ITEMS, [])
        if not (isinstance(items, list) and all(isinstance(item, str) for item in items)):
            raise BadEvent(f"The items of the event {self.code} must be a list of texts.")
        if not isinstance(stored.get(REASON) or "", str):
            raise BadEvent(f"The reason of the event {self.code} must be a text.")
        return stored
