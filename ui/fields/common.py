"""What the kinds of field share."""

from datetime import date
from decimal import Decimal
from typing import Any

from ordinances import words

DATE_FORMAT = "%m/%d/%Y"


def with_defaults(options: dict[str, Any], **defaults: Any) -> dict[str, Any]:
    """A field's options, with these defaults for any that the caller left out."""
    return defaults | options


def as_typed(value: Decimal | date | str) -> str:
    """A value as a person would type it into its field."""
    if isinstance(value, date):
        return value.strftime(DATE_FORMAT)
    if isinstance(value, Decimal):
        return words.number(value)
    return value
