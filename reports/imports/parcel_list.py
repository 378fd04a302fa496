"""The county's list of parcels, in the statewide layout or its own."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from ordinances import words
from ordinances.wisconsin import is_in_wisconsin
from permits.review.models import Review
from records.act import Act
from records.locking import in_batches, locked
from records.projects.models import Parcel, Project
from records.search.words import indexed, name_key, words_in
from records.village.models import Village
from reports import events
from reports.imports import cells, outlines
from reports.imports.reading import Field, Layout, Progress, Reading, Remark, Row, Skip, lost_zeros
from ui.rows import plain

BATCH, STATEMENT = 500, 500
FIELDS = {
    "parcel": Field(
        "Parcel number",
        "parcelid, parcel, parcel no, parcel number, parcel num, tax key, tax key no, tax key number, pin, taxparcelid",
    ),
    "address": Field(
        "Site address",
        "siteadress, site address, site addr, property address, prop address, situs address, address, location",
    ),
    "owner": Field("Owner", "ownernme1, owner, owner name, owner 1, owner name 1, property owner, name"),
    "second_owner": Field("Second owner", "ownernme2, owner 2, owner name 2, co-owner"),
    "mailing_address": Field(
        "Mailing address",
        "pstladress, mailing address, mail address, mail addr, owner address, owner addr, "
        "billing address, billing street address",
    ),
    "mailing_city": Field(
        "Mailing city",
        "mailing city, mail city, owner city, owner city state zip, city state zip, billing city state zip",
    ),
    "mailing_state": Field("Mailing state", "mailing state, mail state, owner state"),
    "mailing_zip": Field("Mailing ZIP code", "mailing zip, mail zip, owner zip"),
    "acres": Field("Acres", "gisacres, acres, acreage, total acres, deedacres, assdacres, assessed acres"),
    "latitude": Field("Latitude", "latitude, lat"),
    "longitude": Field("Longitude", "longitude, lon, long, lng"),
}
NO_PARCEL = re.compile(r"(ROW|RW|RIGHTOFWAY|WATER|HYDRO|GAP|OVERLAP|RAIL|ROAD)\d*|\D+")
FIGURES = ("acres", "latitude", "longitude")
KEPT = ("address", "owner", "mailing_address", *FIGURES, "outline")


@dataclass(slots=True)
class Listed:
    parcel: str
    number: str
    address: str | None
    owner: str | None
    mailing_address: str | None
    acres: float | None
    latitude: float | None
    longitude: float | None
    outline: str


def _figure(cell: Any, signed: bool = False) -> float | None:
    value = cells.number(cell, fine=True, signed=signed)
    return None if value is None else float(value)


def _read(row: Row) -> Listed:
    typed, said = cells.said(row.cells.get("parcel", "")), {}
    for key in "address", "owner", "second_owner", "mailing_address", "mailing_city", "mailing_state", "mailing_zip":
        said[key] = str(row.read(key, cells.short, 190) or "") if key in row.cells else ""
    if NO_PARCEL.fullmatch(Parcel.key_of(typed)) or not (typed or said["owner"]):
        raise Skip(
            f"“{typed[:40]}” is a right of way, water or the like." if typed else "It has no number and no owner."
        )
    if (key := row.read("parcel", cells.parcel, row.sheet.padded_to) or "") == "" and not row.problems:
        row.fault("parcel", "It is empty.")
    outline, middle = row.read("geometry", outlines.read) or ("", None)
    latitude, longitude = (row.read(name, _figure, True) or None for name in ("latitude", "longitude"))
    if middle and not (latitude and longitude):
        longitude, latitude = middle
    if (latitude or longitude) and not row.problems and not is_in_wisconsin(longitude or 0, latitude or 0):
        row.fault("latitude", f"Latitude {latitude} and longitude {longitude} are not in Wisconsin. {outlines.MEND}")
    town = f"{said['mailing_state']} {said['mailing_zip']}".strip()
    return Listed(
        key,
        typed if re.fullmatch(r"[\w -]+", typed) else key,
        said["address"] or None,
        " & ".join(filter(None, [said["owner"], said["second_owner"]])) or None,
        ", ".join(filter(None, [said["mailing_address"], said["mailing_city"], town]))[:400] or None,
        row.read("acres", _figure),
        latitude,
        longitude,
        outline,
    )


LAYOUT = Layout(FIELDS, ["parcel"], 300_000, _read)


def layout(village: Village | None) -> Layout:
    return LAYOUT


def check(reading: Reading, village: Village | None) -> None:
    """A parcel in several pieces has a row for each, and those are joined."""
    known = Parcel.objects.filter(key__startswith="0").values_list("key", flat=True)[:1000] if village else ()
    if stray := next((one for one in reading.headings if plain(one).startswith("permit")), None):
        reading.problems.append(Remark(None, stray, "This looks like a log of permits, not the county's parcels."))
    lost = lost_zeros([*known, *(one.parcel for one in reading.records)])
    seen: dict[str, tuple[Listed, Row]] = {}

    def sound(one: Listed, row: Row) -> bool:
        first, place = seen.setdefault(one.parcel, (one, row))
        if message := lost(one.parcel):
            row.fault("parcel", message)
        elif place is not row and name_key(first.owner or "") != name_key(one.owner or ""):
            row.fault("parcel", f"Row {place.number} has the same parcel, with another owner.")
        elif place is not row:
            if one.outline and one.outline != first.outline:
                first.outline = json.dumps(json.loads(first.outline or "[]") + json.loads(one.outline))
            reading.skipped.append(
                row.remark("", f"It is the same parcel as row {place.number}, whose acres are kept.")
            )
        return place is row

    reading.keep(sound)


def shown(one: Listed) -> dict[str, Any]:
    return {name: getattr(one, name) for name in ("parcel", *KEPT) if name != "outline"}


def _changes(batches: Iterable[Sequence[Listed]]) -> Iterator[list[tuple[Listed, dict[str, Any]]]]:
    """In batches: each parcel that is new or would change, as it is kept now. An empty cell changes nothing."""
    for batch in batches:
        rows = Parcel.objects.filter(key__in=[one.parcel for one in batch]).values("key", "earlier_owners", *KEPT)
        kept: dict[str, Any] = {row["key"]: row for row in rows}
        pairs = [(one, kept.get(one.parcel, {})) for one in batch]
        yield [
            (one, was)
            for one, was in pairs
            if not was or any((new := getattr(one, name)) and new != was[name] for name in KEPT)
        ]


def _sold(one: Listed, was: dict[str, Any]) -> bool:
    return bool(one.owner and was.get("owner") and name_key(one.owner) != name_key(was["owner"]))


def _under_agreement() -> dict[str, list[Project]]:
    """By parcel: the sites whose owner must keep something up."""
    bound = Review.objects.filter(Q(agreement__recorded_on__isnull=False) | Q(granted__practices__retired=False))
    sites: dict[str, list[Project]] = {}
    for project in Project.objects.filter(pk__in=bound.values("application__project")).prefetch_related("parcels"):
        for parcel in project.parcels.all():
            sites.setdefault(parcel.key, []).append(project)
    return sites


def _new_keepers(
    batch: list[tuple[Listed, dict[str, Any]]], sites: dict[str, list[Project]]
) -> Iterator[tuple[Project, dict[str, Any]]]:
    """The first time, the county's spelling is held loosely against the name in the application."""
    for one, was in batch:
        for project in sites.get(one.parcel, ()) if one.owner else ():
            before = was.get("owner") or str(project.owner or "")
            is_other = (
                _sold(one, was) if was.get("owner") else set(words_in(before)).isdisjoint(words_in(one.owner or ""))
            )
            if is_other:
                yield project, {"parcel": one.number, "old": before, "new": one.owner or ""}


