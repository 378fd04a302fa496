"""A village's old log of permits."""

import re
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import partial
from itertools import chain
from typing import Any

from django.utils import timezone

from accounts.models import User
from ordinances import words
from ordinances.wisconsin import local_day
from permits.applications.models import Application
from permits.issued.models import Permit
from permits.old_log.actions import NEVER_ISSUED, OldPermit, enter, sites_of
from permits.review.models import Review
from records.deadlines.duties import keep_duties
from records.locking import in_batches, locked
from records.projects.models import Parcel
from records.refusals import Refusal
from records.village.models import Village
from reports.imports import cells
from reports.imports.files import Cell
from reports.imports.reading import Field, Layout, Progress, Reading, Row, Skip, lost_zeros
from ui.rows import plain

BATCH = 25  # Sites written under one hold of the lock.
SEVERAL = re.compile(r"[,;&\n]| and |(?<=[\d-]{9})[ /]+(?=[\d-]{9})")
FIELDS = {
    "number": Field(
        "Permit number", "permit no, permit number, permit, permit num, permit id, number, no, file no, id"
    ),
    "type": Field("Type", "type, permit type, type of permit, kind, category"),
    "parcel": Field(
        "Parcel", "parcel, parcel no, parcel number, parcel id, tax key, tax key no, tax key number, tax parcel, pin"
    ),
    "address": Field("Address", "site address, property address, address, location, site, project address"),
    "owner": Field("Owner", "owner, property owner, owner name, landowner, permittee, applicant, name"),
    "received": Field(
        "Date received",
        "received, date received, date recd, recd, received date, applied, date applied, application date",
    ),
    "issued": Field(
        "Date issued", "issued, date issued, issue date, issued date, approved, date approved, approval date"
    ),
    "expires": Field(
        "Last day", "expires, expiration, expiration date, date expires, expires on, expiry, exp date, exp"
    ),
    "status": Field("Status", "status, stat, permit status, current status"),
    "disturbed_sqft": Field(
        "Area disturbed",
        "disturbed sq ft, area disturbed sf, disturbed sf, area disturbed sq ft, disturbed area sq ft, "
        "disturbed area sf, sq ft, square feet, disturbed acres, acres disturbed, area disturbed acres, "
        "disturbed area acres, disturbed ac, acres, area disturbed, disturbed area, disturbed",
    ),
    "fee": Field("Fee", "fee, fee paid, permit fee, fees, amount, amount paid"),
    "notes": Field("Notes, for staff only", "notes, comments, remarks, note, comment, description"),
}
TYPES = {
    "erosion": "erosion, erosion control, ec, esc, erosion and sediment control, construction site erosion control",
    "stormwater": "stormwater, stormwater management, sw, swm, storm, post-construction stormwater",
}
STATUSES = {
    "issued": "issued, active, open, approved, in force, current",
    "closed": "closed, closed out, complete, completed, final, finaled, finished",
    "expired": "expired, lapsed",
    "revoked": "revoked",
    "withdrawn": "withdrawn, cancelled, canceled, void",
    "denied": "denied, disapproved, rejected",
}


def _word(cell: Cell, spellings: dict[str, str]) -> str | None:
    typed = cells.said(cell)
    word = plain(typed).removesuffix("permit")
    found = next((key for key, names in spellings.items() if word in map(plain, names.split(","))), None)
    if typed and not found:
        advice = " Enter an application that is still under review as a paper one." * (
            "pend" in word or "review" in word
        )
        raise cells.Unclear(f"“{typed[:40]}” is not {words.listed(spellings, 'or')}.{advice}")
    return found


def _number(cell: Cell) -> str:
    number = cells.said(cell).upper().replace("\u2013", "-")
    if isinstance(cell, float) or re.fullmatch(r"\d{4}-\d\d-01", number):
        raise cells.Unclear(
            f"A spreadsheet seems to have made “{number}” a figure or a date. Format the column as text."
        )
    if not re.fullmatch(r"\w[\w /#.-]{0,29}", number):
        raise cells.Unclear(
            f"“{number[:40]}” is not a permit number of up to 30 characters." if number else "It is empty."
        )
    return number


