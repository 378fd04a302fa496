"""The three parts of a project's details. Their field names differ, so that one form can be made of all three."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.urls import reverse

from accounts.forms import Email
from ordinances import words
from ordinances.pack import Pack
from records.projects.details import CONTACT_FIELDS, Contact, Details
from records.projects.fact_forms import FactsForm, PackForm, facts_as_typed
from records.projects.models import Capacity, Parcel, Party
from records.search.parcels import at_address
from ui import fields
from ui.forms import Form, Group

PARCEL_NUMBER = re.compile(r"[0-9A-Za-z][0-9A-Za-z ./-]{2,39}")
MOST_PARCELS = 50
OTHER_PARTIES = (Capacity.OWNER, Capacity.ENGINEER, Capacity.CONTRACTOR)


def parcel_numbers(typed: str) -> list[str]:
    numbers = [number.strip() for number in re.split(r"[,;]", typed) if number.strip()]
    for number in numbers:
        if not (PARCEL_NUMBER.fullmatch(number) and any(map(str.isdigit, number))):
            raise ValidationError(f"“{number}” is not a parcel number. Use the digits and dashes on the tax bill.")
    if not 1 <= len(numbers) <= MOST_PARCELS:
        raise ValidationError(f"Enter from 1 to {MOST_PARCELS} parcel numbers.")
    return list({Parcel.key_of(number): number for number in numbers}.values())


class SiteForm(PackForm):
    description = fields.Line(
        label="What is the work?",
        help_text="A few words, such as “Detached garage” or “Parking lot for a dental clinic”.",
    )
    address = fields.Line(label="Street address of the site", required=False, help_text="Leave empty if it has none.")
    parcels = fields.Line(
        label="Parcel number",
        max_length=2000,
        help_text="Also called the tax key. It is on the property tax bill. Put commas between several.",
        error_messages={"required": "Copy it from the property tax bill, or ask the village office for it."},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if Parcel.objects.exclude(address="").exists():  # Only the county's list gives a parcel an address.
            self.fields["address"].widget.attrs["data-parcels"] = reverse("parcel_suggestions")

    def clean_parcels(self) -> list[str]:
        return parcel_numbers(self.cleaned_data["parcels"])

    def clean(self) -> None:
        super().clean()
        if self.has_error("parcels", "required") and (found := at_address(self.cleaned_data.get("address", ""))):
            self.add_error("parcels", f"The county lists {words.listed(f'{one} at {one.address}' for one in found)}.")


def contact_fields(prefix: str, *, needed: bool) -> dict[str, forms.Field]:
    return {
        f"{prefix}_name": fields.Line(label="Full name", max_length=100, required=needed),
        f"{prefix}_firm": fields.Line(label="Firm", max_length=100, required=False),
        f"{prefix}_address": fields.Address(label="Mailing address", required=needed),
        f"{prefix}_phone": fields.phone(required=False),
        f"{prefix}_email": Email(required=False),
    }


class ContactForm(Form):
    """Asks for one person or firm, and then its own fields. Its cleaned data has them as `contact`."""

    legend: str
    other_legend = "The rest"
    contact_needed = True

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        own, contact = list(self.fields), contact_fields("contact", needed=self.contact_needed)
        self.fields |= contact
        self.groups = [Group(self.legend, list(contact)), Group(self.other_legend, own)]

    def clean(self) -> None:
        if given := self.contact_needed or any(self[f"contact_{name}"].value() for name in CONTACT_FIELDS):
            self.require("contact_name", "Enter a name.")
            self.require("contact_address", "Enter a mailing address.")
        typed = {name: self.cleaned_data.pop(f"contact_{name}", "") for name in CONTACT_FIELDS}
        self.cleaned_data["contact"] = Contact((), **typed) if given else None


def contact_as_typed(party: Party | None) -> dict[str, str]:
    return {f"contact_{name}": getattr(party, name) for name in CONTACT_FIELDS} if party else {}


def _contact_group(capacity: Capacity, legend: str, *more: str, hint: str = "", folded: bool = False) -> Group:
    return Group(legend, [*(f"{capacity}_{name}" for name in CONTACT_FIELDS), *more], hint, folded)


class PartiesForm(PackForm):
    applicant_is = fields.Radios(
        label="Which of these is the applicant?",
        choices=[
            (Capacity.OWNER, "The owner of the land"),
            (Capacity.CONTRACTOR, "A builder or contractor working for the owner"),
            (Capacity.ENGINEER, "An engineer or consultant working for the owner"),
            (Capacity.AGENT, "Someone else acting for the owner"),
        ],
    )
    groups = [
        _contact_group(
            Capacity.APPLICANT, "The applicant", "applicant_is", hint="The permit is issued to this person."
        ),
        _contact_group(Capacity.OWNER, "The owner of the land"),
        _contact_group(Capacity.ENGINEER, "Add an engineer or consulting firm", folded=True),
        _contact_group(Capacity.CONTRACTOR, "Add a contractor", folded=True),
    ]
    sometimes_needed = [f"{capacity}_{name}" for capacity in OTHER_PARTIES for name in ("name", "address")]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for capacity in Capacity.APPLICANT, *OTHER_PARTIES:
            self.fields |= contact_fields(capacity, needed=capacity == Capacity.APPLICANT)

    def clean(self) -> None:
        super().clean()
        for capacity in self._others():
            self.require(f"{capacity}_name", f"Enter the name of the {capacity.label}.")
            self.require(f"{capacity}_address", f"Enter the mailing address of the {capacity.label}.")

    def _others(self) -> list[Capacity]:
        others = [c for c in OTHER_PARTIES[1:] if any(self[f"{c}_{name}"].value() for name in CONTACT_FIELDS)]
        return others if self.cleaned_data.get("applicant_is") in (Capacity.OWNER, None) else [Capacity.OWNER, *others]

    def contacts(self) -> tuple[Contact, ...]:
        everyone = [(Capacity.APPLICANT, Capacity(self.cleaned_data["applicant_is"])), *((c,) for c in self._others())]
        return tuple(
            Contact(capacities, **{name: self.cleaned_data[f"{capacities[0]}_{name}"] for name in CONTACT_FIELDS})
            for capacities in everyone
        )


class DetailsForm(SiteForm, PartiesForm, FactsForm):
    """Its cleaned data has the whole as `details`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        usual = [key for key in self.keys if self.pack.facts[key].always and not self.pack.facts[key].optional]
        self.groups = [
            Group("The site", list(SiteForm.base_fields)),
            *PartiesForm.groups,
            Group("The work", usual),
        ]
        if more := [key for key in self.keys if key not in usual]:
            hint = "Give what you know. An unticked box means “no”, and a missing figure can leave the question open."
            self.groups.append(
                Group("More facts, which can decide whether a permit is needed", more, hint, folded=True)
            )

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            site = self.cleaned_data
            self.cleaned_data["details"] = Details(
                site["description"], site["address"], tuple(site["parcels"]), self.contacts(), self.facts()
            )


