"""The rainfall depths of the design storms, for an ordinance that leaves them to the village."""

from itertools import pairwise
from typing import Any

from engineering.hydrographs import DISTRIBUTIONS
from records.village.forms.base import SettingsForm
from records.village.models import Village
from ui import fields

USUAL_INCHES = (1, 12)  # Wide enough for any design storm in Wisconsin, and too narrow for a slipped point.


class StormsForm(SettingsForm):
    storm_distribution = fields.Radios(
        label="Which rainfall distribution applies in the county?",
        choices=[(key, label) for key, label in DISTRIBUTIONS.items() if key != "type_ii"],
    )
    storm_source = fields.Line(
        label="Where do these depths come from?", help_text="This prints on each calculation sheet."
    )

    def __init__(self, *args: Any, village: Village, **kwargs: Any) -> None:
        super().__init__(*args, village=village, **kwargs)
        return_periods = set()
        for rules in village.pack().rainfall_left_open:
            for storm in rules.storms:
                return_periods.add(storm.years)
        self.years = sorted(return_periods)
        self.depth_fields = []
        for years in self.years:
            name = f"inches_{years}"
            label = f"The {years}-year, 24-hour storm, in inches"
            self.fields[name] = fields.Number(
                label=label, unit="inches", usual=USUAL_INCHES, more_than_zero=True, max_value=30
            )
            self.initial[name] = village.storm_inches.get(str(years))
            self.depth_fields.append(name)
        self.order_fields(self.depth_fields)

    def clean(self) -> None:
        for commoner, rarer in pairwise(self.depth_fields):
            if commoner not in self.cleaned_data or rarer not in self.cleaned_data:
                continue
            if self.cleaned_data[rarer] <= self.cleaned_data[commoner]:
                self.add_error(rarer, "A rarer storm must be deeper than the one before it.")

    def settings(self) -> dict[str, Any]:
        values = super().settings()
        depths = {}
        for years in self.years:
            depths[str(years)] = str(values.pop(f"inches_{years}"))
        values["storm_inches"] = depths
        return values
