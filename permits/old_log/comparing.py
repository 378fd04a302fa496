"""Comparing a row of the old log with what it said last time, and with what is on file now."""

import hashlib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import Prefetch, QuerySet

from ordinances import words
from ordinances.wisconsin import local_day
from permits.applications.models import Application
from permits.issued.models import Permit
from permits.old_log.actions import NEVER_ISSUED, NO_OWNER, OldPermit, permit_state
from permits.old_log.models import LoggedRow
from permits.review.models import Review
from records.events import DETAILS_CORRECTED, NOTE
from records.history.models import Event
from records.projects.models import Capacity, Project

LABELS = {
    "parcel": "Parcel",
    "address": "Address",
    "owner": "Owner",
    "received": "Date received",
    "issued": "Date issued",
    "expires": "Expiration date",
    "status": "Status",
    "disturbed_sqft": "Area disturbed",
    "fee": "Fee",
    "notes": "Notes",
}
SITE = ("parcel", "address", "owner", "disturbed_sqft")  # The permits of one project share these.
TERM = ("received", "issued", "expires", "status")  # These must agree, so they are taken together or not at all.


@dataclass(frozen=True)
class Change:
    """One cell that differs, in words. `kept` says why the record stays as it is, if it does."""

    field: str
    label: str
    was: str
    now: str
    kept: str = ""

    def __str__(self) -> str:
        return f"{self.label}: from “{self.was}” to “{self.now}”"


@dataclass(frozen=True)
class Difference:
    """How a row differs from the last time that it was imported. `shared_with` are the site's other permits."""

    application: Application
    logged: OldPermit
    row: OldPermit
    changes: list[Change]
    shared_with: list[str] = field(default_factory=list)

    @property
    def offered(self) -> list[Change]:
        return [change for change in self.changes if not change.kept]

    @property
    def corrected(self) -> OldPermit:
        return self.logged.taking(self.row, [change.field for change in self.offered])

    @property
    def token(self) -> str:
        """Stands for exactly what a person was shown, so that nothing else is taken in its place."""
        return hashlib.sha256(repr((self.row.number, self.changes)).encode()).hexdigest()[:20]


def logged_rows() -> dict[str, OldPermit]:
    """Every row that has been imported, by its number."""
    rows = map(OldPermit.from_stored, LoggedRow.objects.values_list("cells", flat=True))
    return {row.number: row for row in rows}


def spelled(row: OldPermit, name: str) -> str:
    value = getattr(row, name)
    if name == "status":
        return row.logged_as.capitalize()
    if value is None:
        return ""
    if isinstance(value, date):
        return words.day(value)
    if name == "fee":
        return words.money(value)
    if name == "disturbed_sqft":
        return words.area(value) if value else ""
    if name == "parcel":
        return ", ".join(sorted(row.parcels))
    return str(value)


def differing(logged: OldPermit, row: OldPermit) -> list[str]:
    """The fields in which the row differs. A note that was deleted from the log stays in the history."""
    if logged == row:
        return []
    names = [name for name in LABELS if spelled(logged, name) != spelled(row, name)]
    return [name for name in names if name != "notes" or row.notes]


def applications(numbers: Collection[str]) -> QuerySet[Application]:
    """These imported applications, with all that `compare` reads."""
    entries = Event.objects.filter(code__in=[NOTE.code, DETAILS_CORRECTED.code], withdrawal=None)
    return Application.objects.filter(imported=True, number__in=numbers).prefetch_related(
        "logged",
        "reviews__granted",
        "project__parcels",
        "project__involvements",
        "project__applications__logged",
        Prefetch("project__history", entries, to_attr="notes_and_corrections"),
    )


def rows_on(project: Project) -> list[OldPermit]:
    imported = [application for application in project.applications.all() if application.imported]
    return [OldPermit.from_stored(application.logged.cells) for application in imported]


def review_of(application: Application) -> Review:
    [review] = application.reviews.all()
    return review


def site_on_file(project: Project, row: OldPermit) -> OldPermit:
    """The row, with the site's details as they stand in Siltline."""
    owner = project.party(Capacity.OWNER)
    area = project.facts.get("disturbed_sqft")
    return replace(
        row,
        parcel=", ".join(parcel.key for parcel in project.parcels.all()) or None,
        address=project.address or None,
        owner=owner.name if owner and owner.name != NO_OWNER else None,
        disturbed_sqft=Decimal(area) if area else None,
    )


