"""The forms in which a plan gives the inputs of its peak flows and its soil loss."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from django import forms

from engineering.curve_numbers import covers
from engineering.travel_time import sheet_roughness
from ordinances.hydrology import SHEET_FLOW_YEARS, Hydrology
from ordinances.numbers import PLAIN
from ordinances.permit_rules import PermitRules
from permits.calculations import tables
from permits.calculations.drainage import BadRows, Drainage
from permits.calculations.soil import losses_of
from records.village.models import Village
from ui import fields
from ui.forms import Form
from ui.rows import Rows

# Only for checking the rows before the village has entered its storms. Nothing computed with it is shown.
ANY_INCHES = 3.0


class CalculationForm(Form):
    """Left empty, it says that the plan gives no such calculation."""

    def __init__(self, *args: Any, rules: PermitRules, recompute: Callable[[], object] = list, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rules = rules
        self.recompute = recompute
        self.sometimes_needed = list(self.fields)

    def given(self) -> dict[str, Any]:
        """The inputs as they are stored. There are none unless the form is valid and some table has a row."""
        if not self.is_valid():
            return {}
        inputs: dict[str, Any] = {}
        has_rows = False
        for name, value in self.cleaned_data.items():
            if value and isinstance(value, list):
                inputs[name] = value
                has_rows = True
            elif value:
                inputs[name] = str(value)
        if not has_rows:
            return {}
        return inputs

    def check(self, given: Mapping[str, Any]) -> None:
        """Raise `BadRows` if the method cannot take these inputs."""
        raise NotImplementedError

    def clean(self) -> None:
        try:
            if given := self.given():
                self.check(given)
        except BadRows as error:
            self.add_error(error.table, error.message)

    @classmethod
    def typed_from(cls, given: Mapping[str, Any]) -> dict[str, str]:
        """What would be typed in this form to give these stored inputs."""
        typed = {}
        for name, field in cls.base_fields.items():
            if name not in given:
                continue
            if isinstance(field, Rows):
                typed[name] = field.as_typed(given[name])
            else:
                typed[name] = given[name]
        return typed

    @classmethod
    def tables(cls, given: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
        """The stored tables, for display. Columns that no row uses are left out."""
        for name, field in cls.base_fields.items():
            rows = given.get(name)
            if not (rows and isinstance(field, Rows)):
                continue
            keys_in_use = set().union(*rows)
            columns = [column for column in field.columns if column.key in keys_in_use]
            cells = []
            for row in rows:
                cells.append([row.get(column.key, "") for column in columns])
            yield {"title": field.label, "headings": [column.heading for column in columns], "rows": cells}


class HydrologyForm(CalculationForm):
    areas = tables.AREAS
    covers = tables.COVERS
    paths = tables.PATHS
    ponds = tables.PONDS
    outlets = tables.OUTLETS
    weighted_runoff = forms.BooleanField(
        label="The report uses weighted Q: each cover's own runoff, and no composite curve number",
        required=False,
    )

    @property
    def hydrology(self) -> Hydrology:
        assert self.rules.hydrology
        return self.rules.hydrology

    def check(self, given: Mapping[str, Any]) -> None:
        inches = ANY_INCHES
        if storm := self.storms().get(SHEET_FLOW_YEARS):
            inches = storm.inches
        Drainage(given, self.hydrology, inches)

    def storms(self) -> dict[int, Any]:
        return Village.objects.get().storms(self.hydrology)

    @staticmethod
    def lists() -> dict[str, Any]:
        return {"covers": covers().values(), "surfaces": sheet_roughness().items()}


class SoilLossForm(CalculationForm):
    r = fields.Number(
        label="R, the rainfall factor for a whole year", unit=PLAIN, min_value=10, max_value=700, required=False
    )
    phases = tables.PHASES
    source = fields.Line(label="Where are R, K, C and the efficiencies from?", required=False)

    def check(self, given: Mapping[str, Any]) -> None:
        self.require("r", "Enter R, the rainfall factor.")
        self.require("source", "Say where the factors come from.")
        if not self.errors:
            losses_of(given)


FORMS: dict[str, type[CalculationForm]] = {"hydrology": HydrologyForm, "soil_loss": SoilLossForm}
