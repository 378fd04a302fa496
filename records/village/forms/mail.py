"""The server through which the site sends e-mail."""

from typing import Any

from django import forms

from accounts.forms import Email
from records.village.forms.base import SettingsForm
from records.village.models import Village
from ui import fields


class MailForm(SettingsForm):
    never_shown = ("mail_password",)

    mail_host = fields.Line(label="Mail server", help_text="Its SMTP host name, from the village's e-mail provider.")
    mail_port = fields.Count(label="Port", min_value=1, max_value=65535)
    mail_security = fields.Radios(label="Encryption", choices=Village.Security.choices)
    mail_user = fields.Line(label="User name", required=False)
    mail_password = forms.CharField(
        label="Password",
        help_text="Leave empty to keep the one that is saved.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        max_length=500,
        required=False,
        strip=False,
    )
    mail_from = Email(label="E-mail address to send from")

    def settings(self) -> dict[str, Any]:
        values = super().settings()
        # A saved password is never handed to another server.
        same_account = "mail_host" not in self.changed_data and "mail_user" not in self.changed_data
        if same_account and not values["mail_password"]:
            del values["mail_password"]
        return values
