"""What a court could impose. It is worked out from the dates whenever it is shown, and never stored."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from enforcement.court.models import Citation, State
from enforcement.violations.models import Violation
from ordinances.enforcement import Offense, exposure
from records.projects.models import Party
from records.search.words import name_key


@dataclass(frozen=True)
class Exposure:
    party: Party | None
    offenses: list[Offense]
    earlier: list[Citation]

    @property
    def least(self) -> Decimal:
        return exposure(self.offenses)[0]

    @property
    def most(self) -> Decimal:
        return exposure(self.offenses)[1]

    @property
    def higher_days(self) -> int:
        return sum(bool(one.after) for one in self.offenses)


def _names(party: Party) -> set[str]:
    return {f"#{party.same_as_id or party.pk}", name_key(party.name), name_key(party.firm)} - {""}


def exposure_of(
    violation: Violation, party: Party | None, first: date | None = None, last: date | None = None
) -> Exposure:
    """Each project has its own row for a party, so earlier offenses match by name or merge, for staff to check."""
    rule = violation.powers.forfeiture
    assert rule
    adjudged = Citation.objects.filter(state=State.ADJUDGED).select_related("party")
    earlier = [one for one in adjudged if _names(one.party) & _names(party)] if party and rule.repeat else []
    # Within this violation, a citation raises only the days after it.
    days = [one.last_day for one in earlier] + [one.first_day for one in earlier if one.violation_id != violation.pk]
    offenses = rule.offenses(first or violation.first_day, last or violation.last_day, days)
    used = {offense.after for offense in offenses}
    return Exposure(party, offenses, [one for one in earlier if {one.first_day, one.last_day} & used])


def exposures(violation: Violation) -> list[Exposure]:
    if not violation.powers.forfeiture or violation.state == "dismissed":
        return []
    parties: list[Party | None] = [*violation.responsible] or [None]
    return [exposure_of(violation, party) for party in parties]
