from typing import Any

from django.utils import timezone

from ordinances.office_calendar import WEEKDAYS, YEARLY, OfficeCalendar
from records.village.forms.base import SettingsForm
from ui import fields

DAY_NAMES = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


class CalendarForm(SettingsForm):
    open_weekdays = fields.Checkboxes(
        label="On which days of the week is the office open?", choices=list(zip(WEEKDAYS, DAY_NAMES, strict=True))
    )
    closed_yearly = fields.Checkboxes(
        label="On which days does it close every year?",
        choices=[(key, name) for key, (name, _) in YEARLY.items()],
        required=False,
    )
    closed = fields.Days(
        label="Other days on which it is customarily closed",
        help_text="One date to a line, as month/day/year. If the office closes on a Friday or Monday because a holiday "
        "falls on the weekend, enter that day here.",
        required=False,
    )

    weekdays_from = fields.Day(
        label="If you are changing the weekdays, from when?",
        help_text="Earlier days keep the old weekdays. Leave this empty to mend a mistake, and count every day anew.",
        initial=timezone.localdate,
        required=False,
    )
    field_order = ["open_weekdays", "weekdays_from"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.village.office_calendar:
            del self.fields["weekdays_from"]

    def current(self) -> dict[str, Any]:
        return {name: list(values) for name, values in self.village.calendar}

    def settings(self) -> dict[str, Any]:
        values, old = super().settings(), self.village.calendar
        change, before = values.pop("weekdays_from", None), old.weekdays_before
        if "open_weekdays" in self.changed_data:
            held = next((before[day] for day in sorted(before) if change and day >= change), old.open_weekdays)
            before = (
                {day: weekdays for day, weekdays in before.items() if day < change} | {change: held} if change else {}
            )
        return {"office_calendar": OfficeCalendar(**values, weekdays_before=before).model_dump(mode="json")}
