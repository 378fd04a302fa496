"""Entering the permits of the years before Siltline. It sends nothing, and starts no clock."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.utils import timezone

from accounts.models import User
from ordinances import words
from ordinances.wisconsin import start_of
from permits import events
from permits.applications.models import Application
from permits.issued.models import UNCLOSED, Permit
from permits.issued.models import State as PermitState
from permits.plans.models import Plan
from permits.review.models import Review
from permits.review.states import State
from records.events import NOTE
from records.history.kinds import EventKind
from records.history.models import Event
from records.moves import Move
from records.projects.models import Capacity, Involvement, Parcel, Party, Project
from records.search.keeping import party_words, project_words
from records.search.words import indexed, name_key
from records.village.models import Village

NEVER_ISSUED = {"withdrawn": State.WITHDRAWN, "denied": State.DISAPPROVED}
STATES = {"closed": PermitState.CLOSED, "revoked": PermitState.REVOKED}
TRACK = Move[Permit](
    "track_permit", "Track this permit", ["intake"], UNCLOSED, lambda one: "It is tracked." * one.tracked
)


@dataclass(frozen=True)
class OldPermit:
    """A row of the log. It has a day received or a day issued, and a parcel or an address."""

    number: str
    type: str
    parcel: str | None
    address: str | None
    owner: str | None
    received: date | None
    issued: date | None
    expires: date | None
    status: str | None
    disturbed_sqft: Decimal | None
    fee: Decimal | None
    notes: str | None

    @property
    def parcels(self) -> list[str]:
        return self.parcel.split(", ") if self.parcel else []

    @property
    def began(self) -> date:
        day = self.received or self.issued
        assert day
        return day

    @property
    def is_in_force(self) -> bool:
        return self.status in (None, "issued") and (self.expires or date.max) >= timezone.localdate()


def sites_of(rows: Sequence[OldPermit]) -> list[list[OldPermit]]:
    """Permits of different kinds, asked for on one day by one owner for one site, are one project."""
    sites: dict[object, list[OldPermit]] = {}
    for row in rows:
        key = row.parcel or name_key(row.address or ""), name_key(row.owner or ""), row.began
        is_second = any(other.type == row.type for other in sites.get(key, ()))
        sites.setdefault(row.number if is_second else key, []).append(row)
    return list(sites.values())


def enter(village: Village, sites: Sequence[list[OldPermit]], *, by: User | None) -> list[Permit]:
    """The caller holds the lock. The rows are written in bulk, since an action for each would take minutes."""
    pack = village.pack()
    projects = _open_projects(sites)
    pairs = [(project, row) for project, rows in zip(projects, sites, strict=True) for row in rows]
    law = {"ordinance": village.ordinance, "pack_version": pack.effective, "online": False, "imported": True}
    applications = Application.objects.bulk_create(
        Application(
            project=project, number=row.number, received_at=start_of(row.began), as_submitted=_spelled(row), **law
        )
        for project, row in pairs
    )
    reviews = Review.objects.bulk_create(
        Review(
            application=application,
            permit_kind=row.type,
            state=State.APPROVED if row.issued else NEVER_ISSUED[row.status or ""],
            items_received_at=start_of(row.began),
            received_on_paper=True,
        )
        for application, (_, row) in zip(applications, pairs, strict=True)
    )
    empty: dict[str, object] = {"items": {}, "figures": {}, "explanations": {}}
    Plan.objects.bulk_create(Plan(review=one, version=1, received_at=one.items_received_at, **empty) for one in reviews)

    def event(project: Project, row: OldPermit, kind: EventKind, **data: object) -> Event:
        return Event.of_kind(kind, data, project=project, by=by, at=start_of(row.began))

    Event.objects.bulk_create(
        [
            event(project, row, events.IMPORTED, number=row.number, status=row.status or "issued")
            for project, row in pairs
        ]
        + [event(project, row, NOTE, reason=row.notes) for project, row in pairs if row.notes]
    )
    made = [_permit(review, row) for review, (_, row) in zip(reviews, pairs, strict=True) if row.issued]
    permits: list[Permit] = Permit.objects.bulk_create(made)
    return permits


def _open_projects(sites: Sequence[list[OldPermit]]) -> list[Project]:
    keys = {key for rows in sites for key in rows[0].parcels}
    Parcel.objects.bulk_create(
        [Parcel(key=key, number=key, words=indexed([], [key])) for key in keys], ignore_conflicts=True
    )
    parcels = Parcel.objects.defer("outline").in_bulk(keys, field_name="key")
    projects, owners = [], []
    for rows in sites:
        first, own = rows[0], [parcels[key] for key in rows[0].parcels]
        owner = Party(name=first.owner or "Not in the log", name_key=name_key(first.owner or ""))
        owner.words = party_words(owner) if first.owner else ""
        owner.address = next((one.mailing_address for one in own if name_key(one.owner) == owner.name_key), "")
        sqft = max(row.disturbed_sqft or 0 for row in rows)
        project = Project(
            description=f"Work of {first.began.year}, from the old log",
            address=next((row.address for row in rows if row.address), ""),
            facts={"disturbed_sqft": str(sqft)} if sqft else {},
            on_file=True,
        )
        project.words = project_words(project, [owner], [*(row.number for row in rows), *(one.number for one in own)])
        projects.append(project)
        owners.append(owner)
    Project.objects.bulk_create(projects)
    Party.objects.bulk_create(owners)
    Involvement.objects.bulk_create(
        Involvement(project=project, party=owner, capacity=capacity)
        for project, owner in zip(projects, owners, strict=True)
        for capacity in (Capacity.APPLICANT, Capacity.OWNER)
    )
    Project.parcels.through.objects.bulk_create(
        Project.parcels.through(project=project, parcel=parcels[key])
        for project, rows in zip(projects, sites, strict=True)
        for key in rows[0].parcels
    )
    return projects


def _permit(review: Review, row: OldPermit) -> Permit:
    assert row.issued
    today = timezone.localdate()
    has_run_out = (row.expires or date.max) < today
    is_open = row.status in (None, "issued") or (row.status == "expired" and has_run_out)
    state = PermitState.ACTIVE if is_open else STATES.get(row.status or "", PermitState.CLOSED)
    closed_on = (
        min((row.status != "withdrawn" and row.expires) or row.issued, today) if state == PermitState.CLOSED else None
    )
    terms: dict[str, object] = {
        "issued_on": row.issued,
        "last_day": row.expires,
        "closed_on": closed_on,
        "conditions": [],
        "added_conditions": [],
    }
    permit: Permit = Permit(review=review, number=row.number, state=state, deemed=False, tracked=False, **terms)
    return permit


def _spelled(row: OldPermit) -> dict[str, list[tuple[str, str]]]:
    site = {
        "Address": row.address,
        "Parcel": row.parcel,
        "Received": row.received and words.day(row.received),
        "Area disturbed": row.disturbed_sqft and words.area(row.disturbed_sqft),
        "Fee": None if row.fee is None else words.money(row.fee),
    }
    said = [(label, str(value)) for label, value in site.items() if value]
    return {"site": said, "facts": [], "parties": [("Owner", row.owner)] if row.owner else []}


def track(permit: Permit, *, by: User) -> None:
    with TRACK.making(permit, by=by) as act:
        permit.tracked = True
        permit.save()
        act.record(events.TRACKED, number=permit.number)
