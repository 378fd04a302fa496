"""Recomputes whatever a plan gives the inputs for. It is quick, so the results are never stored."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from engineering.accuracy import EDITION
from ordinances.known import Known
from ordinances.permit_rules import PermitRules
from permits.calculations.checked_study import CheckedStudy
from permits.calculations.peaks import Peaks
from permits.calculations.soil import Soil
from permits.calculations.study import Study
from permits.plans.evaluation import Line
from records.village.models import Village

Recomputed = CheckedStudy | Peaks | Soil


def recomputed(
    rules: PermitRules, given: Mapping[str, Any], known: Known, lines: Iterable[Line], edition: int = EDITION
) -> list[Recomputed]:
    results: list[Recomputed] = []
    if rules.hydrology and (study := Study.given_in(given)):
        results.append(CheckedStudy(Village.objects.get(), rules.hydrology, study, known.values))
    elif rules.hydrology and given.get("areas"):
        results.append(Peaks(Village.objects.get(), rules.hydrology, given, known.values, edition))
    if rules.soil_loss and given.get("phases"):
        results.append(Soil(rules.soil_loss, given, known.values, _soil_loss_limit(lines)))
    return results


def _soil_loss_limit(lines: Iterable[Line]) -> Decimal | None:
    for line in lines:
        if line.check.standard.proposed == "soil_loss_tons":
            return line.check.required
    return None
