"""The range of forfeitures that a court could impose. It is worked out from the dates each time, and never stored."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from enforcement.court.models import Citation, State
from enforcement.violations.models import FOUNDED, Violation
from ordinances.enforcement import Offense, exposure
from records.projects.models import Party
from records.search.matching import identity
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


def judgments() -> list[Citation]:
    """Every offense that a court has found. One in a violation that the village has dismissed is no offense."""
    adjudged = Citation.objects.filter(state=State.ADJUDGED, violation__state__in=FOUNDED)
    return list(adjudged.select_related("party", "violation").order_by("id"))


def counts_as(party: Party, other: Party) -> bool:
    """Each project has its own row for a party, so two are taken for one by a merge, or by the very same name."""
    if identity(party) == identity(other):
        return True
    names = {name_key(party.name), name_key(party.firm)} - {""}
    return bool(names & {name_key(other.name), name_key(other.firm)})


def _judgments_against(violation: Violation, party: Party) -> list[Citation]:
    alike = [citation for citation in judgments() if counts_as(party, citation.party)]
    if not alike:
        return []
    strangers = {identity(other) for other in violation.told_apart.all()} - {identity(party)}
    return [citation for citation in alike if identity(citation.party) not in strangers]


def _turn(citation: Citation) -> tuple[date, int, date, int]:
    """Sorts judgments in the order in which they were given."""
    assert citation.decided_on
    return citation.decided_on, citation.judgment_serial, citation.first_day, citation.pk


def _standing_before(day: date, violation: Violation, judged: list[Citation]) -> list[Citation]:
    """The judgments that can raise this day. Once the day has itself been judged, no later judgment can."""
    for own in judged:
        if own.violation_id == violation.pk and own.first_day <= day <= own.last_day:
            return [citation for citation in judged if _turn(citation) < _turn(own)]
    return judged


def _days_of(citation: Citation, violation: Violation) -> list[date]:
    """Within its own violation, a citation raises the range only for the days after its last."""
    if citation.violation_id == violation.pk:
        return [citation.last_day]
    return [citation.first_day, citation.last_day]


def exposure_of(
    violation: Violation,
    party: Party | None,
    first: date | None = None,
    last: date | None = None,
    as_of: date | None = None,
) -> Exposure:
    """What a court could impose on a party (`enforcement.forfeiture`), by default for all of the violation's days.

    With `as_of`, only the judgments that had been given by that day count.
    """
    rule = violation.powers.forfeiture
    assert rule
    judged = []
    if party and rule.repeat:
        judged = _judgments_against(violation, party)
    if as_of:
        judged = [citation for citation in judged if citation.decided_on and citation.decided_on <= as_of]

    offenses = []
    relied_on: dict[Citation, None] = {}
    day = first or violation.first_day
    while day <= (last or violation.last_day):
        adjudged_days = {}
        for citation in _standing_before(day, violation, judged):
            adjudged_days.update(dict.fromkeys(_days_of(citation, violation), citation))
        [offense] = rule.offenses(day, day, adjudged_days)
        offenses.append(offense)
        if offense.after:
            relied_on[adjudged_days[offense.after]] = None
        day += timedelta(1)
    return Exposure(party, offenses, list(relied_on))


def exposures(violation: Violation) -> list[Exposure]:
    """The range for each responsible party, or a single range if nobody has been named yet."""
    if not violation.powers.forfeiture or violation.state == "dismissed":
        return []
    if not violation.responsible:
        return [exposure_of(violation, None)]
    return [exposure_of(violation, party) for party in violation.responsible]
