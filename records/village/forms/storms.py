from itertools import pairwise
from typing import Any

from engineering.hydrographs import DISTRIBUTIONS
from records.village.forms.base import SettingsForm
from records.village.models import Village
from ui import fields


class StormsForm(SettingsForm):
    storm_distribution = fields.Radios(
        label="Which distribution does the county take?",
        choices=[one for one in DISTRIBUTIONS.items() if one[0] != "type_ii"],
    )
    storm_source = fields.Line(label="Where are these from?", help_text="It prints on each calculation sheet.")

    def __init__(self, *args: Any, village: Village, **kwargs: Any) -> None:
        super().__init__(*args, village=village, **kwargs)
        self.years = sorted({storm.years for rules in village.pack().rainfall_left_open for storm in rules.storms})
        for years in self.years:
            label = f"The {years}-year, 24-hour storm, in inches"
            self.fields[f"inches_{years}"] = fields.Number(label=label, more_than_zero=True, max_value=30)
            self.initial[f"inches_{years}"] = village.storm_inches.get(str(years))
        self.order_fields([f"inches_{years}" for years in self.years])

    def clean(self) -> None:
        for lesser, greater in pairwise(f"inches_{years}" for years in self.years):
            if self.cleaned_data.get(greater, 99) <= self.cleaned_data.get(lesser, 0):
                self.add_error(greater, "A rarer storm must be deeper than the one before it.")

    def settings(self) -> dict[str, Any]:
        said = dict(self.cleaned_data)
        depths = {str(years): str(said.pop(f"inches_{years}")) for years in self.years}
        return said | {"storm_inches": depths}