def compare(application: Application, row: OldPermit, file: Mapping[str, OldPermit]) -> Difference:
    """`application` comes from `applications`. `file` has the file's other changed rows, by number."""
    project: Any = application.project
    logged = OldPermit.from_stored(application.logged.cells)
    names = differing(logged, row)
    if any(
        entry.code == NOTE.code and entry.data.get("reason") == row.notes for entry in project.notes_and_corrections
    ):
        names = [name for name in names if name != "notes"]
    changes = []
    for name in names:
        kept = ""
        if name in SITE:
            kept = next(_site_obstacles(project, name, row, file), "")
        elif name in TERM:
            kept = next(_term_obstacles(review_of(application), logged, row), "")
        changes.append(Change(name, LABELS[name], spelled(logged, name), spelled(row, name), kept))
    shared_with = []
    if any(change.field in SITE and not change.kept for change in changes):
        shared_with = [other.number for other in rows_on(project) if other.number != row.number]
    return Difference(application, logged, row, changes, shared_with)


def _site_obstacles(project: Any, name: str, row: OldPermit, file: Mapping[str, OldPermit]) -> Iterator[str]:
    on_file = spelled(site_on_file(project, row), name)
    if on_file == spelled(row, name):
        return
    rows = rows_on(project)
    [own] = [logged for logged in rows if logged.number == row.number]
    if name == "disturbed_sqft":
        own = max(rows, key=lambda logged: logged.disturbed_sqft or 0)
    if any(entry.code == DETAILS_CORRECTED.code for entry in project.notes_and_corrections):
        is_from_log = on_file == spelled(own, name)
    else:
        # It may have come from another row on the site or, for a parcel, have been found by its address.
        is_from_log = name == "parcel" or on_file in [spelled(logged, name) for logged in rows]
    if not is_from_log:
        yield f"Staff have since corrected the site, and this is now “{on_file}”."
    if len(rows) < len(project.applications.all()):
        yield "The site now has an application of its own."
    owner = project.party(Capacity.OWNER)
    if name == "owner" and (not owner or owner.same_as_id or owner.duplicates.exists()):
        yield "Staff have since merged or removed this owner's record."
    for logged in rows:
        other = file.get(logged.number)
        if (
            other
            and name != "disturbed_sqft"
            and spelled(other, name) not in (spelled(logged, name), spelled(row, name))
        ):
            yield f"{other.number} is on the same site, and its row now says “{spelled(other, name)}”."


def _term_obstacles(review: Review, logged: OldPermit, row: OldPermit) -> Iterator[str]:
    if not _holds_together(row):
        yield "With the columns that this file lacks, the dates and the status would contradict each other."
    received_at = review.application.received_at
    if not received_at or local_day(received_at) != logged.began:
        yield "Staff have since corrected the date received."
    permit = review.permit
    if not permit:
        return
    if not is_as_logged(permit, logged):
        last_day = f", with a last day of {words.day(permit.last_day)}" if permit.last_day else ""
        yield f"Staff have since changed this permit. It is now {permit.status.lower()}{last_day}."
    if permit.tracked and not (row.issued and permit_state(row) == permit.state):
        yield "This permit is tracked. Close it from its own page, or stop tracking it first."
    if not row.issued and (permit.practices.exists() or permit.visits.exists()):
        yield "Staff have since entered a practice or an inspection under this permit."


def _holds_together(row: OldPermit) -> bool:
    if not row.issued:
        return bool(row.received) and row.status in NEVER_ISSUED
    days = list(filter(None, [row.received, row.issued, row.expires]))
    return days == sorted(days) and row.status != "denied"


def is_as_logged(permit: Permit, logged: OldPermit) -> bool:
    """Whether its dates and state are still those that the log gave it."""
    if (permit.issued_on, permit.last_day) != (logged.issued, logged.expires):
        return False
    if permit.closed_on and not permit.was_closed_in_the_log:
        return False
    # One that was logged as expired before its last day was stored as closed.
    return permit.state == permit_state(logged) or (logged.status == "expired" and permit.was_closed_in_the_log)
