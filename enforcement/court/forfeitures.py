"""The range of forfeitures that a court could impose. It is worked out from the dates each time, and never stored."""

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
    """What one party could owe: an offense for each day, and the `earlier` citations that raise the range."""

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
        """How many of the days fall in the higher range for a repeat offense."""
        return sum(bool(offense.after) for offense in self.offenses)


def _names(party: Party) -> set[str]:
    return {f"#{party.same_as_id or party.pk}", name_key(party.name), name_key(party.firm)} - {""}


def _judgments_against(party: Party) -> list[Citation]:
    """Each project has its own row for a party, so these are matched by name or by a merge, for staff to check."""
    names = _names(party)
    adjudged = Citation.objects.filter(state=State.ADJUDGED).select_related("party")
    return [citation for citation in adjudged if _names(citation.party) & names]


def exposure_of(
    violation: Violation, party: Party | None, first: date | None = None, last: date | None = None
) -> Exposure:
    """What a court could impose on a party (`enforcement.forfeiture`), by default for all of the violation's days."""
    rule = violation.powers.forfeiture
    assert rule
    earlier = []
    if party and rule.repeat:
        earlier = _judgments_against(party)

    adjudged_days = []
    for citation in earlier:
        adjudged_days.append(citation.last_day)
        # Within this violation, a citation raises the range only for the days after its last.
        if citation.violation_id != violation.pk:
            adjudged_days.append(citation.first_day)

    offenses = rule.offenses(first or violation.first_day, last or violation.last_day, adjudged_days)
    days_relied_on = {offense.after for offense in offenses}
    relied_on = [citation for citation in earlier if {citation.first_day, citation.last_day} & days_relied_on]
    return Exposure(party, offenses, relied_on)


def exposures(violation: Violation) -> list[Exposure]:
    """The range for each responsible party, or a single range if nobody has been named yet."""
    if not violation.powers.forfeiture or violation.state == "dismissed":
        return []
    if not violation.responsible:
        return [exposure_of(violation, None)]
    return [exposure_of(violation, party) for party in violation.responsible]
