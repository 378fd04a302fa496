"""The server through which the site sends e-mail."""

import re
from typing import Any

from django import forms

from accounts.forms import Email
from records.mail.composing import in_ascii
from records.village.forms.base import SettingsForm
from records.village.models import Village
from ui import fields
from ui.fields.text import without_odd_spaces
from ui.forms import Group

MICROSOFT = Village.SignIn.MICROSOFT
THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")
KEEPS = "Leave empty to keep the one that is saved. Enter it again if you change the mail server or the user name."


class Pasted(fields.Line):
    def to_python(self, value: Any) -> str:
        return super().to_python(without_odd_spaces(value or ""))


class MailForm(SettingsForm):
    never_shown = ("mail_password", "mail_client_secret")
    sometimes_needed = ("mail_sign_in", "mail_tenant", "mail_client_id", "mail_client_secret", "mail_is_off")
    groups = (
        Group("Server", ["mail_host", "mail_port", "mail_security", "mail_from"]),
        Group("Signing in", ["mail_sign_in", "mail_user", "mail_password"]),
        Group(
            "Microsoft 365",
            ["mail_tenant", "mail_client_id", "mail_client_secret"],
            "From the application that is registered for this site in Microsoft Entra. It needs SMTP.SendAsApp.",
            folded=True,
        ),
        Group("Switching off", ["mail_is_off"]),
    )

    mail_host = Pasted(label="Mail server", help_text="Its SMTP host name, from the village's e-mail provider.")
    mail_port = fields.Count(label="Port", min_value=1, max_value=65535)
    mail_security = fields.Radios(label="Encryption", choices=Village.Security.choices)
    mail_from = Email(label="E-mail address to send from")
    mail_sign_in = fields.Radios(label="How the site signs in", choices=Village.SignIn.choices, required=False)
    mail_user = Pasted(
        label="User name",
        help_text="Leave empty for a relay that needs no sign-in. Removing it also removes the saved password.",
        required=False,
    )
    mail_password = fields.Secret(label="Password", help_text=KEEPS)
    mail_tenant = Pasted(label="Directory (tenant) ID", required=False)
    mail_client_id = Pasted(label="Application (client) ID", required=False)
    mail_client_secret = fields.Secret(label="Client secret", help_text=f"Its value, not its ID. {KEEPS}")
    mail_is_off = forms.BooleanField(
        label="Send no e-mail",
        help_text="These settings are kept. Messages wait for up to a week, and go if you untick this by then.",
        required=False,
    )

    def clean_mail_host(self) -> str:
        host: str = self.cleaned_data["mail_host"]
        if not re.fullmatch(r"[\w-]{1,63}(\.[\w-]{1,63})*\.?|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:]*", host):
            raise forms.ValidationError("Enter the host name alone, such as smtp.example.com. The port goes below.")
        return host

    def clean_mail_from(self) -> str:
        address: str = without_odd_spaces(self.cleaned_data["mail_from"])
        if not in_ascii(address):
            raise forms.ValidationError("Mail servers do not take this address. Type it again in plain letters.")
        return address

    def clean_mail_sign_in(self) -> str:
        return str(self.cleaned_data["mail_sign_in"] or self.village.mail_sign_in)

    def clean_mail_tenant(self) -> str:
        tenant: str = self.cleaned_data["mail_tenant"]
        if tenant and not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.-]*", tenant):
            raise forms.ValidationError("Enter the ID alone. It has only letters, digits and hyphens.")
        return tenant

    def clean(self) -> None:
        if self.errors:
            return
        answers = self.cleaned_data
        if answers["mail_sign_in"] == MICROSOFT:
            self._check_microsoft()
        elif answers["mail_user"] and self.village.mail_password and not self._is_same_account():
            again = "Enter the password again. The saved one is never given to another server or user name."
            self.require("mail_password", again)

    def _check_microsoft(self) -> None:
        answers = self.cleaned_data
        if answers["mail_security"] == Village.Security.NONE and answers["mail_host"] not in THIS_COMPUTER:
            self.add_error("mail_security", "Microsoft 365 needs encryption. Choose STARTTLS.")
        if not self.village.mail_client_secret:
            self.require("mail_client_secret", "Enter the client secret.")
        elif not self._is_same_account():
            again = "Enter the client secret again. The saved one is never used for another server or user name."
            self.require("mail_client_secret", again)
        self.require("mail_tenant", "Enter the directory (tenant) ID.")
        self.require("mail_client_id", "Enter the application (client) ID.")

    def _is_same_account(self) -> bool:
        answers, saved = self.cleaned_data, self.village
        is_same_host = answers["mail_host"].lower() == saved.mail_host.lower()
        return bool(is_same_host and answers["mail_user"] == saved.mail_user)

    def settings(self) -> dict[str, Any]:
        values = super().settings()
        used, unused = "mail_password", "mail_client_secret"
        if values["mail_sign_in"] == MICROSOFT:
            used, unused = unused, used
        values[unused] = ""  # A secret that is not needed is not kept.
        if self._is_same_account() and not values[used]:
            del values[used]
        return values
