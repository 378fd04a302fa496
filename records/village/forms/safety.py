from django import forms

from records.village.forms.base import SettingsForm
from ui import fields


class SafetyForm(SettingsForm):
    backups_kept = fields.Count(
        label="Nightly backups to keep",
        help_text="Each is a whole copy. Leave empty for none. Have them copied off this computer too.",
        min_value=1,
        max_value=365,
        required=False,
    )
    requires_second_step = forms.BooleanField(
        label="All staff must sign in with a code from an authenticator app, as well as their password", required=False
    )
