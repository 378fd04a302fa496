"""Answers to questions asked in JSON, from the same code that the pages use."""

from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from engineering.network.fields import BadSite
from engineering.reference import OutOfRange
from ordinances.calculate import deadline, forfeiture, hydrology, network, site
from ordinances.calculate.finding import Finder, in_force
from ordinances.facts import BadFact

# Each takes the question, and a way to find the version of an ordinance that is in force on a day.
KINDS: dict[str, Callable[[object, Finder], dict[str, Any]]] = {
    "deadline": deadline.answer,
    "forfeiture": forfeiture.answer,
    "runoff": hydrology.runoff,
    "pond": hydrology.pond,
    "site": network.answer,
    "soil_loss": hydrology.soil,
    "screening": site.screening,
    "standards": site.standards,
}


def answer(kind: str, question: object, find: Finder = in_force) -> dict[str, Any]:
    """The answer, or an error that names the innermost key at fault."""
    try:
        return KINDS[kind](question, find)
    except ValidationError as error:
        fault = error.errors()[0]
        field = _innermost_key(fault["loc"])
        message = fault["msg"].removeprefix("Value error, ")
    except BadSite as error:
        return {"error": {"field": error.field, "node": error.node, "message": error.message}}
    except (BadFact, OutOfRange) as error:
        field, message = error.field, error.message
    return {"error": {"field": field, "message": message}}


def _innermost_key(location: tuple[int | str, ...]) -> str:
    for step in reversed(location):
        if isinstance(step, str):  # A number is a position in a list.
            return step
    return "question"
