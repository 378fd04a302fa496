"""Nothing recomputed is stored: it is quick enough to work out whenever it is shown."""

from collections.abc import Iterable, Mapping
from typing import Any

from ordinances.known import Known
from ordinances.permit_rules import PermitRules
from permits.calculations.peaks import Peaks
from permits.calculations.soil import Soil
from permits.plans.evaluation import Line
from records.village.models import Village


def recomputed(rules: PermitRules, given: Mapping[str, Any], known: Known, lines: Iterable[Line]) -> list[Peaks | Soil]:
    found: list[Peaks | Soil] = []
    if rules.hydrology and given.get("areas"):
        found.append(Peaks(Village.objects.get(), rules.hydrology, given, known.values))
    if rules.soil_loss and given.get("phases"):
        limits = (line.check.required for line in lines if line.check.standard.proposed == "soil_loss_tons")
        found.append(Soil(rules.soil_loss, given, known.values, next(limits, None)))
    return found
