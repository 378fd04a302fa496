"""What is on the map. The page, its list and the county's GIS all get these."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from enforcement import in_force
from ordinances import words
from permits.issued.models import UNCLOSED, Permit, State
from permits.practices.models import Practice
from permits.review.models import Review
from records.presence import OF_PERMIT, OF_REVIEW
from records.projects.models import Parcel, Project
from ui.paths import path_to

KINDS = {"stop": "Stop-work order", "site": "Active site", "practice": "Pond or other stormwater practice"}
Box = tuple[float, float, float, float]  # West, south, east and north, in degrees.

# The bulky columns on the way from a practice to its project.
UNREAD = [
    "permit__conditions",
    "permit__review__evaluation",
    "permit__review__application__screening",
    "permit__review__application__as_submitted",
    "permit__review__application__project__facts",
]


@dataclass(frozen=True)
class Place:
    kind: str
    name: str
    detail: str
    project: Project
    url: str
    point: tuple[float, float] | None
    pin_url: str
    key: int = 0  # Of the project or the practice.

    @property
    def label(self) -> str:
        return KINDS[self.kind]

    def as_feature(self) -> dict[str, Any]:
        return {
            "type": "Feature",
            "geometry": self.point and {"type": "Point", "coordinates": self.point},
            "properties": {
                "kind": self.kind,
                "name": self.name,
                "detail": self.detail,
                "url": self.url,
                "project": self.project.pk,
                "parcels": self.project.parcel_numbers,
            },
        }


def _site(kind: str, project: Project, detail: str) -> Place:
    pin = path_to("pin_site", project.pk)
    return Place(kind, project.place, detail, project, project.get_absolute_url(), project.location, pin, project.pk)


def _practice(practice: Practice) -> Place:
    project = practice.project
    return Place(
        kind="practice",
        name=f"{practice}, {project}",
        detail=practice.kind,
        project=project,
        url=practice.get_absolute_url(),
        point=practice.point or project.location,
        pin_url=path_to("pin_practice", practice.pk),
        key=practice.pk,
    )


def _active_permits() -> QuerySet[Permit]:
    """A site is active until its work is finished.

    One from the old log that is not tracked is active while its permit is in force.
    """
    unexpired = Q(state=State.ACTIVE) & ~Q(last_day__lt=timezone.localdate())
    at_work = Q(tracked=True, seen_finished_at=None) | (Q(tracked=False) & unexpired)
    permits: QuerySet[Permit] = Permit.objects.filter(at_work, state__in=UNCLOSED)
    return permits


def within(box: Box, path: str = "") -> Q:
    west, south, east, north = box
    return Q(**{f"{path}latitude__range": (south, north), f"{path}longitude__range": (west, east)})


def _site_within(box: Box, path: str = "") -> Q:
    """Its pin is, or it has none and one of its parcels is. `path` leads to the project."""
    parcels = Parcel.objects.filter(within(box), projects=OuterRef(f"{path}pk"))
    return within(box, path) | Q(Exists(parcels), **{f"{path}latitude": None})


def _sites(keys: set[int], box: Box | None, after: int, most: int | None) -> list[Project]:
    """The keys are read first. Given them as a subquery, PostgreSQL would go through every project in order."""
    wanted = sorted(key for key in keys if key > after)
    projects = Project.objects.defer("facts", "words").order_by("pk").prefetch_related("parcels")
    if box:
        return list(projects.filter(_site_within(box), pk__in=wanted)[:most])
    return list(projects.filter(pk__in=wanted[:most]))


def _stopped_keys() -> set[int]:
    return set(in_force.stop_work_orders().values_list("violation__project", flat=True))


def _stopped(box: Box | None, after: int, most: int | None) -> list[Place]:
    orders = in_force.stop_work_orders()
    projects = _sites(_stopped_keys(), box, after, most)
    details = {}
    for order in orders.filter(violation__project__in=projects).select_related("violation").order_by("id"):
        details[order.violation.project_id] = f"{order.violation}, since {words.day(order.taken_at)}"
    return [_site("stop", project, details[project.pk]) for project in projects if project.pk in details]


def _active(box: Box | None, after: int, most: int | None) -> list[Place]:
    keys = set(_active_permits().values_list(OF_REVIEW, flat=True)) - _stopped_keys()
    projects = _sites(keys, box, after, most)
    reviews = Review.objects.filter(application__project__in=projects)
    permits = _active_permits().filter(review__in=reviews).annotate(site=F(OF_REVIEW)).order_by("id")
    details = defaultdict(list)
    for permit in permits.only("number", "state", "last_day", "closed_on", "tracked"):
        details[permit.site].append(f"{permit} ({permit.status.lower()})")
    return [_site("site", project, words.listed(details[project.pk])) for project in projects]


def _practices(box: Box | None, after: int, most: int | None) -> list[Place]:
    practices = Practice.objects.standing().filter(pk__gt=after).defer(*UNREAD)
    if box:
        practices = practices.filter(within(box) | (Q(latitude=None) & _site_within(box, f"{OF_PERMIT}__")))
    return [_practice(practice) for practice in practices.prefetch_related(f"{OF_PERMIT}__parcels")[:most]]


def of_kind(kind: str, *, box: Box | None = None, after: int = 0, most: int | None = None) -> list[Place]:
    """The places of one of the `KINDS`, oldest first: those in the `box`, and `after` the place with that key."""
    return {"stop": _stopped, "site": _active, "practice": _practices}[kind](box, after, most)


def places() -> list[Place]:
    """Sites under a stop-work order, then the other active sites, then permanent stormwater practices."""
    shown = []
    for kind in KINDS:
        shown += of_kind(kind)
    return shown


def _outline(parcel: Parcel) -> dict[str, Any]:
    url = parcel.get_absolute_url()
    return {
        "type": "Feature",
        "geometry": {"type": "MultiPolygon", "coordinates": json.loads(parcel.outline)},
        "properties": {"kind": "parcel", "name": parcel.number, "detail": parcel.address, "url": url},
    }


def outlines(parcels: Iterable[Parcel]) -> list[dict[str, Any]]:
    """A GeoJSON feature for each parcel whose outline is known."""
    return [_outline(parcel) for parcel in parcels if parcel.outline]


def collection(found: list[Place]) -> dict[str, Any]:
    """The places as GeoJSON, followed by the outlines of their parcels."""
    features = []
    parcels: list[Parcel] = []
    for place in found:
        features.append(place.as_feature())
        parcels += place.project.parcels.all()
    features += outlines(dict.fromkeys(parcels))  # Each parcel once.
    return {"type": "FeatureCollection", "features": features}
