"""The office calendar, which decides what counts as a business day."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from django.utils import timezone

from ordinances.office_calendar import WEEKDAYS, YEARLY, OfficeCalendar
from records.village.forms.base import SettingsForm
from ui import fields
from ui.common_sense import YEARS, distance

DAY_NAMES = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


class CalendarForm(SettingsForm):
    open_weekdays = fields.Checkboxes(
        label="On which days of the week is the office open?", choices=list(zip(WEEKDAYS, DAY_NAMES, strict=True))
    )
    closed_yearly = fields.Checkboxes(
        label="On which days does the office close every year?",
        choices=[(key, name) for key, (name, _) in YEARLY.items()],
        required=False,
    )
    closed = fields.Days(
        label="Other days on which the office is customarily closed",
        help_text="One date to a line, as month/day/year. If the office closes on a Friday or Monday because a holiday "
        "falls on the weekend, enter that day here.",
        required=False,
    )

    weekdays_from = fields.Day(
        label="If you are changing the days of the week, when does the change begin?",
        help_text="Dates before this keep the old schedule. To correct a mistake, leave this empty, "
        "and the new schedule will apply to past dates too.",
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

    def doubts(self) -> Iterator[str]:
        yield from super().doubts()
        for day in self.cleaned_data["closed"]:
            if day not in self.village.calendar.closed and (far := distance(day, ahead=YEARS)):
                yield f"You added {far}. Check the year."

    def settings(self) -> dict[str, Any]:
        values = super().settings()
        changes_on = values.pop("weekdays_from", None)
        weekdays_before = self.village.calendar.weekdays_before
        if "open_weekdays" in self.changed_data:
            weekdays_before = self._earlier_schedules(changes_on)
        calendar = OfficeCalendar(**values, weekdays_before=weekdays_before)
        return {"office_calendar": calendar.model_dump(mode="json")}

    def _earlier_schedules(self, changes_on: date | None) -> dict[date, Any]:
        """The weekdays on which the office used to open, each under the date on which that schedule was replaced."""
        if changes_on is None:
            return {}
        old = self.village.calendar
        schedules = {}
        for replaced_on, weekdays in sorted(old.weekdays_before.items()):
            if replaced_on >= changes_on:
                # The change is dated before an earlier one, so this schedule ends sooner and any later ones go.
                schedules[changes_on] = weekdays
                return schedules
            schedules[replaced_on] = weekdays
        schedules[changes_on] = old.open_weekdays
        return schedules