def _parcels(cell: Cell, padded_to: int) -> str | None:
    is_several = isinstance(cell, str) and not cells.EXPONENT.fullmatch(cell.strip())
    keys = [cells.parcel(one, padded_to) for one in (SEVERAL.split(str(cell)) if is_several else [cell])]
    if len(keys) > 1 and any(0 < len(key) <= 3 for key in keys):
        raise cells.Unclear(f"“{cell}” has commas in it. Write each parcel number whole.")
    return ", ".join(dict.fromkeys(filter(None, keys))) or None


def _notes(cell: Cell) -> str | None:
    return (
        "\n".join(filter(None, map(cells.text, str(cell).replace("\0", "").splitlines()))) if cells.said(cell) else None
    )


def _read(row: Row, types: dict[str, str] = TYPES) -> OldPermit:
    if not any(cells.said(cell) for key, cell in row.cells.items() if key not in ("fee", "disturbed_sqft")):
        raise Skip("It has only figures, like a total.")
    heading = plain(row.headings.get("disturbed_sqft", ""))
    unit = "acres" if re.search("acre|ac$", heading) else "sqft" if re.search("sq|sf", heading) else ""
    one = OldPermit(
        number=row.read("number", _number) or "",
        type=row.read("type", _word, types) or "",
        parcel=row.read("parcel", _parcels, row.sheet.padded_to),
        address=row.read("address", cells.short, 200),
        owner=row.read("owner", cells.short, 200),
        received=row.read("received", cells.day),
        issued=row.read("issued", cells.day),
        expires=row.read("expires", cells.day),
        status=row.read("status", _word, STATUSES),
        disturbed_sqft=row.read("disturbed_sqft", cells.sqft, unit),
        fee=row.read("fee", cells.money),
        notes=row.read("notes", _notes),
    )
    # A cell that could not be read is not also missing.
    unread = {key for key, value in vars(one).items() if not value and cells.said(row.cells.get(key, ""))}
    for key, message in _faults(one, unread, types):
        row.fault(key, message)
    return one


def _faults(one: OldPermit, unread: set[str], types: dict[str, str]) -> Iterator[tuple[str, str]]:
    def lacks(*keys: str) -> bool:
        return not any(getattr(one, key) or key in unread for key in keys)

    if lacks("type"):
        yield "type", f"It is empty. Say {words.listed(types, 'or')}."
    if lacks("parcel", "address"):
        yield "parcel", "It has neither a parcel nor an address."
    if lacks("issued") and "status" not in unread and one.status not in NEVER_ISSUED:
        yield "issued", "It has no date of issue, and is not marked withdrawn or denied."
    elif lacks("received", "issued"):
        yield "received", "It has no date."
    if one.issued and lacks("status", "expires"):
        yield "status", "It has no status and no last day, so it cannot be told whether it is still in force."
    if one.issued and one.status == "denied":
        yield "status", "It is marked denied, but has a date of issue."
    future = {key: day for key in ("received", "issued") if (day := getattr(one, key)) and day > timezone.localdate()}
    yield from ((key, f"{words.day(day)} is in the future.") for key, day in future.items())
    if future:
        return  # That the dates are out of order would be the same mistake, told twice.
    if one.received and one.issued and one.issued < one.received:
        yield (
            "issued",
            f"It was issued on {words.day(one.issued)}, before it was received on {words.day(one.received)}.",
        )
    if one.issued and one.expires and one.expires < one.issued:
        yield "expires", f"It ends on {words.day(one.expires)}, before it was issued on {words.day(one.issued)}."


LAYOUT = Layout(FIELDS, ["number", "type"], 20_000, _read, checks_faulty=True)


def layout(village: Village | None) -> Layout:
    """A type can be written as the pack's key, name or prefix for it."""
    if not village:
        return LAYOUT
    types = {
        key: ",".join([key, plain(rules.name).removesuffix("permit"), rules.prefix, TYPES.get(key, key)])
        for key, rules in village.pack().permits.items()
    }
    return replace(LAYOUT, read=partial(_read, types=types))


