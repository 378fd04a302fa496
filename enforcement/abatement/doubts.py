"""What to ask before the village's work is authorized, a cost of it is entered, or it is billed."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from django.db.models import Max

from enforcement.abatement.models import Abatement, Cost, State
from enforcement.violations.models import Violation
from ordinances import words
from records.search.words import words_in

# These only decide when to ask. They are no part of any ordinance.
ORDINARY_COST = Decimal(2500)
TIMES_THE_USUAL = 10
PENALTIES = {"forfeiture", "forfeitures", "citation", "penalty"}


def about_work(violation: Violation) -> Iterator[str]:
    if violation.questioned_on:
        yield "The board reversed a notice or order in this violation, and nobody has said that the violation stands."
    for other in violation.abatements.filter(state=State.AUTHORIZED).order_by("id"):
        yield f"Work was already authorized on {words.day(other.authorized_on)}, and is not yet billed: {other.work}"


def about_cost(abatement: Abatement, day: date, what: str, amount: Decimal) -> Iterator[str]:
    for cost in abatement.account:
        if (cost.day, cost.amount) == (day, amount):
            yield f"“{cost}” is already entered for {words.day(day)}, also at {words.money(amount)}."
    largest = Cost.objects.filter(struck=False).aggregate(most=Max("amount"))["most"]
    if largest and amount > max(largest * TIMES_THE_USUAL, ORDINARY_COST):
        yield f"{words.money(amount)} is far more than the largest cost on record, {words.money(largest)}."
    elif not largest and amount > ORDINARY_COST * TIMES_THE_USUAL:
        yield f"{words.money(amount)} is a large amount for one cost. Check where the decimal point is."
    if PENALTIES & set(words_in(what)):
        yield "This looks like a forfeiture. Only a court imposes one, and the village never bills it."


def about_bill(abatement: Abatement, completed_on: date, due_on: date, interest_from: date | None) -> Iterator[str]:
    if completed_on < abatement.authorized_on and abatement.power.needs != ("permit",):
        yield f"The work would have been finished before it was authorized, on {words.day(abatement.authorized_on)}."
    if interest_from and interest_from < due_on:
        yield f"Interest would start on {words.day(interest_from)}, before the bill is due."
