from records.village.forms.base import SettingsForm
from ui import fields


class IntervalsForm(SettingsForm):
    inspection_days = fields.Count(
        label="Visit each site under construction every this many days",
        help_text="Any interval that the ordinance sets still holds.",
        min_value=1,
        max_value=366,
        required=False,
    )
    maintenance_months = fields.Count(
        label="Inspect each pond or other permanent practice every this many months",
        help_text="A practice can have a date of its own instead.",
        min_value=1,
        max_value=240,
        required=False,
    )
