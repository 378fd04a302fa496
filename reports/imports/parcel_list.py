"""Imports the county's list of parcels, with the statewide parcel file's headings or the county's own."""

import json
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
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
from reports.imports import cells, outlines, placeholders
from reports.imports.files import Cell
from reports.imports.journal import Note
from reports.imports.reading import DoubtfulSkip, Field, Layout, Progress, Reading, Remark, Row, Skip, lost_zeros
from ui.rows import plain

BATCH = 500  # Parcels written under one hold of the lock.
STATEMENT = 500  # Parcels in one INSERT.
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
FIGURES = ("acres", "latitude", "longitude")
KEPT = ("address", "owner", "mailing_address", *FIGURES, "outline")  # The columns that an import updates.
_TEXT_FIELDS = ("address", "owner", "second_owner", "mailing_address", "mailing_city", "mailing_state", "mailing_zip")


@dataclass(slots=True)
class Listed:
    """A parcel as the county lists it. `parcel` is its key, and `number` is that as the county punctuates it."""

    parcel: str
    number: str
    address: str | None
    owner: str | None
    mailing_address: str | None
    acres: float | None
    latitude: float | None
    longitude: float | None
    outline: str
    is_withheld: bool = False  # The file has a placeholder for one owner's name, or for all.


# A listed parcel that is new or has changed, and the columns stored for it now, which are empty if it is new.
_Change = tuple[Listed, dict[str, Any]]
# A project with stormwater practices to maintain, and the data of the event that says its parcel has a new owner.
_Sale = tuple[Project, dict[str, Any]]


def _figure(cell: Cell, unit: str) -> float | None:
    value = cells.number(cell, fine=True, signed=unit == "degrees", unit=unit)
    if value is None:
        return None
    return float(value)


def _read(row: Row) -> Listed:
    number = row.read("parcel", cells.said) or ""
    texts = dict.fromkeys(_TEXT_FIELDS, "")
    for name in _TEXT_FIELDS:
        if name in row.cells:
            texts[name] = row.read(name, cells.said, longest=190) or ""
    is_withheld = False
    for name in "owner", "second_owner", "mailing_address", "address":
        if texts[name] and placeholders.is_no_name(texts[name]):
            texts[name] = ""
            is_withheld = is_withheld or name.endswith("owner")
            if name == "mailing_address":
                texts.update(mailing_city="", mailing_state="", mailing_zip="")
    if not row.problems:
        _skip_unless_parcel(number, texts["owner"], texts["address"])
    if any(problem.column == row.headings["parcel"] for problem in row.problems):
        row.cells = {**row.cells, "parcel": ""}  # It is too long, which need not be said twice.

    key = row.read("parcel", cells.parcel, row.sheet.padded_to) or ""
    if not key and not row.problems:
        row.fault("parcel", "The parcel number is missing.")
    if not re.fullmatch(r"[\w -]+", number):
        number = key
    outline, latitude, longitude = _read_location(row)
    owners = " & ".join(filter(None, [texts["owner"], texts["second_owner"]]))
    state_and_zip = f"{texts['mailing_state']} {texts['mailing_zip']}".strip()
    mailing_address = ", ".join(filter(None, [texts["mailing_address"], texts["mailing_city"], state_and_zip]))
    return Listed(
        parcel=key,
        number=number,
        address=texts["address"] or None,
        owner=owners or None,
        mailing_address=mailing_address[:400] or None,
        acres=row.read("acres", _figure, "acres"),
        latitude=latitude,
        longitude=longitude,
        outline=outline,
        is_withheld=is_withheld,
    )


def _skip_unless_parcel(number: str, owner: str, address: str) -> None:
    if not number and not owner:
        raise Skip("This row has no parcel number and no owner.")
    if not number or not placeholders.is_no_parcel(number, owner, address):
        return
    if owner or address[:1].isdigit():
        raise DoubtfulSkip(
            f"“{number[:40]}” is not a parcel number, so the row for “{owner or address}” is skipped. "
            "If it is a real parcel, enter its number and import the file again."
        )
    raise Skip(f"“{number[:40]}” is a right of way, water or the like.")


def _read_location(row: Row) -> tuple[str, float | None, float | None]:
    """The outline, latitude and longitude. Where the file gives no point, the outline's center is used."""
    outline, center = row.read("geometry", outlines.read, longest=sys.maxsize) or ("", None)
    latitude = row.read("latitude", _figure, "degrees") or None
    longitude = row.read("longitude", _figure, "degrees") or None
    if center and not (latitude and longitude):
        longitude, latitude = center
    if (latitude or longitude) and not row.problems and not is_in_wisconsin(longitude or 0, latitude or 0):
        row.fault("latitude", f"Latitude {latitude} and longitude {longitude} are not in Wisconsin. {outlines.MEND}")
    return outline, latitude, longitude


