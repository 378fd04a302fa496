"""A site as a row of a page and as a pin on its map, and what the desk says of the round."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from inspections.rounds.actions import inspectors
from inspections.rounds.models import round_of
from inspections.rounds.ranking import Reason, Site
from inspections.rounds.sites import open_permits
from inspections.rounds.storm import recent_storm
from inspections.visits.models import Visit
from ordinances.wisconsin import local_day
from records.presence import OF_PERMIT, OF_REVIEW
from records.village.models import Village
from ui.paths import path_to
from ui.prebuilt import Gap, Prebuilt, counted

# For each kind of site: the route of its own page, and of the page that sets its position.
ROUTES = {"site": ("project", "pin_site"), "pond": ("practice", "pin_practice"), "visit": ("appointment", "")}
FILES = {"inspect": "site_file", "inspect_practice": "practice_file"}


@dataclass(frozen=True)
class Row:
    """A site as one person sees it. `number` is its place in the list or in the round."""

    site: Site
    number: int
    viewer: User

    @property
    def kind(self) -> str:
        return self.site.key.partition("-")[0]

    def _path(self, route: str) -> str:
        return route and path_to(route, int(self.site.key.partition("-")[2]))

    @property
    def url(self) -> str:
        return self._path(ROUTES[self.kind][0])

    @property
    def pin_url(self) -> str:
        return self._path(ROUTES[self.kind][1])

    @property
    def reasons(self) -> list[Reason]:
        """Those that count, the weightiest first."""
        return sorted((reason for reason in self.site.reasons if reason.points), key=lambda reason: -reason.points)

    @property
    def notes(self) -> list[str]:
        return [reason.text for reason in self.site.reasons if not reason.points]

    @property
    def forms(self) -> list[dict[str, str]]:
        """Those that the viewer may fill in. An inspection's has a `file`: its last report and plan."""
        links = []
        for form in self.site.forms:
            if not self.viewer.roles.isdisjoint(form.roles):
                file = path_to(FILES[form.route], form.key) if form.route in FILES else ""
                links.append({"label": form.label, "url": path_to(form.route, form.key), "file": file})
        return links

    def as_pin(self) -> dict[str, Any]:
        reasons = self.reasons
        return {
            "key": self.site.key,
            "number": self.number,
            "name": self.site.name,
            "point": self.site.point,
            "reasons": [reason.text for reason in reasons],
            "tone": reasons[0].tone if reasons else "plain",
        }


def map_of(village: Village, rows: list[Row], **more: Any) -> dict[str, Any] | None:
    """What static/round-map.js draws. With no site to pin there is no map."""
    pins = [row.as_pin() for row in rows if row.site.point]
    if not pins:
        return None
    return {"pins": pins, "outlines": reverse("map_outlines"), **village.map_background, **more}


def for_the_desk(village: Village, user: User) -> dict[str, Any]:
    """The person's round, and the storm if some site at work has not been seen since."""
    if not inspectors(village.pack()).includes(user):
        return {}
    storm = recent_storm(village, timezone.now())
    kinds = tuple(kind for kind, rules in village.pack().permits.items() if rules.life.inspections)
    unseen = 0
    if storm and kinds:
        unseen = _count_unseen(storm.ended_at, day=local_day(storm.ended_at), kinds=kinds)[0]
    return {"storm": storm, "unseen": unseen, "round": round_of(user)}


@Prebuilt
def _count_unseen(since: Gap, *, day: date, kinds: tuple[str, ...]) -> QuerySet[Any, int]:
    visits = Visit.objects.filter(struck=False, practice=None, at__gte=since, permit__isnull=False)
    at_work = open_permits().filter(seen_finished_at=None, review__permit_kind__in=kinds, issued_on__lte=day)
    unseen = at_work.exclude(**{f"{OF_REVIEW}__in": visits.values(OF_PERMIT)})
    return counted(unseen, distinct=OF_REVIEW)
