"""Any other storm that the reviewer wants to try. It is asked for in the page's address, and nothing is stored."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from django import forms
from django.http import QueryDict
from django.utils.http import urlencode

from engineering.hydrographs import DISTRIBUTIONS, Storm
from permits.calculations.checked_study import CheckedStudy
from permits.calculations.outcomes import MOST_INCHES
from permits.calculations.peaks import Peaks, Run
from permits.calculations.study_display import Display
from ui import fields
from ui.forms import Form


class StormForm(Form):
    inches = fields.Number(
        label="Inches of rain in 24 hours", unit="inches", min_value=Decimal("0.1"), max_value=MOST_INCHES
    )
    distribution = forms.ChoiceField(label="Distribution", choices=list(DISTRIBUTIONS.items()))

    def __init__(self, asked: QueryDict, result: CheckedStudy | Peaks) -> None:
        initial = {}
        if result.storms:
            initial["distribution"] = next(iter(result.storms.values())).distribution
        super().__init__(asked if "inches" in asked else None, initial=initial)
        self.result = result

    def storm(self) -> "OtherStorm | None":
        if not self.is_valid():
            return None
        return OtherStorm(Storm(float(self.cleaned_data["inches"]), self.cleaned_data["distribution"]), self.result)

    def in_the_report(self) -> Iterator[tuple[str, str]]:
        """The report's storms that are not the ordinance's: each in words, and as the query that asks for it."""
        if not (isinstance(self.result, CheckedStudy) and self.result.study.report):
            return
        seen = {(storm.inches, storm.distribution) for storm in self.result.storms.values()}
        for run in self.result.study.report.reading.storms:
            if run.distribution and (run.rain_inches, run.distribution) not in seen:
                seen.add((run.rain_inches, run.distribution))
                query = urlencode({"inches": str(run.rain_inches), "distribution": run.distribution})
                yield f"{run.name}, {run.rain_inches:.2f} inches, {DISTRIBUTIONS[run.distribution]}", query


@dataclass(frozen=True)
class OtherStorm:
    """A study has a `display` of it, and a plan's five tables have `runs`."""

    storm: Storm
    result: CheckedStudy | Peaks

    def __str__(self) -> str:
        return f"{self.storm.inches:g} inches in 24 hours, {DISTRIBUTIONS[self.storm.distribution]}"

    def display(self) -> Display | None:
        return self.result.in_storm(self.storm) if isinstance(self.result, CheckedStudy) else None

    def runs(self) -> list[Run]:
        return self.result.in_storm(self.storm) if isinstance(self.result, Peaks) else []