LAYOUT = Layout(FIELDS, needed=["parcel"], most_rows=300_000, read=_read)


def layout(village: Village | None) -> Layout:
    return LAYOUT


def check(reading: Reading, village: Village | None) -> None:
    """Compare the rows with each other. A parcel in several pieces has a row for each, and those are joined."""
    for heading in reading.headings:
        if plain(heading).startswith("permit"):
            reading.problems.append(
                Remark(None, heading, "This looks like a log of permits, not the county's parcels.")
            )
            break
    keys: list[str] = []
    if village:
        keys += Parcel.objects.filter(key__startswith="0").values_list("key", flat=True)[:1000]
    keys += [listed.parcel for listed in reading.records]
    lost_zero = lost_zeros(keys)
    first_seen: dict[str, tuple[Listed, Row]] = {}

    def should_keep(listed: Listed, row: Row) -> bool:
        first, first_row = first_seen.setdefault(listed.parcel, (listed, row))
        if message := lost_zero(listed.parcel):
            row.fault("parcel", message)
            return False
        if first_row is row:
            return True
        first.owner = first.owner or listed.owner
        if listed.owner and name_key(first.owner or "") != name_key(listed.owner):
            row.fault("parcel", f"Row {first_row.number} has the same parcel, with another owner.")
            return False
        if listed.outline and listed.outline != first.outline:
            first.outline = json.dumps(json.loads(first.outline or "[]") + json.loads(listed.outline))
        why = f"This is the same parcel as row {first_row.number}. The acres in that row are used."
        reading.skipped.append(row.remark("", why))
        return False

    reading.keep(should_keep)


def shown(one: Listed) -> dict[str, Any]:
    """The values that the preview and --json show for a parcel."""
    return {name: getattr(one, name) for name in ("parcel", *KEPT) if name != "outline"}


def foresee(reading: Reading) -> dict[str, Any]:
    """Say what importing would do, without doing it."""
    return _go_through(reading)


def store(
    village: Village, reading: Reading, *, by: User | None, track: bool, progress: Progress, note: Note = bool
) -> dict[str, Any]:
    """Add and update the parcels, one batch at a time under the lock. One that the file lacks is left as it is."""
    now = timezone.now()
    today = str(timezone.localdate())

    def write(changes: list[_Change], sales: list[_Sale], done: int) -> None:
        rows = [_columns(listed, stored, today) for listed, stored in changes]
        written = {
            "new": [listed.parcel for listed, stored in changes if not stored],
            "before": [stored for _, stored in changes if stored],
            "sales": [{"project": project.pk, **sale} for project, sale in sales],
        }
        with locked():
            _upsert(rows)
            for project, sale in sales:
                Act(village, project, by, now).record(events.OWNER_CHANGED, **sale)
            if changes or sales:
                note(written)
            progress(done)

    return _go_through(reading, write)


def _go_through(
    reading: Reading, write: Callable[[list[_Change], list[_Sale], int], None] | None = None
) -> dict[str, Any]:
    """Compare each batch with what is stored, hand its changes to `write` if given, and sum them up."""
    sites = _maintained_sites()
    done = new = updated = sold = 0
    sales_to_show = []
    for batch in in_batches(reading.records, BATCH, resting=write is not None):
        changes = _changes(batch)
        for listed, stored in changes:
            if not stored:
                new += 1
                continue
            updated += 1
            if _was_sold(listed, stored):
                sold += 1
        sales = _sales_of_maintained_sites(changes, sites)
        for project, sale in sales:
            sales_to_show.append({**sale, "site": str(project), "url": project.get_absolute_url()})
        done += len(batch)
        if write:
            write(changes, sales, done)
    lines = [
        words.counted(new, "new parcel"),
        f"{updated:,} updated, {sold:,} of them with a new owner",
        f"{done - new - updated:,} unchanged",
    ]
    if withheld := sum(listed.is_withheld for listed in reading.records):
        lines.append(f"{withheld:,} with an owner's name withheld or unknown, which is not taken for a sale")
    return {"lines": lines, "new_keepers": sales_to_show}


