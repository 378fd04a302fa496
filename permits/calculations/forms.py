from collections.abc import Callable, Iterator, Mapping
from typing import Any

from django import forms

from engineering.curve_numbers import covers
from engineering.travel_time import sheet_roughness
from ordinances.hydrology import SHEET_FLOW_YEARS, Hydrology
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
        self.rules, self.recompute, self.sometimes_needed = rules, recompute, list(self.fields)

    def given(self) -> dict[str, Any]:
        """As it is stored."""
        said = {name: value for name, value in self.cleaned_data.items() if value} if self.is_valid() else {}
        if not any(isinstance(value, list) for value in said.values()):
            return {}
        return {name: value if isinstance(value, list) else str(value) for name, value in said.items()}

    def check(self, given: Mapping[str, Any]) -> None:
        raise NotImplementedError

    def clean(self) -> None:
        try:
            if given := self.given():
                self.check(given)
        except BadRows as error:
            self.add_error(error.table, error.message)

    @classmethod
    def typed_from(cls, given: Mapping[str, Any]) -> dict[str, str]:
        found = [(name, field, given[name]) for name, field in cls.base_fields.items() if name in given]
        return {name: field.as_typed(said) if isinstance(field, Rows) else said for name, field, said in found}

    @classmethod
    def tables(cls, given: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
        """Without the columns that nobody used."""
        for name, field in cls.base_fields.items():
            if isinstance(field, Rows) and (rows := given.get(name)):
                used = [column for column in field.columns if any(column.key in row for row in rows)]
                cells = [[row.get(column.key, "") for column in used] for row in rows]
                yield {"title": field.label, "headings": [column.heading for column in used], "rows": cells}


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
        storm = self.storms().get(SHEET_FLOW_YEARS)
        Drainage(given, self.hydrology, storm.inches if storm else ANY_INCHES)

    def storms(self) -> dict[int, Any]:
        return Village.objects.get().storms(self.hydrology)

    @staticmethod
    def lists() -> dict[str, Any]:
        return {"covers": covers().values(), "surfaces": sheet_roughness().items()}


class SoilLossForm(CalculationForm):
    r = fields.Number(label="R, the rainfall factor for a whole year", min_value=10, max_value=700, required=False)
    phases = tables.PHASES
    source = fields.Line(label="Where are R, K, C and the efficiencies from?", required=False)

    def check(self, given: Mapping[str, Any]) -> None:
        self.require("r", "Enter R.")
        self.require("source", "Name their source.")
        if not self.errors:
            losses_of(given)


FORMS: dict[str, type[CalculationForm]] = {"hydrology": HydrologyForm, "soil_loss": SoilLossForm}
