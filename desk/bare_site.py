"""Correcting a site that has no application of its own: one opened for a violation, an enquiry or the old log.

The usual form will not do for these, since it asks for an applicant, a parcel and a mailing address.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from accounts.models import User
from enforcement.complaints.actions import enforcers
from enforcement.measures.models import Measure
from enforcement.measures.models import State as MeasureState
from ordinances.pack import Pack
from records import events
from records.access import FRONT_OFFICE, Who
from records.acting import acting_on
from records.locking import locked
from records.mail.outbox import tell_staff
from records.projects import county
from records.projects.actions import WHEN_CORRECTED, readdressing
from records.projects.details import Contact, Details
from records.projects.forms import ContactForm, contact_as_typed, parcel_numbers
from records.projects.models import Capacity, Project
from records.refusals import Refusal
from records.step_page import StepPage
from ui import fields
from ui.forms import Group

HAS_APPLIED = "This site has an application. Use “Correct the details”."


def site_correctors(pack: Pack) -> Who:
    """The front office, and whoever can have typed the address in opening a violation."""
    return Who(list(dict.fromkeys([*FRONT_OFFICE.roles, *enforcers(pack).roles])))


def is_bare(project: Project) -> bool:
    return all(application.imported or application.is_draft for application in project.applications.all())


def correct_site(
    project: Project, *, by: User, address: str, parcels: list[str], reason: str, owner: Contact | None = None
) -> None:
    """Correct where the site is. Where nobody has applied, `owner` also names or corrects its owner."""
    with locked() as village, acting_on(project, by=by, who=site_correctors(village.pack())) as act:
        if not is_bare(project):
            raise Refusal(HAS_APPLIED)
        if not (address or parcels):
            raise Refusal("Enter an address or a parcel number.", "address")
        old, old_place = Details.of(project), project.place
        new = replace(old, address=address, parcels=tuple(sorted(parcels)))
        if owner and not project.applicant:
            new = replace(new, contacts=(replace(owner, capacities=(Capacity.OWNER,)),))
        changes = old.changes_to(new, village.pack())
        if not changes:
            raise Refusal("Nothing was changed.")
        with readdressing(act):
            new.store_in(project, same_people=True)
        act.record(events.DETAILS_CORRECTED, items=changes, reason=reason)
        for follow in WHEN_CORRECTED:
            follow(act)
        if project.place != old_place and (in_force := _papers_in_force(project)):
            text = f"The site is {project.place}, not {old_place}. {_still_say(in_force)}"
            tell_staff(act, enforcers(village.pack()).roles, "A site's address was corrected", text)


def _papers_in_force(project: Project) -> list[str]:
    measures = Measure.objects.filter(violation__project=project, state=MeasureState.STANDING, paper__isnull=False)
    return list(measures.order_by("id").values_list("paper__title", flat=True))


def _still_say(titles: list[str]) -> str:
    return (
        f"An issued document never changes, so the earlier address stays on: {'; '.join(titles)}. "
        "If that matters, retract each on the violation's page and issue it again."
    )


class BareSiteForm(ContactForm):
    address = fields.Line(label="Street address, or where it is", required=False)
    parcels = fields.Line(label="Parcel number", max_length=2000, required=False)
    reason = fields.Reason(label="Why are you correcting this?")
    sometimes_needed = ["address"]
    legend = "The owner, if you know"
    contact_needed = False

    def __init__(self, *args: Any, asks_for_owner: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        owner = self.groups[:1] if asks_for_owner else []
        self.groups = [Group("The site", ["address", "parcels"]), *owner, Group("For the record", ["reason"])]

    def clean_parcels(self) -> list[str]:
        typed = self.cleaned_data["parcels"]
        return parcel_numbers(typed) if typed else []

    def doubts(self) -> Iterator[str]:
        yield from super().doubts()
        # Only a changed parcel is held against the address, which here can be a description of the place.
        if self.is_changed("parcels"):
            yield from county.about_parcels(self.cleaned_data["parcels"], self.cleaned_data["address"])


class CorrectSite(StepPage[Project]):
    model = Project
    form_class = BareSiteForm
    title = "Correct the site's address"
    lead = "Lists, search, the map and the public register show the new address at once."
    done = "The site's details are corrected."

    def allowed(self) -> Who:
        return site_correctors(self.request.village.pack())

    def blocked(self) -> str:
        return "" if is_bare(self.subject) else HAS_APPLIED

    def form_options(self) -> dict[str, Any]:
        return {"asks_for_owner": not self.subject.applicant}

    def initial(self) -> dict[str, Any]:
        project = self.subject
        site = {"address": project.address, "parcels": ", ".join(project.parcel_numbers)}
        return site | contact_as_typed(project.owner)

    def context(self) -> dict[str, Any]:
        in_force = _papers_in_force(self.subject)
        return {"cautions": [_still_say(in_force)] if in_force else []}

    def perform(self, *, address: str, parcels: list[str], contact: Contact | None, reason: str) -> None:
        correct_site(self.subject, by=self.request.user, address=address, parcels=parcels, owner=contact, reason=reason)
