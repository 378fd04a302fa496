"""Answers to questions asked in JSON, from the same code that the pages use."""

from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from ordinances.calculate import deadline
from ordinances.calculate.errors import BadQuestion

KINDS: dict[str, Callable[[object], dict[str, Any]]] = {"deadline": deadline.answer}


def answer(kind: str, question: object) -> dict[str, Any]:
    """The answer, or an error that names the innermost key at fault."""
    try:
        return KINDS[kind](question)
    except ValidationError as error:
        fault = error.errors()[0]
        field = next((key for key in reversed(fault["loc"]) if isinstance(key, str)), "question")
        message = fault["msg"].removeprefix("Value error, ")
    except BadQuestion as error:
        field, message = error.field, error.message
    return {"error": {"field": field, "message": message}}
