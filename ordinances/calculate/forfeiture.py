"""What is the least and the most that a court could impose for these days?"""

from datetime import date
from decimal import Decimal
from typing import Annotated, Any

from pydantic import Field

from ordinances import words
from ordinances.calculate.finding import Finder
from ordinances.enforcement import exposure
from ordinances.facts import BadFact
from ordinances.model import Strict

Day = Annotated[date, Field(ge=date(1900, 1, 1), le=date(2200, 12, 31))]


class Question(Strict):
    """With no `permit`, the first whose rules have a forfeiture."""

    ordinance: str
    first_day: Day
    last_day: Day
    earlier_offenses: Annotated[list[Day], Field(max_length=100)] = []
    permit: str | None = None


def answer(asked: object, find: Finder) -> dict[str, Any]:
    question = Question.model_validate(asked)
    if question.last_day < question.first_day:
        raise BadFact("last_day", "It is before first_day.")
    permits = find(question.ordinance, question.first_day, "first_day").permits
    rules = [
        one.enforcement.forfeiture for key, one in permits.items() if one.enforcement and question.permit in (key, None)
    ]
    rule = next(filter(None, rules), None)
    if rule is None:
        raise BadFact("permit" if question.permit else "ordinance", "There is no forfeiture for it.")
    offenses = rule.offenses(question.first_day, question.last_day, question.earlier_offenses)
    least, most = exposure(offenses)
    higher = sum(bool(one.after) for one in offenses)
    return {
        "days": len(offenses),
        "min": _number(least),
        "max": _number(most),
        "citations": [rule.cite],
        "why": f"Each day is an offense: {words.counted(len(offenses), 'day')}"
        + f", {higher} of them in the higher range" * bool(higher)
        + ". Only a court imposes a forfeiture.",
    }


def _number(amount: Decimal) -> float:
    return int(amount) if amount == int(amount) else float(amount)