def _changes(batch: Sequence[Listed]) -> list[_Change]:
    keys = [listed.parcel for listed in batch]
    rows = Parcel.objects.filter(key__in=keys).values("key", "number", "earlier_owners", *KEPT)
    stored_by_key: dict[str, Any] = {row["key"]: row for row in rows}
    changes = []
    for listed in batch:
        stored = stored_by_key.get(listed.parcel, {})
        if listed.is_withheld and set(words_in(listed.owner or "")) <= set(words_in(stored.get("owner", ""))):
            listed = replace(listed, owner=None)  # The owner who is still named is on file already.
        if not stored or _differs(listed, stored):
            changes.append((listed, stored))
    return changes


def _differs(listed: Listed, stored: dict[str, Any]) -> bool:
    """An empty cell changes nothing."""
    for name in KEPT:
        value = getattr(listed, name)
        if value and value != stored[name]:
            return True
    return False


def _was_sold(listed: Listed, stored: dict[str, Any]) -> bool:
    old_owner = placeholders.real_names(stored.get("owner", ""))
    if not listed.owner or not old_owner:
        return False
    if old_owner != stored["owner"] and set(words_in(old_owner)) <= set(words_in(listed.owner)):
        return False  # A name that was withheld is now given.
    return name_key(listed.owner) != name_key(old_owner)


def _maintained_sites() -> dict[str, list[Project]]:
    """The projects that have a recorded maintenance agreement or a stormwater practice, by parcel key."""
    reviews = Review.objects.filter(Q(agreement__recorded_on__isnull=False) | Q(granted__practices__retired=False))
    sites: dict[str, list[Project]] = {}
    for project in Project.objects.filter(pk__in=reviews.values("application__project")).prefetch_related("parcels"):
        for parcel in project.parcels.all():
            sites.setdefault(parcel.key, []).append(project)
    return sites


def _sales_of_maintained_sites(changes: list[_Change], sites: dict[str, list[Project]]) -> list[_Sale]:
    sales = []
    for listed, stored in changes:
        if not listed.owner:
            continue
        for project in sites.get(listed.parcel, ()):
            if placeholders.real_names(stored.get("owner", "")):
                old_owner = stored["owner"]
                is_sold = _was_sold(listed, stored)
            else:
                # The county spells names differently from applicants, so any word in common counts as a match.
                old_owner = str(project.owner or "")
                is_known = not (old_owner and placeholders.is_no_name(old_owner))
                is_sold = is_known and set(words_in(old_owner)).isdisjoint(words_in(listed.owner))
            if is_sold:
                sales.append((project, {"parcel": listed.number, "old": old_owner, "new": listed.owner}))
    return sales


def _columns(listed: Listed, stored: dict[str, Any], today: str) -> list[Any]:
    """The values to write for one parcel, in the order of `_upsert`'s columns."""
    values = {}
    for name in KEPT:
        empty = None if name in FIGURES else ""
        values[name] = getattr(listed, name) or stored.get(name) or empty
    earlier_owners = stored.get("earlier_owners", [])
    if _was_sold(listed, stored):
        earlier_owners = [*earlier_owners, [today, stored["owner"]]]
    search_words = indexed([str(values["address"]), str(values["owner"])], [listed.number])
    return [listed.parcel, listed.number, *values.values(), json.dumps(earlier_owners), search_words]


def put_back(before: list[dict[str, Any]]) -> None:
    """Give parcels the columns that an import noted before it changed them. The caller holds the lock."""
    rows = []
    for stored in before:
        search_words = indexed([stored["address"], stored["owner"]], [stored["number"]])
        kept = [stored[name] for name in KEPT]
        rows.append([stored["key"], stored["number"], *kept, json.dumps(stored["earlier_owners"]), search_words])
    _upsert(rows)


def unlisted(key: str, number: str) -> dict[str, Any]:
    """The columns of a parcel that is known only by its number, in the form that `put_back` takes."""
    empty = {name: None if name in FIGURES else "" for name in KEPT}
    return {"key": key, "number": number, "earlier_owners": [], **empty}


def _upsert(rows: list[list[Any]]) -> None:
    """Insert or update these parcels. It is in SQL because the lock is held, and the ORM takes three times as long."""
    changing = [*KEPT, "earlier_owners", "words"]
    columns = ["key", "number", *changing]
    placeholders = ", ".join(["%s"] * len(columns))
    updates = ", ".join(f"{name} = excluded.{name}" for name in changing)
    with connection.cursor() as cursor:
        for start in range(0, len(rows), STATEMENT):
            some_rows = rows[start : start + STATEMENT]
            values = ", ".join([f"({placeholders})"] * len(some_rows))
            cursor.execute(
                f"INSERT INTO {Parcel._meta.db_table} ({', '.join(columns)}) VALUES {values} "
                f"ON CONFLICT (key) DO UPDATE SET {updates}",
                list(chain.from_iterable(some_rows)),
            )
