"""The soil loss recomputed, beside the plan's claim and the ordinance's limit."""

from collections.abc import Mapping
from decimal import Decimal
from functools import cached_property
from typing import Any

from engineering.soil_loss import Losses, Phase, Span, soil_loss
from ordinances import hydrology, words
from permits.calculations.drainage import fractions, reading
from ui import charts
from ui.fields import Day

ROUNDING_TONS = 0.1


def phases_of(given: Mapping[str, Any]) -> list[Phase]:
    phases = []
    for row in given["phases"]:
        figures = [float(row.get(key, 0)) for key in ("k", "slope", "length", "c", "efficiency")]
        with reading("phases", row["phase"]):
            phases.append(Phase(Day().clean(row["first_day"]), Day().clean(row["last_day"]), *figures))
    return phases


def losses_of(given: Mapping[str, Any]) -> Losses:
    phases = phases_of(given)
    with reading("phases", "The schedule"):
        return soil_loss(float(given["r"]), phases)


class Soil:
    """`tons` is the loss from an acre in the worst 12 months, counted from the first day of the schedule."""

    template = "calculations/soil.html"

    def __init__(
        self, rules: hydrology.SoilLoss, given: Mapping[str, Any], figures: Mapping[str, Any], limit: Decimal | None
    ) -> None:
        self.rules = rules
        self.given = given
        self.limit = limit
        self.claimed = figures.get("soil_loss_tons")
        self.losses = losses_of(given)
        self.tons = max(map(self._counted, self.losses.years))

    def _counted(self, span: Span) -> float:
        """An ordinance limits either the soil that leaves the slope, or the soil that gets past the practices."""
        if self.rules.counts == "lost":
            return span.lost
        return span.discharged

    def _most_in_any_12_months(self) -> float:
        if self.rules.counts == "lost":
            return self.losses.most_lost
        return self.losses.most_discharged

    def phases(self) -> list[tuple[str, Phase, Span]]:
        names = [row["phase"] for row in self.given["phases"]]
        return list(zip(names, phases_of(self.given), self.losses.phases, strict=True))

    @property
    def differs(self) -> str:
        """Whether the claim is "lower" or "higher" than rounding can account for, if it is."""
        if self.claimed is None or abs(float(self.claimed) - self.tons) <= ROUNDING_TONS:
            return ""
        if self.claimed < self.tons:
            return "lower"
        return "higher"

    @cached_property
    def flags(self) -> list[str]:
        """What a reviewer should look at again. None of it fails the plan."""
        tons = f"{self.tons:.2f} tons an acre a year"
        flags = []
        if self.differs:
            flags.append(f"The claimed soil loss, {self.claimed}, is {self.differs} than the recomputed {tons}.")
        if self._is_over_the_limit(self.tons):
            flags.append(f"The recomputed soil loss, {tons}, is over the limit of {self.limit}.")
        if self.losses.days_left_out:
            gap = words.counted(self.losses.days_left_out, "day")
            flags.append(f"The schedule leaves out {gap} between phases, for which no loss is counted.")
        most = self._most_in_any_12_months()
        if self._is_over_the_limit(most) and not self._is_over_the_limit(self.tons):
            flags.append(f"Counted from another day, 12 months come to {most:.2f} tons an acre, over the limit.")
        return flags + fractions(self.given["phases"], "phase")

    def _is_over_the_limit(self, tons: float) -> bool:
        return self.limit is not None and round(tons, 2) > self.limit

    @cached_property
    def chart(self) -> charts.Chart:
        spans = []
        totals = []
        for year in self.losses.years:
            total = 0.0
            for month in self.losses.months:
                if year.first_day <= month.first_day <= year.last_day:
                    total += self._counted(month)
                    spans.append(month)
                    totals.append(total)
        series = [
            charts.Series("In the month", list(map(self._counted, spans)), charts.BARS),
            charts.Series("So far in the 12 months", totals, charts.MAIN),
        ]
        if self.limit is not None:
            series.append(charts.Series("The limit", [float(self.limit)] * len(spans), charts.LIMIT))
        labels = [f"{span.first_day:%b %Y}" for span in spans]
        return charts.Chart(f"Soil {self.rules.counts}, in tons an acre", "Month", "Tons an acre", labels, series)
