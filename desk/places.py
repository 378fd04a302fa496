"""What is on the map. The page, its list and the county's GIS all get these."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, prefetch_related_objects
from django.urls import reverse
from django.utils import timezone

from enforcement.pages import orders_in_force
from ordinances import words
from permits.issued.models import UNCLOSED, Permit, State
from permits.practices.models import Practice
from records.projects.models import Parcel, Project

KINDS = {"stop": "Stop-work order", "site": "Active site", "practice": "Pond or other stormwater practice"}


@dataclass(frozen=True)
class Place:
    kind: str
    name: str
    detail: str
    project: Project
    url: str
    point: tuple[float, float] | None
    pin_url: str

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
    pin = reverse("pin_site", args=[project.pk])
    return Place(kind, project.place, detail, project, project.get_absolute_url(), project.location, pin)


def _practice(practice: Practice) -> Place:
    project = practice.project
    return Place(
        kind="practice",
        name=f"{practice}, {project}",
        detail=practice.kind,
        project=project,
        url=practice.get_absolute_url(),
        point=practice.point or project.location,
        pin_url=reverse("pin_practice", args=[practice.pk]),
    )


def _active_sites() -> dict[Project, list[str]]:
    """Each active site, with its permits in words.

    A site is active until its work is finished. One from the old log that is not tracked is active while its permit
    is in force.
    """
    in_force = Q(state=State.ACTIVE) & ~Q(last_day__lt=timezone.localdate())
    permits = Permit.objects.standing().filter(Q(tracked=True, state__in=UNCLOSED) | in_force)
    sites: dict[Project, list[str]] = {}
    for permit in permits.prefetch_related("review__application__project__parcels", "work_notices"):
        if not (permit.tracked and permit.upkeep_ended_at):
            sites.setdefault(permit.project, []).append(f"{permit} ({permit.status.lower()})")
    return sites


def places() -> list[Place]:
    """Sites under a stop-work order, then the other active sites, then permanent stormwater practices."""
    stopped = {}
    for order in orders_in_force():
        stopped[order.project] = f"{order.violation}, since {words.day(order.taken_at)}"
    prefetch_related_objects(list(stopped), "parcels")

    shown = []
    for project, detail in stopped.items():
        shown.append(_site("stop", project, detail))
    for project, permits in _active_sites().items():
        if project not in stopped:
            shown.append(_site("site", project, words.listed(permits)))
    for practice in Practice.objects.standing().prefetch_related("permit__review__application__project__parcels"):
        shown.append(_practice(practice))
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
