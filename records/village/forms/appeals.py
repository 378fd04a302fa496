"""The settings for appeals, and for interest on the village's bills."""

from typing import Any

from django import forms

from ordinances.numbers import PERCENT
from records.village.forms.base import SettingsForm
from records.village.forms.calendar import DAY_NAMES
from ui import fields

USUAL_INTEREST = (0.5, 24)  # Percent a year. Less is probably a fraction, such as 0.06, and more has lost its point.


class AppealsForm(SettingsForm):
    board_members = fields.Items(
        label="Members of the board that hears appeals", help_text="One to a line.", required=False
    )
    board_seats = fields.Count(
        label="Seats on the board",
        help_text="Fill this in only if some seats are vacant.",
        min_value=1,
        max_value=50,
        required=False,
    )
    appeal_days = fields.Count(
        label="Days in which to appeal",
        unit="days",
        help_text="From the village's zoning code or the board's rules. A late appeal is flagged, never refused.",
        min_value=1,
        max_value=365,
        required=False,
    )
    newspaper = fields.Line(label="Official newspaper", required=False)
    newspaper_day = forms.TypedChoiceField(
        label="Day of the week on which the newspaper comes out",
        choices=[("", "Not set"), *enumerate(DAY_NAMES)],
        coerce=int,
        empty_value=None,
        required=False,
    )
    interest_percent = fields.Number(
        label="Interest on bills for the village's work, in percent a year",
        help_text="The rate that the village has authorized. It is simple interest, by the day.",
        unit=PERCENT,
        usual=USUAL_INTEREST,
        max_value=100,
        decimal_places=2,
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        pack = self.village.pack()
        if not pack.appeals or pack.appeals.clock:
            del self.fields["appeal_days"]
        if not pack.gives_interest:
            del self.fields["interest_percent"]

    def clean(self) -> None:
        members = self.cleaned_data.get("board_members", [])
        seats = self.cleaned_data.get("board_seats")
        if len(set(members)) < len(members) or len(members) > 50:
            self.add_error("board_members", "Name each member once, and at most 50.")
        if seats and seats < len(members):
            self.add_error("board_seats", "You have named more members than there are seats.")
