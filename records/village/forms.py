"""One form for each topic of the village's settings."""

import io
from typing import Any, ClassVar
from urllib.parse import urlsplit

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.validators import URLValidator
from django.utils import timezone
from PIL import Image, ImageOps

from accounts.forms import Email
from ordinances.facts import NUMERIC
from ordinances.office_calendar import WEEKDAYS, YEARLY, OfficeCalendar
from ordinances.references import site_facts
from records.documents.models import stored_name
from records.village.models import Village
from ui import fields
from ui.forms import Form, Group

DAY_NAMES = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
SEAL_PIXELS = 400


class WebAddress(forms.URLField):
    default_validators = [URLValidator(schemes=["https", "http"])]
    widget = forms.TextInput

    def __init__(self, **options: Any) -> None:
        super().__init__(assume_scheme="https", required=False, **{"max_length": 200} | options)


class SettingsForm(Form):
    """By default, each field is the village's setting of the same name."""

    never_shown: ClassVar[tuple[str, ...]] = ()

    def __init__(self, *args: Any, village: Village, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.village = village
        self.initial = self.current() | dict(self.initial)

    def current(self) -> dict[str, Any]:
        return {name: getattr(self.village, name) for name in self.fields if name not in self.never_shown}

    def settings(self) -> dict[str, Any]:
        return dict(self.cleaned_data)

    def described(self) -> list[str]:
        spelled = self.spelled() | dict.fromkeys(self.never_shown, "changed")
        return [f"{self[name].label} — {spelled[name] or 'none'}" for name in self.changed_data]


class LetterheadForm(SettingsForm):
    never_shown = ("seal", "remove_seal")

    name = fields.Line(label="Name of the village", max_length=80)
    address = fields.Address(label="Address of the office")
    phone = fields.Line(label="Phone", max_length=40)
    email = Email(label="E-mail address of the office", help_text="Replies to the site's mail go here.", required=False)
    office_hours = fields.Line(label="Office hours", help_text="Such as “Weekdays, 8 am to 4:30 pm”.", required=False)
    public_url = WebAddress(
        label="Public address of this site",
        help_text="Such as https://permits.example.gov. Without it, mail has no links and permits have no QR code.",
    )
    seal = forms.ImageField(
        label="Seal or logo", help_text="PNG or JPEG. Leave empty to keep it as it is.", required=False
    )
    remove_seal = forms.BooleanField(label="Remove the seal", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.village.seal:
            del self.fields["remove_seal"]

    def clean_public_url(self) -> str:
        parts = urlsplit(self.cleaned_data["public_url"])
        if parts.path.strip("/") or parts.query or parts.fragment:
            raise ValidationError(f"Give only the site's own address: {parts.scheme}://{parts.netloc}")
        return f"{parts.scheme}://{parts.netloc}" if parts.netloc else ""

    def clean_seal(self) -> bytes | None:
        if not (upload := self.cleaned_data["seal"]):
            return None
        small = io.BytesIO()
        try:
            with Image.open(upload) as image:
                image.thumbnail((SEAL_PIXELS, SEAL_PIXELS))
                ImageOps.exif_transpose(image).convert("RGBA").save(small, "PNG", optimize=True)
        except OSError as error:
            raise ValidationError("That image is damaged. Save it again as PNG or JPEG.") from error
        return small.getvalue()

    def settings(self) -> dict[str, Any]:
        values = super().settings()
        seal, remove = values.pop("seal"), values.pop("remove_seal", False)
        # An old seal's file is kept: papers that are not rendered yet refer to it.
        if seal:
            values["seal"] = default_storage.save(stored_name(), ContentFile(seal))
        elif remove:
            values["seal"] = ""
        return values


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


class ReadingsForm(SettingsForm):
    """Nothing is ticked until the village has chosen."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for key, reading in self.village.pack().readings.items():
            self.fields[key] = fields.Radios(
                label=reading.question,
                help_text=f"{reading.conflict} ({reading.cite})",
                choices=[(name, f"{option.label}. {option.effect}") for name, option in reading.options.items()],
            )

    def current(self) -> dict[str, Any]:
        return dict(self.village.chosen_readings)

    def settings(self) -> dict[str, Any]:
        return {"chosen_readings": self.village.chosen_readings | self.cleaned_data}


class WordingForm(SettingsForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        pack, groups = self.village.pack(), []
        for permit, rules in pack.permits.items():
            for legend, clauses in [
                ("notices", [*rules.notices, rules.appeal, rules.right_of_entry]),
                ("conditions", rules.conditions),
                *([(paper.title.lower(), paper.clauses)] if (paper := rules.life.agreement) else []),
            ]:
                added = {
                    f"{permit}-{clause.key}": fields.Text(
                        label=clause.cite, help_text=self.village.shipped_words(pack, clause), required=False
                    )
                    for clause in clauses
                }
                self.fields |= added
                groups.append(Group(f"{rules.name}: {legend}", list(added)))
        self.groups, self.sometimes_needed = groups, list(self.fields)

    def current(self) -> dict[str, Any]:
        return dict(self.village.wording)

    def settings(self) -> dict[str, Any]:
        return {"wording": {key: text for key, text in (self.village.wording | self.cleaned_data).items() if text}}


class PayingForm(SettingsForm):
    checks_payable_to = fields.Line(
        label="Checks are payable to", help_text="If not the village's name.", required=False
    )
    payment_link = WebAddress(
        label="The village's own payment page",
        help_text="Applicants are sent there with their number. The clerk records each payment when it is reported.",
        max_length=500,
    )


class FeeForm(Form):
    permit = fields.Radios(label="Which permit?")
    amount = fields.Money(label="Application fee, in dollars", help_text="Enter 0 if the village charges none.")
    first_day = fields.Day(
        label="From which day?", help_text="For applications received on or after it.", initial=timezone.localdate
    )
    authority = fields.Line(label="The resolution that set it", required=False)
    rate = fields.Number(label="Plus this many dollars", required=False)
    per_units = fields.Number(
        label="For each", help_text="Such as 1,000. An acre is 43,560.", more_than_zero=True, required=False
    )
    per_fact = forms.ChoiceField(label="Of", required=False)
    whole_units = forms.BooleanField(label="A part counts as a whole", required=False)

    RATE = sometimes_needed = ("rate", "per_units", "per_fact", "whole_units")
    groups = [
        Group("Set a fee", ["permit", "amount", "first_day", "authority"]),
        Group("Add a rate that grows with the site", RATE, folded=True),
    ]

    def __init__(self, *args: Any, village: Village, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        pack = village.pack()
        self.offer("permit", {key: rules.name for key, rules in pack.permits.items()})
        measures = {key: fact for key in site_facts(pack) if (fact := pack.facts[key]).kind in NUMERIC}
        self.offer(
            "per_fact",
            {"": ""} | {key: f"{one.label}, in {one.unit or 'square feet'}" for key, one in measures.items()},
        )

    def clean(self) -> None:
        if self.cleaned_data.get("rate"):
            self.require("per_fact", "Say what the rate is charged on.")
            self.require("per_units", "Say how much of it the rate is for.")
            return
        if self.cleaned_data.get("per_fact"):
            self.require("rate", "Enter the rate.")
        for name in self.RATE:
            self.cleaned_data.pop(name, None)


class CommentsForm(SettingsForm):
    standard_comments = fields.Items(label="Standard comments", help_text="One to a line.", rows=12, required=False)
    sometimes_needed = ["standard_comments"]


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
    mail_from = Email(label="Send from")

    def settings(self) -> dict[str, Any]:
        values = super().settings()
        # A saved password is never handed to another server.
        same_account = not {"mail_host", "mail_user"} & set(self.changed_data)
        if same_account and not values["mail_password"]:
            del values["mail_password"]
        return values


class IntervalsForm(SettingsForm):
    inspection_days = fields.Count(
        label="Visit each site under construction every this many days",
        help_text="Any interval that the ordinance sets still holds.",
        min_value=1,
        max_value=366,
        required=False,
    )
    maintenance_months = fields.Count(
        label="Inspect each pond or other permanent practice every this many months",
        help_text="A practice can have a date of its own instead.",
        min_value=1,
        max_value=240,
        required=False,
    )
