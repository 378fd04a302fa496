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

KINDS = {"stop": "Stop-work order", "site": "Active site", "practice": "Permanent practice"}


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
        said = {"kind": self.kind, "name": self.name, "detail": self.detail, "url": self.url}
        return {
            "type": "Feature",
            "geometry": self.point and {"type": "Point", "coordinates": self.point},
            "properties": said | {"project": self.project.pk, "parcels": self.project.parcel_numbers},
        }


def _site(kind: str, project: Project, detail: str) -> Place:
    pin = reverse("pin_site", args=[project.pk])
    return Place(kind, project.place, detail, project, project.get_absolute_url(), project.location, pin)


def places() -> list[Place]:
    """A site is active until its work is finished. One that is not tracked counts while its permit is in force."""
    running = Q(state=State.ACTIVE) & ~Q(last_day__lt=timezone.localdate())
    permits = Permit.objects.standing().filter(Q(tracked=True, state__in=UNCLOSED) | running)
    active: dict[Project, list[str]] = {}
    for permit in permits.prefetch_related("review__application__project__parcels", "work_notices"):
        if not (permit.tracked and permit.finished_at):
            active.setdefault(permit.project, []).append(f"{permit} ({permit.status.lower()})")
    stopped = {one.project: f"{one.violation}, since {words.day(one.taken_at)}" for one in orders_in_force()}
    prefetch_related_objects(list(stopped), "parcels")
    found = [_site("stop", project, detail) for project, detail in stopped.items()]
    found += [_site("site", project, words.listed(each)) for project, each in active.items() if project not in stopped]
    for one in Practice.objects.standing().prefetch_related("permit__review__application__project__parcels"):
        point, pin = one.point or one.project.location, reverse("pin_practice", args=[one.pk])
        found.append(
            Place("practice", f"{one}, {one.project}", one.kind, one.project, one.get_absolute_url(), point, pin)
        )
    return found


def outlines(parcels: Iterable[Parcel]) -> list[dict[str, Any]]:
    return [
        {
            "type": "Feature",
            "geometry": {"type": "MultiPolygon", "coordinates": json.loads(one.outline)},
            "properties": {"kind": "parcel", "name": one.number, "detail": one.address, "url": one.get_absolute_url()},
        }
        for one in parcels
        if one.outline
    ]


def collection(found: list[Place]) -> dict[str, Any]:
    parcels = dict.fromkeys(parcel for place in found for parcel in place.project.parcels.all())
    return {"type": "FeatureCollection", "features": [place.as_feature() for place in found] + outlines(parcels)}
