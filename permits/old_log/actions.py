"""Entering the permits of the years before Siltline. This sends no mail, and starts no deadline."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Any, Self

from django.utils import timezone

from accounts.models import User
from ordinances import words
from ordinances.wisconsin import start_of
from permits import events
from permits.applications.models import Application
from permits.issued.models import UNCLOSED, Permit
from permits.issued.models import State as PermitState
from permits.old_log.models import LoggedRow
from permits.plans.models import Plan
from permits.review.models import Review
from permits.review.states import State
from records.events import NOTE
from records.history.models import Event
from records.moves import Move
from records.paper_kinds import MESSAGE
from records.papers.models import Letter
from records.projects.models import Capacity, Involvement, Parcel, Party, Project
from records.search.keeping import party_words, project_words
from records.search.words import indexed, name_key
from records.village.models import Village

NO_OWNER = "Not in the log"
NEVER_ISSUED = {"withdrawn": State.WITHDRAWN, "denied": State.DISAPPROVED}
STATES = {"closed": PermitState.CLOSED, "revoked": PermitState.REVOKED}


def _can_track(permit: Permit) -> str:
    if permit.tracked:
        return "This permit is already being tracked."
    return ""


def _can_untrack(permit: Permit) -> str:
    if not (permit.imported and permit.tracked):
        return "Only a permit from the old log that is being tracked can stop being tracked."
    return ""


TRACK = Move[Permit]("track_permit", "Track this permit", ["intake"], UNCLOSED, guard=_can_track)
UNTRACK = Move[Permit]("untrack_permit", "Stop tracking this permit", ["intake"], UNCLOSED, guard=_can_untrack)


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
    status_word: str = ""  # The log's own word, where `status` has another: "cancelled" for "withdrawn".

    @classmethod
    def from_stored(cls, cells: dict[str, Any]) -> Self:
        values = dict(cells)
        for name in "received", "issued", "expires":
            values[name] = cells[name] and date.fromisoformat(cells[name])
        for name in "disturbed_sqft", "fee":
            values[name] = cells[name] and Decimal(cells[name])
        return cls(**values)

    def as_stored(self) -> dict[str, str | None]:
        return {name: None if value is None else str(value) for name, value in asdict(self).items()}

    def taking(self, other: "OldPermit", names: Iterable[str]) -> Self:
        """This row, with these fields from the other."""
        values = {name: getattr(other, name) for name in names}
        if "status" in values:
            values["status_word"] = other.status_word
        return replace(self, **values)

    @property
    def logged_as(self) -> str:
        return self.status_word or self.status or "issued"

    @property
    def parcels(self) -> list[str]:
        if not self.parcel:
            return []
        return self.parcel.split(", ")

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
        place = row.parcel or name_key(row.address or "")
        key = (place, name_key(row.owner or ""), row.began)
        if any(other.type == row.type for other in sites.get(key, ())):
            # A project has one permit of each kind, so a second of the same kind gets a project of its own.
            sites.setdefault(row.number, []).append(row)
        else:
            sites.setdefault(key, []).append(row)
    return list(sites.values())


def enter(village: Village, sites: Sequence[list[OldPermit]], *, by: User | None) -> list[Permit]:
    """Open a project for each site, with an application for each row, and return the permits that were issued.

    The caller holds the lock. The rows are written in bulk, since an action for each would take minutes.
    """
    pack_version = village.pack().effective
    applications, reviews, plans, permits = [], [], [], []
    history, notes, logged = [], [], []
    for project, rows in zip(_open_projects(sites), sites, strict=True):
        for row in rows:
            received_at = start_of(row.began)
            application = Application(
                project=project,
                number=row.number,
                received_at=received_at,
                as_submitted=as_submitted(row),
                ordinance=village.ordinance,
                pack_version=pack_version,
                online=False,
                imported=True,
            )
            review = Review(
                application=application,
                permit_kind=row.type,
                state=review_state(row),
                items_received_at=received_at,
                received_on_paper=True,
                logged_as=row.logged_as,
            )
            applications.append(application)
            reviews.append(review)
            logged.append(LoggedRow(application=application, cells=row.as_stored()))
            plans.append(Plan(review=review, version=1, received_at=received_at, items={}, figures={}, explanations={}))
            if row.issued:
                permits.append(permit_of(review, row))
            imported = {"number": row.number, "status": row.logged_as}
            history.append(Event.of_kind(events.IMPORTED, imported, project=project, by=by, at=received_at))
            if row.notes:
                notes.append(Event.of_kind(NOTE, {"reason": row.notes}, project=project, by=by, at=received_at))

    # The order matters: each row takes its foreign key from one that was saved before it.
    Application.objects.bulk_create(applications)
    LoggedRow.objects.bulk_create(logged)
    Review.objects.bulk_create(reviews)
    Plan.objects.bulk_create(plans)
    Event.objects.bulk_create(history + notes)
    Permit.objects.bulk_create(permits)
    return permits


def _open_projects(sites: Sequence[list[OldPermit]]) -> list[Project]:
    parcels_by_key = parcels_of(sites)
    projects, owners, involvements, parcel_links = [], [], [], []
    for rows in sites:
        parcels = [parcels_by_key[key] for key in rows[0].parcels]
        owner = owner_of(rows[0], parcels)
        project = _project(rows, owner, parcels)
        projects.append(project)
        owners.append(owner)
        for capacity in (Capacity.APPLICANT, Capacity.OWNER):
            involvements.append(Involvement(project=project, party=owner, capacity=capacity))
        for parcel in parcels:
            parcel_links.append(Project.parcels.through(project=project, parcel=parcel))
    Project.objects.bulk_create(projects)
    Party.objects.bulk_create(owners)
    Involvement.objects.bulk_create(involvements)
    Project.parcels.through.objects.bulk_create(parcel_links)
    return projects


def parcels_of(sites: Sequence[list[OldPermit]]) -> dict[str, Parcel]:
    """Every parcel that the sites name, by its key. Those that are not yet on file are added."""
    keys: set[str] = set()
    for rows in sites:
        keys.update(rows[0].parcels)
    parcels = [Parcel(key=key, number=key, words=indexed([], [key])) for key in keys]
    Parcel.objects.bulk_create(parcels, ignore_conflicts=True)
    return Parcel.objects.defer("outline").in_bulk(keys, field_name="key")


def owner_of(row: OldPermit, parcels: list[Parcel]) -> Party:
    """The row's owner, not yet saved."""
    owner = Party(name=row.owner or NO_OWNER, name_key=name_key(row.owner or ""), words="", address="")
    if row.owner:
        owner.words = party_words(owner)
    # The log has no mailing address. A parcel's will do, if the parcel still has the same owner.
    for parcel in parcels:
        if name_key(parcel.owner) == owner.name_key:
            owner.address = parcel.mailing_address
            break
    return owner


