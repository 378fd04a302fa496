"""How often the village chooses to inspect, beyond what its ordinance requires."""

from typing import Any

from records.village.forms.base import SettingsForm
from ui import fields


class IntervalsForm(SettingsForm):
    inspection_days = fields.Count(
        label="Days between inspections of each site under construction",
        unit="days",
        help_text="Any interval that the ordinance sets still applies.",
        min_value=1,
        max_value=366,
        required=False,
    )
    maintenance_months = fields.Count(
        label="Months between inspections of each pond or other permanent stormwater practice",
        unit="months",
        help_text="You can set a different date for the next inspection of any one of them on its own page.",
        min_value=1,
        max_value=240,
        required=False,
    )
    report_months = fields.Count(
        label="Months between reports from whoever maintains each private pond or other practice",
        unit="months",
        help_text="Leave empty to ask for none. Reminders call it the village's own request, and not a duty in law.",
        min_value=1,
        max_value=240,
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.village.has_stormwater:
            del self.fields["maintenance_months"], self.fields["report_months"]
