"""Fields for choosing from a list."""

from collections.abc import Iterable
from typing import Any

from django import forms


class Radios(forms.ChoiceField):
    widget = forms.RadioSelect
    default_error_messages = {"required": "Choose one."}


class Checkboxes(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple
    default_error_messages = {"required": "Choose at least one."}


def labelled(members: Iterable[Any]) -> list[tuple[str, str]]:
    """Choices from an enumeration whose labels are written for the middle of a sentence."""
    return [(member.value, member.label[0].upper() + member.label[1:]) for member in members]
