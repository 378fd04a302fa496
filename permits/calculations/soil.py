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
    template = "calculations/soil.html"

    def __init__(
        self, rules: hydrology.SoilLoss, given: Mapping[str, Any], figures: Mapping[str, Any], limit: Decimal | None
    ) -> None:
        self.rules, self.given, self.limit, self.claimed = rules, given, limit, figures.get("soil_loss_tons")
        self.losses = losses_of(given)
        self.tons = max(map(self._counted, self.losses.years))

    def _counted(self, span: Span) -> float:
        return span.lost if self.rules.counts == "lost" else span.discharged

    def phases(self) -> list[tuple[str, Phase, Span]]:
        names = [row["phase"] for row in self.given["phases"]]
        return list(zip(names, phases_of(self.given), self.losses.phases, strict=True))

    @property
    def differs(self) -> str:
        if self.claimed is None or abs(float(self.claimed) - self.tons) <= ROUNDING_TONS:
            return ""
        return "lower" if self.claimed < self.tons else "higher"

    @cached_property
    def flags(self) -> list[str]:
        tons, gap = f"{self.tons:.2f} tons an acre a year", self.losses.days_left_out
        flags = {
            f"The claimed soil loss, {self.claimed}, is {self.differs} than the recomputed {tons}.": self.differs,
            f"The recomputed soil loss, {tons}, is over the limit of {self.limit}.": self.limit is not None
            and round(self.tons, 2) > self.limit,
            f"The schedule leaves out {words.counted(gap, 'day')} between phases, for which no loss is counted.": gap,
        }
        running = self.losses.most_lost if self.rules.counts == "lost" else self.losses.most_discharged
        if self.limit is not None and round(self.tons, 2) <= self.limit < round(running, 2):
            flags[f"Counted from another day, 12 months come to {running:.2f} tons an acre, over the limit."] = True
        return [flag for flag, holds in flags.items() if holds] + fractions(self.given["phases"], "phase")

    @cached_property
    def chart(self) -> charts.Chart:
        spans, totals = [], []
        for year in self.losses.years:
            total = 0.0
            for month in (one for one in self.losses.months if year.first_day <= one.first_day <= year.last_day):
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
