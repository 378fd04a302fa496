"""The part of a pack that gives the village's powers against a violation. A power that it leaves out is not offered."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Annotated, Literal, Self

from dateutil.relativedelta import relativedelta
from pydantic import Field, PositiveInt, model_validator

from ordinances.conditions import Figure
from ordinances.model import Cited, Key, Strict, Text

Manner = Literal["personal", "certified_mail", "posting", "fax"]
Precondition = Literal["permit", "posted_order", "notice_of_intent", "notice_overdue", "cure_over", "upkeep_overdue"]
Collection = Literal["special_charge", "special_assessment"]
CourtPower = Literal["cease_and_desist", "injunction", "warrant"]


class ViolationNotice(Cited):
    """`further` is what the notice must say may follow."""

    certified_mail: bool = False
    further: Annotated[tuple[Text, ...], Field(min_length=1)]


class Notification(Cited):
    """The notice that follows the posting of an order. It starts a time to correct for each manner of service."""

    cure: dict[Manner, str]

    @model_validator(mode="after")
    def _every_manner(self) -> Self:
        if len(self.cure) < 4:
            raise ValueError("cure needs a clock for each of personal, certified_mail, posting and fax")
        return self


class StopWork(Cited):
    grounds: Annotated[dict[Key, Text], Field(min_length=1)]
    scope: Text
    ends: Text
    ends_when_corrected: bool = False
    # Each of these holds the section that requires it, and is left out where the ordinance does not.
    attempt_first: Text | None = None
    removal_forbidden: Text | None = None
    notice_of_intent: Text | None = None
    notification: Notification | None = None


class Abatement(Cited):
    """One power to do work at a party's cost. With no `collected_as`, the cost has no stated way onto the tax roll."""

    label: Text
    needs: tuple[Precondition, ...]
    finding: Text | None = None
    finding_without_permit: Text | None = None
    interest: bool = False
    legal_costs: bool = False
    guarantee_first: bool = False
    collected_as: Collection | None = None
    basis: Text
    in_year_of_work: bool = False


class Range(Strict):
    """The least and the most that a court can impose for one offense, in dollars."""

    least: Figure
    most: Figure


class Repeat(Range):
    """The higher range, for an offense within this many months of an earlier one."""

    months: PositiveInt


@dataclass(frozen=True)
class Offense:
    """One day of violation. `after` is the date of the earlier offense that makes it a repeat, if there is one."""

    day: date
    range: Range
    after: date | None


class Forfeiture(Range, Cited):
    costs: bool = False
    repeat: Repeat | None = None

    def offenses(self, first: date, last: date, adjudged: Iterable[date] = ()) -> list[Offense]:
        """One offense for each day from `first` to `last`.

        The higher range applies only after an offense that a court has adjudged, counted from that offense's date.
        """
        adjudged_days = list(adjudged)
        offenses = []
        for offset in range((last - first).days + 1):
            day = first + timedelta(offset)
            previous = max((earlier for earlier in adjudged_days if earlier < day), default=None)
            if self.repeat and previous and day <= previous + relativedelta(months=self.repeat.months):
                offenses.append(Offense(day, self.repeat, previous))
            else:
                offenses.append(Offense(day, self, None))
        return offenses


def exposure(offenses: list[Offense]) -> tuple[Decimal, Decimal]:
    """The least and the most that a court could impose for all of these offenses together."""
    least = most = Decimal(0)
    for offense in offenses:
        least += offense.range.least
        most += offense.range.most
    return least, most


class Enforcement(Cited):
    # The sections that are most often broken, to choose from.
    sections: dict[Text, Text] = {}
    notice: ViolationNotice | None = None
    stop_work: StopWork | None = None
    suspension: Text | None = None
    revocation: Text | None = None
    referral: Text | None = None
    court: dict[CourtPower, Text] = {}
    abatement: dict[Key, Abatement] = {}
    forfeiture: Forfeiture | None = None

    @model_validator(mode="after")
    def _preconditions_can_be_met(self) -> Self:
        order = self.stop_work
        possible = {
            "posted_order": order,
            "notice_of_intent": order and order.notice_of_intent,
            "notice_overdue": self.notice,
            "cure_over": order and order.notification,
        }
        for power in self.abatement.values():
            for need in power.needs:
                if need in possible and not possible[need]:
                    raise ValueError(f"work needs {need}, which nothing here provides for")
        return self