def description(row: OldPermit) -> str:
    """What the work is called, since a log does not say."""
    return f"Work of {row.began.year}, from the old log"


def _project(rows: list[OldPermit], owner: Party, parcels: list[Parcel]) -> Project:
    project = Project(description=description(rows[0]), address="", facts={}, on_file=True)
    for row in rows:
        if row.address:
            project.address = row.address
            break
    disturbed_sqft = max(row.disturbed_sqft or 0 for row in rows)
    if disturbed_sqft:
        project.facts = {"disturbed_sqft": str(disturbed_sqft)}
    numbers = [row.number for row in rows]
    numbers += [parcel.number for parcel in parcels]
    project.words = project_words(project, [owner], numbers)
    return project


def review_state(row: OldPermit) -> State:
    """How the review ended."""
    if row.issued:
        return State.APPROVED
    return NEVER_ISSUED[row.status or ""]


def permit_of(review: Review, row: OldPermit) -> Permit:
    """The permit of a row that has a date of issue, not yet saved."""
    assert row.issued
    state = permit_state(row)
    closed_on = None
    if state == PermitState.CLOSED:
        # The log does not say when a permit was closed, so use the nearest date that it has.
        closed_on = row.issued
        if row.expires and row.status != "withdrawn":
            closed_on = row.expires
        closed_on = min(closed_on, timezone.localdate())
    permit: Permit = Permit(
        review=review,
        number=row.number,
        state=state,
        deemed=False,
        tracked=False,
        issued_on=row.issued,
        last_day=row.expires,
        closed_on=closed_on,
        conditions=[],
        added_conditions=[],
    )
    return permit


def permit_state(row: OldPermit) -> PermitState:
    """The nearest state to the log's status. The review keeps the log's own word, which is what is shown."""
    if row.status in (None, "issued"):
        return PermitState.ACTIVE
    # Expiry is not a state: an active permit shows as expired once its last day has passed.
    if row.status == "expired" and row.expires and row.expires < timezone.localdate():
        return PermitState.ACTIVE
    return STATES.get(row.status or "", PermitState.CLOSED)


def as_submitted(row: OldPermit) -> dict[str, list[tuple[str, str]]]:
    """The row as labels and values, in the shape in which an application keeps what was submitted."""
    site = []
    if row.address:
        site.append(("Address", row.address))
    if row.parcel:
        site.append(("Parcel", row.parcel))
    if row.received:
        site.append(("Received", words.day(row.received)))
    if row.disturbed_sqft:
        site.append(("Area disturbed", words.area(row.disturbed_sqft)))
    if row.fee is not None:
        site.append(("Fee", words.money(row.fee)))
    parties = []
    if row.owner:
        parties.append(("Owner", row.owner))
    return {"site": site, "facts": [], "parties": parties}


def track(permit: Permit, *, by: User) -> None:
    """Start keeping deadlines and sending reminders for a permit that came from the old log."""
    with TRACK.making(permit, by=by) as act:
        permit.tracked = True
        permit.save()
        act.record(events.TRACKED, number=permit.number)


def untrack(permit: Permit, *, by: User, reason: str) -> None:
    """Stop the deadlines and reminders of an old permit that was tracked by mistake, and drop its unsent reminders."""
    with UNTRACK.making(permit, by=by) as act:
        permit.tracked = False
        permit.save()
        if not Permit.objects.unclosed().of(act.project).exists():
            # What the passing of time wrote is cited by no entry. A letter that a person wrote is.
            reminders = act.project.papers.filter(kind=MESSAGE.code, events=None)
            Letter.objects.waiting().filter(paper__in=reminders).update(cancelled=True)
        act.record(events.UNTRACKED, number=permit.number, reason=reason)
