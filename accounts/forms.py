"""The forms for signing in and creating an account, and the e-mail and password fields that other forms share."""

from typing import Any

from allauth.account.forms import LoginForm, SignupForm
from allauth.core import context
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest

from accounts import strangers
from accounts.models import User
from ui import fields

PASSWORD_HINT = "At least 10 characters. A few unrelated words make a good one."


class Email(forms.EmailField):
    """An e-mail address, kept in lower case."""

    def __init__(self, *, label: str = "E-mail address", **options: Any) -> None:
        messages = {
            "required": "Enter an e-mail address.",
            "invalid": "Enter an e-mail address such as name@example.com.",
        }
        widget = forms.TextInput({"inputmode": "email", "autocomplete": "off", "spellcheck": "false"})
        super().__init__(max_length=254, error_messages=messages, widget=widget, label=label, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class NewPassword(forms.CharField):
    def __init__(self) -> None:
        widget = forms.PasswordInput({"autocomplete": "new-password"})
        super().__init__(
            label="Choose a password",
            help_text=PASSWORD_HINT,
            widget=widget,
            strip=False,
            validators=[validate_password],
        )


class SignInForm(LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "E-mail address"
        self.fields["password"].help_text = ""


class RegistrationForm(SignupForm):  # type: ignore[misc]
    name = fields.Line(label="Your full name", autocomplete="name")
    field_order = ["name", "email", "password1"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = "E-mail address"
        self.fields["password1"].label = "Choose a password"
        self.fields["password1"].help_text = PASSWORD_HINT

    def clean(self) -> dict[str, Any]:
        answers: dict[str, Any] = super().clean()
        if not self.errors and not strangers.ACCOUNTS.take(strangers.address_of(context.request)):
            raise forms.ValidationError(
                "Too many accounts have been created today. Try again tomorrow, or apply at the village office."
            )
        return answers

    def custom_signup(self, request: HttpRequest, user: User) -> None:
        user.name = self.cleaned_data["name"]
        user.save(update_fields=["name"])
