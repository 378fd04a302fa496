"""Taking a corrected row of the old log, and undoing that. The caller holds the lock, and has checked the role."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from accounts.models import User
from ordinances.wisconsin import start_of
from permits import events
from permits.applications.models import Application
from permits.issued.models import Permit
from permits.issued.models import State as PermitState
from permits.old_log import actions, comparing
from permits.old_log.actions import OldPermit
from permits.old_log.comparing import SITE, TERM, Difference
from permits.old_log.models import LoggedRow
from permits.old_log.removing import delete_unused
from permits.review.models import Review
from records.access import Service, Who
from records.act import Act
from records.acting import acting_on
from records.events import NOTE
from records.history.models import WithdrawnNote
from records.projects.actions import WHEN_CORRECTED, readdressing
from records.projects.models import Capacity, Parcel, Project

COMMAND = Service("import", "The import command")
IMPORTERS = Who(anyone=True, services=[COMMAND])


def take(difference: Difference, *, by: User | None, file_name: str) -> dict[str, Any]:
    """Make the changes that are offered, and return what `undo` needs."""
    application, corrected = difference.application, difference.corrected
    project = application.project
    names = [change.field for change in difference.offered]
    site_before = comparing.site_on_file(project, difference.logged)
    others = [row for row in comparing.rows_on(project) if row.number != corrected.number]
    # A site's area is the largest that any of its permits gives.
    areas = [row.disturbed_sqft for row in [corrected, *others] if row.disturbed_sqft]
    site = replace(corrected, disturbed_sqft=max(areas, default=None))
    note = None
    with acting_on(project, by=by or COMMAND, who=IMPORTERS, confirmed=True) as act:
        _write(act, application, corrected, site, names)
        items = [str(change) for change in difference.offered if change.field != "notes"]
        act.record(events.LOG_CORRECTED, number=corrected.number, name=file_name, items=items)
        if "notes" in names:
            act.record(NOTE, reason=corrected.notes)
            note = project.history.order_by("id").values_list("pk", flat=True).last()
    return {"row": difference.logged.as_stored(), "site": site_before.as_stored(), "fields": names, "note": note}


def undo(taken: dict[str, Any], *, by: User | None, file_name: str, reason: str) -> None:
    """Put back what `take` changed. Nobody may have worked on the site since."""
    row, site = OldPermit.from_stored(taken["row"]), OldPermit.from_stored(taken["site"])
    application = comparing.applications([row.number]).get()
    mistaken = OldPermit.from_stored(application.logged.cells)
    items = []
    for name in taken["fields"]:
        if name != "notes":
            was, now = comparing.spelled(mistaken, name), comparing.spelled(row, name)
            items.append(str(comparing.Change(name, comparing.LABELS[name], was, now)))
    with acting_on(application.project, by=by or COMMAND, who=IMPORTERS, confirmed=True) as act:
        _write(act, application, row, site, taken["fields"])
        if taken["note"]:
            WithdrawnNote.objects.get_or_create(note_id=taken["note"])
        act.record(events.LOG_CORRECTION_UNDONE, number=row.number, name=file_name, items=items, reason=reason)


def _write(act: Act, application: Application, row: OldPermit, site: OldPermit, names: Collection[str]) -> None:
    if any(name in TERM for name in names):
        _write_term(application, row)
    Application.objects.filter(pk=application.pk).update(as_submitted=actions.as_submitted(row))
    LoggedRow.objects.filter(application=application).update(cells=row.as_stored())
    if any(name in SITE for name in names):
        with readdressing(act):
            _write_site(act.project, site, names)
        for follow in WHEN_CORRECTED:
            follow(act)


def _write_term(application: Application, row: OldPermit) -> None:
    """The states are set as an import sets them. No transition fits, since nothing happened but a slip of the pen."""
    review = Review.objects.get(application=application)
    received_at = start_of(row.began)
    Project.objects.filter(
        pk=application.project_id, description=actions.description(OldPermit.from_stored(application.logged.cells))
    ).update(description=actions.description(row))
    Application.objects.filter(pk=application.pk).update(received_at=received_at)
    Review.objects.filter(pk=review.pk).update(
        state=actions.review_state(row), items_received_at=received_at, logged_as=row.logged_as
    )
    permits = Permit.objects.filter(review=review)
    if not row.issued:
        permits.update(state=PermitState.NOT_IN_EFFECT, closed_on=None)
        return
    permit = actions.permit_of(review, row)
    if not permits.update(**{name: getattr(permit, name) for name in ("state", "issued_on", "last_day", "closed_on")}):
        permit.save()


def _write_site(project: Project, site: OldPermit, names: Collection[str]) -> None:
    earlier_parcels = list(project.parcels.all())
    parcels = earlier_parcels
    if "parcel" in names:
        parcels = list(actions.parcels_of([[site]]).values())
        project.parcels.set(parcels)
        delete_unused(Parcel.objects.filter(pk__in=[parcel.pk for parcel in earlier_parcels]))
    if "address" in names:
        project.address = site.address or ""
    if "disturbed_sqft" in names:
        project.facts.pop("disturbed_sqft", None)
        if site.disturbed_sqft:
            project.facts["disturbed_sqft"] = str(site.disturbed_sqft)
    project.save(update_fields=["address", "facts"])

    owner = project.party(Capacity.OWNER)
    if owner and ("owner" in names or "parcel" in names):
        if "owner" in names:
            owner.name = site.owner or actions.NO_OWNER
        # A mailing address that was borrowed from the county's list follows the name and parcel. A typed one stays.
        if owner.address in ["", *(parcel.mailing_address for parcel in earlier_parcels)]:
            owner.address = actions.owner_of(replace(site, owner=owner.name), parcels).address
        owner.save(update_fields=["name", "address"])
