"""How many backups are kept, and whether staff must use an authenticator app."""

from django import forms

from records.village.forms.base import SettingsForm
from ui import fields


class SafetyForm(SettingsForm):
    backups_kept = fields.Count(
        label="Nightly backups to keep",
        help_text="Each backup is a complete copy. Leave empty to make no backups. "
        "Arrange for them to be copied off this computer too.",
        min_value=1,
        max_value=365,
        required=False,
    )
    requires_second_step = forms.BooleanField(
        label="All staff must sign in with a code from an authenticator app, as well as their password", required=False
    )
