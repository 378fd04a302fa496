"""What to ask before the record of a citation, judgment, payment or court order is saved."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from django.db.models import Value
from django.db.models.functions import Replace, Upper

from enforcement.court.models import LIVE, Citation, CourtOrder, State
from enforcement.court.repeat_offenders import unsettled
from enforcement.violations.models import FOUNDED, Violation
from ordinances import words
from records.projects.models import Party

SEPARATORS = " -./#"


def about_number(number: str, apart_from: Citation | None = None) -> Iterator[str]:
    """A citation's number is printed on its form, so two citations seldom share one."""
    stored: Upper | Replace = Upper("number")
    for separator in SEPARATORS:
        stored = Replace(stored, Value(separator))
        number = number.replace(separator, "")
    same = Citation.objects.alias(bare=stored).filter(bare=number.upper()).exclude(state=State.STRUCK)
    for other in same.select_related("violation__project").order_by("id"):
        if other != apart_from:
            yield f"{other} is already on record, in violation {other.violation} at {other.project}."


def about_days(violation: Violation, party: Party, first_day: date, last_day: date) -> Iterator[str]:
    if violation.questioned_on:
        yield "The board reversed a notice or order in this violation, and nobody has said that the violation stands."
    elsewhere = Citation.objects.filter(
        violation__project=violation.project_id,
        party=party,
        state__in=LIVE,
        first_day__lte=last_day,
        last_day__gte=first_day,
    )
    for other in elsewhere.exclude(violation=violation).order_by("id"):
        yield f"{other}, in violation {other.violation}, already cites {party} for {other.span} on this site."


def about_identity(violation: Violation, party: Party) -> Iterator[str]:
    for alike in unsettled(violation, party):
        yield f"{alike.question} Until you say so on the violation's page, that is not counted as an earlier offense."


def about_judgment(citation: Citation, amount: Decimal, costs: Decimal | None) -> Iterator[str]:
    if citation.violation.state not in FOUNDED:
        yield f"Violation {citation.violation} is dismissed, so this judgment will not count as an earlier offense."
    elif citation.has_stray_days:
        yield f"{citation} covers {citation.span}, and some of those days are outside the violation's dates."
    if costs and amount and costs > 5 * amount:
        yield f"The costs, {words.money(costs)}, are more than five times the forfeiture, {words.money(amount)}."
    yield from about_identity(citation.violation, citation.party)


def about_payment(citation: Citation, day: date, amount: Decimal) -> Iterator[str]:
    if citation.payments.filter(day=day, amount=amount, struck=False).exists():
        yield f"A payment of {words.money(amount)} on {words.day(day)} is already recorded on this citation."
    if citation.decided_on and day < citation.decided_on:
        yield f"The payment would be dated before the judgment, which was on {words.day(citation.decided_on)}."


def about_order(
    violation: Violation, kind: str, issued_on: date, apart_from: CourtOrder | None = None
) -> Iterator[str]:
    if issued_on < violation.first_day:
        yield f"The order would be dated before the violation's first day, {words.day(violation.first_day)}."
    for other in violation.court_orders.filter(kind=kind, issued_on=issued_on, struck=False):
        if other != apart_from:
            yield f"The court's {other.get_kind_display()} of {words.day(issued_on)} is already on record."