class CorrectionForm(DetailsForm):
    reason = fields.Reason(label="Why are you correcting this?")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.groups = [*self.groups, Group("For the record", ["reason"])]


def as_typed(details: Details, pack: Pack) -> dict[str, str]:
    """The answers that would produce these details."""
    typed = {"description": details.description, "address": details.address, "parcels": ", ".join(details.parcels)}
    for contact in details.contacts:
        main, *also = contact.capacities
        typed |= {f"{main}_{name}": getattr(contact, name) for name in CONTACT_FIELDS}
        if also:
            typed["applicant_is"] = also[0]
    return typed | facts_as_typed(pack.known(details.facts))


class NoteForm(Form):
    text = fields.Text(label="Note", rows=5, required=False)
    for_parties = forms.BooleanField(label="Show this to the applicant too", required=False)
    sometimes_needed = ["text"]


class InvitationForm(Form):
    email = Email(label="Their e-mail address")


class StaffReasonForm(Form):
    reason = fields.Reason(help_text="Only staff see it.")


class LetterForm(Form):
    to = fields.Radios(label="To whom?")
    subject = fields.Line(label="Subject", max_length=120)
    text = fields.Text(label="The letter", rows=14)
    by_letter = forms.BooleanField(label="Put it in the print queue, even if they have e-mail", required=False)

    def __init__(self, *args: Any, parties: dict[int, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("to", parties)