def _outcome(reading: Reading, write: Any = None) -> dict[str, Any]:
    sites, new, changed, sold, keepers = _under_agreement(), 0, 0, 0, []
    for place, batch in enumerate(_changes(in_batches(reading.records, BATCH, resting=bool(write))), 1):
        found = list(_new_keepers(batch, sites))
        new, changed = new + sum(not was for _, was in batch), changed + sum(bool(was) for _, was in batch)
        sold += sum(_sold(*pair) for pair in batch)
        keepers += [said | {"site": str(project), "url": project.get_absolute_url()} for project, said in found]
        if write:
            write(batch, found, min(place * BATCH, len(reading.records)))
    same = len(reading.records) - new - changed
    lines = [
        f"{words.counted(new, 'parcel')} new",
        f"{changed:,} updated, {sold:,} of them with a new owner",
        f"{same:,} unchanged",
    ]
    return {"lines": lines, "new_keepers": keepers}


def foresee(reading: Reading) -> dict[str, Any]:
    return _outcome(reading)


def _columns(one: Listed, was: dict[str, Any], today: str) -> list[Any]:
    said = {name: getattr(one, name) or was.get(name) or (None if name in FIGURES else "") for name in KEPT}
    earlier = was.get("earlier_owners", []) + [[today, was.get("owner")]] * _sold(one, was)
    found_by = indexed([str(said["address"]), str(said["owner"])], [one.number])
    return [one.parcel, one.number, *said.values(), json.dumps(earlier), found_by]


def _upsert(rows: list[list[Any]]) -> None:
    """In SQL, because everyone else waits meanwhile, and the ORM takes three times as long."""
    changing = [*KEPT, "earlier_owners", "words"]
    with connection.cursor() as cursor:
        for start in range(0, len(rows), STATEMENT):
            some = rows[start : start + STATEMENT]
            values = ", ".join([f"({', '.join(['%s'] * len(some[0]))})"] * len(some))
            cursor.execute(
                f"INSERT INTO {Parcel._meta.db_table} (key, number, {', '.join(changing)}) VALUES {values} "
                f"ON CONFLICT (key) DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in changing)}",
                [value for row in some for value in row],
            )


def store(village: Village, reading: Reading, *, by: User | None, track: bool, progress: Progress) -> dict[str, Any]:
    """Each batch is written whole, under the lock. A parcel that the file lacks is left as it is."""
    now, today = timezone.now(), str(timezone.localdate())

    def write(
        batch: list[tuple[Listed, dict[str, Any]]], keepers: list[tuple[Project, dict[str, Any]]], done: int
    ) -> None:
        rows = [_columns(one, was, today) for one, was in batch]
        with locked():
            _upsert(rows)
            for project, said in keepers:
                Act(village, project, by, now).record(events.OWNER_CHANGED, **said)
            progress(done)

    return _outcome(reading, write)
