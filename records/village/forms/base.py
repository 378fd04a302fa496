"""What the settings forms share."""

from typing import Any, ClassVar

from django import forms
from django.core.validators import URLValidator

from records.village.models import Village
from ui.forms import Form


class WebAddress(forms.URLField):
    default_validators = [URLValidator(schemes=["https", "http"])]
    widget = forms.TextInput

    def __init__(self, **options: Any) -> None:
        options.setdefault("max_length", 200)
        super().__init__(assume_scheme="https", required=False, **options)


class SettingsForm(Form):
    """By default, each field is the village's setting of the same name."""

    # Fields whose values are shown neither in the form nor in the history, such as a password.
    never_shown: ClassVar[tuple[str, ...]] = ()

    def __init__(self, *args: Any, village: Village, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.village = village
        self.initial = self.current() | dict(self.initial)

    def current(self) -> dict[str, Any]:
        """The form's initial values."""
        return {name: getattr(self.village, name) for name in self.fields if name not in self.never_shown}

    def settings(self) -> dict[str, Any]:
        """The values to save, by the name of the village's field."""
        return dict(self.cleaned_data)

    def described(self) -> list[str]:
        """A line for the history about each field that changed."""
        spelled = self.spelled() | dict.fromkeys(self.never_shown, "changed")
        return [f"{self[name].label} — {spelled[name] or 'none'}" for name in self.changed_data]