def check(reading: Reading, village: Village | None) -> None:
    """Holds the rows against each other, and against the village's records if there are any."""
    keys = {key for one in reading.records for key in one.parcels}
    padded = [key.zfill(len(key) + zeros) for key in keys for zeros in (1, 2)]
    lost = lost_zeros([*keys, *(Parcel.objects.only("key").in_bulk(padded, field_name="key") if village else ())])
    issued_here = Review.objects.filter(application__imported=False).select_related("application") if village else ()
    taken = {number for review in issued_here for number in (review.number, review.application.number)}
    logged = Review.objects.filter(application__imported=True) if village else Review.objects.none()
    kept = {
        number: (kind, local_day(at))
        for number, kind, at in logged.values_list("application__number", "permit_kind", "items_received_at")
    }
    seen: dict[str, tuple[OldPermit, Row]] = {}

    def sound(one: OldPermit, row: Row) -> bool:
        earlier, place = seen.setdefault(one.number, (one, row)) if one.number else (one, row)
        if place is not row and earlier == one and not row.problems:
            reading.skipped.append(row.remark("", f"It repeats row {place.number}."))
            return False
        own = one.type, one.received or one.issued
        is_another = all(own) and kept.get(one.number, own) != own
        faults = [
            ("number", f"Row {place.number} has the same number." * (place is not row)),
            (
                "number",
                f"Siltline has already given the number {one.number} to an application." * (one.number in taken),
            ),
            ("number", "Another permit with this number has been imported." * is_another),
            (
                "type",
                "The ordinance has no such permit."
                * bool(village and one.type and one.type not in village.pack().permits),
            ),
            *(("parcel", lost(key)) for key in one.parcels),
        ]
        for key, message in (fault for fault in faults if fault[1]):
            row.fault(key, message)
        return True

    reading.keep(sound)


def shown(one: OldPermit) -> dict[str, Any]:
    return asdict(one)


def _new(reading: Reading) -> list[OldPermit]:
    known = set(Application.objects.filter(imported=True).values_list("number", flat=True))
    return [one for one in reading.records if one.number not in known]


def foresee(reading: Reading) -> dict[str, Any]:
    new = _new(reading)
    kept = len(reading.records) - len(new)
    lines = [f"{words.counted(len(new), 'permit')} new"] + [f"{kept:,} already imported, and left as they are"] * bool(
        kept
    )
    if endless := sum(one.is_in_force and not one.expires for one in new):
        lines.append(f"{endless:,} with no last day, which will show as in force until someone closes them")
    return {"lines": lines, "in_force": sum(one.is_in_force for one in new)}


def store(village: Village, reading: Reading, *, by: User | None, track: bool, progress: Progress) -> dict[str, Any]:
    """Each batch is written whole, under the lock."""
    outcome, new = foresee(reading), _new(reading)
    done = len(reading.records) - len(new)
    plain_sites, tracked_sites = [], []
    for rows in sites_of(new):
        if track and any(row.is_in_force for row in rows):
            tracked_sites.append(rows)
        else:
            plain_sites.append(rows)
    # Working out what a tracked site owes takes as long as writing a batch of the others.
    for batch in chain(in_batches(plain_sites, BATCH), in_batches(tracked_sites, 1)):
        rows = list(chain.from_iterable(batch))
        with locked():
            _refuse_if_taken([row.number for row in rows], done)
            in_force = {row.number for row in rows if track and row.is_in_force}
            for permit in enter(village, batch, by=by):
                if permit.number in in_force:
                    Permit.objects.filter(pk=permit.pk).update(tracked=True)
                    keep_duties(village, permit.project)
            done += len(rows)
            progress(done)
    if track:
        outcome["lines"].append(f"{outcome['in_force']:,} in force, and tracked from now on")
    return outcome


def _refuse_if_taken(numbers: list[str], done: int) -> None:
    """The office works on during an import, and may have given out one of its numbers since the check."""
    unprefixed = [number.partition("-")[2] for number in numbers]
    for review in Review.objects.filter(application__number__in=numbers + unprefixed).select_related("application"):
        if taken := {review.number, review.application.number}.intersection(numbers):
            raise Refusal(
                f"The number {min(taken)} was given out while the import ran. It stopped with {done:,} rows in. "
                "Run it again to see what is left."
            )
