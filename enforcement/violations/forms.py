"""The forms for opening a violation and keeping its details."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from enforcement.violations.actions import known_parties
from enforcement.violations.correcting import removable_files, removable_notes
from enforcement.violations.models import Violation
from ordinances import words
from ordinances.permit_rules import PermitRules
from records.projects.forms import ContactForm, parcel_numbers
from records.projects.models import Project
from ui import fields
from ui.forms import Form, Group


class ParticularsForm(Form):
    description = fields.Text(
        label="What is the violation?",
        help_text="This description is printed in the notices to the responsible parties.",
        max_length=4000,
    )
    sections = fields.Checkboxes(label="Sections violated", required=False)
    other_sections = fields.Items(label="Any other sections", help_text="One to a line.", rows=2, required=False)
    first_day = fields.Day(
        label="First day of the violation",
        help_text="The earliest day that you can prove.",
        past=True,
        back=timedelta(days=90),  # Each day since is a separate offense, so a slip in the month is costly.
        initial=timezone.localdate,
    )
    parties = fields.Checkboxes(label="Who is responsible?", required=False)
    sometimes_needed = ["sections", "parties"]

    def __init__(self, *args: Any, rules: PermitRules, project: Project | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        assert rules.enforcement
        listed = [f"{cite}: {text}" for cite, text in rules.enforcement.sections.items()]
        self.offer("sections", {section: section for section in listed}, choose_only_one=False)
        unlisted = [section for section in self.initial.get("sections", ()) if section not in listed]
        self.initial = {**self.initial, "other_sections": unlisted}
        known = {}
        if project:
            known = known_parties(project)
        self.offer("parties", {party.pk: f"{party} ({capacity})" for party, capacity in known.items()})
        if not known:
            del self.fields["parties"]

    def clean(self) -> None:
        super().clean()
        answers = self.cleaned_data
        answers["sections"] = [*answers.get("sections", ()), *answers.pop("other_sections", ())]
        answers.setdefault("parties", [])


class OpeningForm(ParticularsForm, ContactForm):
    legend = "The owner, if you know"
    contact_needed = False

    def __init__(self, *args: Any, project: Project | None, **kwargs: Any) -> None:
        super().__init__(*args, project=project, **kwargs)
        contact, particulars = self.groups
        violation = Group("The violation", particulars.names)
        if project:
            self.groups = [violation, Group("Add another responsible party", contact.names, folded=True)]
        else:
            self.fields["address"] = fields.Line(
                label="Street address, or where it is",
                help_text="This is printed on every letter, on a stop-work placard and in the public register.",
            )
            self.fields["parcels"] = fields.Line(label="Parcel number", max_length=2000, required=False)
            self.groups = [Group("The site", ["address", "parcels"]), violation, contact]

    def clean_parcels(self) -> list[str]:
        typed = self.cleaned_data["parcels"]
        if not typed:
            return []
        return parcel_numbers(typed)


class AmendingForm(ParticularsForm):
    corrected_on = fields.Day(label="The day on which it was corrected", past=True)
    reason = fields.Reason()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.initial["corrected_on"]:
            del self.fields["corrected_on"]


class PartyForm(ContactForm):
    legend = "The responsible party"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.groups = self.groups[:1]


class PartyCorrectionForm(ContactForm):
    legend = "The responsible party"
    other_legend = "For the record"
    reason = fields.Reason(label="Why are you correcting this?")


class StrikingForm(Form):
    documents = fields.Checkboxes(label="Which files?", required=False)
    notes = fields.Checkboxes(label="Which notes?", required=False)
    reason = fields.Reason()
    sometimes_needed = ["documents", "notes"]

    def __init__(self, *args: Any, violation: Violation, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offered = {
            "documents": {file.pk: f"{file}, {words.day(file.received_at)}" for file in removable_files(violation)},
            "notes": {note.pk: f"{words.day(note.at)}: {note.data['reason']}" for note in removable_notes(violation)},
        }
        for name, choices in offered.items():
            self.offer(name, choices, choose_only_one=False)
            if not choices:
                del self.fields[name]


class EvidenceForm(Form):
    text = fields.Text(
        label="What did you see, and when?", help_text="The parties can read what you write here.", required=False
    )


class CorrectedForm(Form):
    corrected_on = fields.Day(
        label="When was it corrected?",
        help_text="That day still counts as an offense.",
        past=True,
        initial=timezone.localdate,
    )
    reason = fields.Reason(label="How do you know?")


class ReferralForm(Form):
    text = fields.Text(label="What do you ask of the attorney?", help_text="Only staff can read the referral.", rows=5)
    staff_only = ["text"]
