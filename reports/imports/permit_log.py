"""Imports the log of permits that a village kept before it used Siltline."""

import re
from dataclasses import asdict, replace
from functools import partial
from itertools import chain
from typing import Any

from django.utils import timezone

from accounts.models import User
from ordinances import words
from permits.applications.models import Application
from permits.issued.models import Permit
from permits.old_log import comparing, statuses
from permits.old_log.actions import NEVER_ISSUED, OldPermit, enter, sites_of
from permits.review.models import Review
from records.deadlines.duties import keep_duties
from records.locking import in_batches, locked
from records.projects.models import Parcel
from records.refusals import Refusal
from records.village.models import Village
from reports.imports import cells, corrections
from reports.imports.files import Cell
from reports.imports.journal import Note
from reports.imports.reading import Field, Layout, Progress, Reading, Row, Skip, lost_zeros
from ui.rows import plain

BATCH = 25  # Sites written under one hold of the lock.
LONGEST_NOTE = 32_767  # The most that Excel holds in a cell.
# What separates parcel numbers in one cell. A space or slash does so only between two long numbers.
SEVERAL = re.compile(r"[,;&\n]| and |(?<=[\d-]{9})[ /]+(?=[\d-]{9})")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!)|=.*")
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
        "Expiration date", "expires, expiration, expiration date, date expires, expires on, expiry, exp date, exp"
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
STATUSES = {status: ", ".join(spellings) for status, spellings in statuses.WORDS.items()}


def _word(cell: Cell, spellings: dict[str, str]) -> str | None:
    """The key in `spellings` that the cell stands for."""
    typed = cells.said(cell)
    word = plain(typed).removesuffix("permit")
    for key, names in spellings.items():
        if word in map(plain, names.split(",")):
            return key
    if not typed:
        return None
    message = f"“{typed[:40]}” is not {words.listed(spellings, 'or')}."
    if "pend" in word or "review" in word:
        message += " If it is still under review, take it out of the file and enter it as a paper application."
    raise cells.Unclear(message)


def _status_word(cell: Cell, status: str | None) -> str:
    """The log's own word for how a permit ended, if that is not the word in `status`."""
    if not status or status == "issued":
        return ""
    typed = plain(cells.said(cell)).removesuffix("permit")
    return next((word for word in statuses.WORDS[status][1:] if plain(word) == typed), "")


def _number(cell: Cell) -> str:
    number = cells.said(cell).upper().replace("\u2013", "-")
    if isinstance(cell, float) or re.fullmatch(r"\d{4}-\d\d-01|\d([.,]\d+)?E\+\d+", number):
        raise cells.Unclear(
            f"A spreadsheet seems to have made “{number}” a figure or a date. Format the column as text."
        )
    if not number:
        raise cells.Unclear("The permit number is missing.")
    cells.require_within(number, 30)
    if not (number.isprintable() and any(map(str.isalnum, number))) or _SPREADSHEET_ERROR.fullmatch(number):
        raise cells.Unclear(f"“{number}” is not a permit number.")
    return number


def _parcels(cell: Cell, padded_to: int) -> str | None:
    """The keys of the parcels in the cell, each once, joined by commas."""
    numbers: list[Cell] = [cell]
    if isinstance(cell, str) and not cells.EXPONENT.fullmatch(cell.strip()):
        numbers = list(SEVERAL.split(cell))
    keys = [cells.parcel(number, padded_to) for number in numbers]
    if len(keys) > 1 and any(0 < len(key) <= 3 for key in keys):
        raise cells.Unclear(f"“{cell}” has commas in it. Write each parcel number whole.")
    return ", ".join(dict.fromkeys(filter(None, keys))) or None


def _notes(cell: Cell) -> str | None:
    if not cells.said(cell):
        return None
    lines = map(cells.text, str(cell).splitlines())
    return "\n".join(filter(None, lines))


def _unit_of_area(heading: str) -> str:
    heading = plain(heading)
    if re.search("acre|ac$", heading):
        return "acres"
    if re.search("sq|sf", heading):
        return "sqft"
    return ""


def _read(row: Row, types: dict[str, str] = TYPES) -> OldPermit:
    if not any(cells.said(cell) for key, cell in row.cells.items() if key not in ("fee", "disturbed_sqft")):
        raise Skip("This row has only figures, like a total.")
    unit = _unit_of_area(row.headings.get("disturbed_sqft", ""))
    permit = OldPermit(
        number=row.read("number", _number) or "",
        type=row.read("type", _word, types) or "",
        parcel=row.read("parcel", _parcels, row.sheet.padded_to, longest=2000),
        address=row.read("address", cells.short, 200),
        owner=row.read("owner", cells.short, 200),
        received=row.read("received", cells.day),
        issued=row.read("issued", cells.day),
        expires=row.read("expires", cells.day),
        status=row.read("status", _word, STATUSES),
        disturbed_sqft=row.read("disturbed_sqft", cells.sqft, unit),
        fee=row.read("fee", cells.money),
        notes=row.read("notes", _notes, longest=LONGEST_NOTE),
    )
    permit = replace(permit, status_word=_status_word(row.cells.get("status", ""), permit.status))
    _check_complete(permit, row, types)
    _check_dates(permit, row)
    return permit


def _check_complete(permit: OldPermit, row: Row, types: dict[str, str]) -> None:
    def lacks(key: str) -> bool:
        # A cell that could not be read has its problem already, and is not also missing.
        return not getattr(permit, key) and not cells.said(row.cells.get(key, ""))

    if lacks("type"):
        row.fault("type", f"The type of permit is missing. Enter {words.listed(types, 'or')}.")
    if lacks("parcel") and lacks("address"):
        row.fault("parcel", "The permit has neither a parcel nor an address.")
    is_status_unclear = not permit.status and not lacks("status")
    if lacks("issued") and not is_status_unclear and permit.status not in NEVER_ISSUED:
        row.fault("issued", "The permit has no date of issue, and is not marked withdrawn or denied.")
    elif lacks("received") and lacks("issued"):
        row.fault("received", "The permit has no date received and no date of issue.")
    if permit.issued and lacks("status") and lacks("expires"):
        row.fault(
            "status", "The permit has no status and no expiration date. Add one, to show if it is still in force."
        )
    if permit.issued and permit.status == "denied":
        row.fault("status", "The permit is marked denied, but has a date of issue.")


def _check_dates(permit: OldPermit, row: Row) -> None:
    received, issued, expires = permit.received, permit.issued, permit.expires
    today = timezone.localdate()
    has_future_date = False
    for key, day in ("received", received), ("issued", issued):
        if day and day > today:
            row.fault(key, f"{words.day(day)} is in the future.")
            has_future_date = True
    if has_future_date:
        return  # That the dates are out of order would be the same mistake, told twice.
    if received and issued and issued < received:
        row.fault(
            "issued", f"The permit was issued on {words.day(issued)}, before it was received on {words.day(received)}."
        )
    if issued and expires and expires < issued:
        row.fault(
            "expires", f"The permit expires on {words.day(expires)}, before it was issued on {words.day(issued)}."
        )


LAYOUT = Layout(FIELDS, needed=["number", "type"], most_rows=20_000, read=_read, checks_faulty=True)


def layout(village: Village | None) -> Layout:
    """The layout for this village, in which a type can also be written as its pack's key, name or prefix."""
    if not village:
        return LAYOUT
    types = {}
    for key, rules in village.pack().permits.items():
        name = plain(rules.name).removesuffix("permit")
        types[key] = ",".join([key, name, rules.prefix, TYPES.get(key, key)])
    return replace(LAYOUT, read=partial(_read, types=types))


def check(reading: Reading, village: Village | None) -> None:
    """Compare the rows with each other, and with the village's records if there is a village."""
    lost_zero = lost_zeros(_parcel_keys(reading, village))
    given_out: set[str] = set()
    imported: dict[str, OldPermit] = {}
    if village:
        given_out = _numbers_given_out()
        imported = comparing.logged_rows()
    first_seen: dict[str, tuple[OldPermit, Row]] = {}

    def should_keep(permit: OldPermit, row: Row) -> bool:
        first, first_row = first_seen.setdefault(permit.number, (permit, row))
        if permit.number and first_row is not row:
            if first == permit and not row.problems:
                reading.skipped.append(row.remark("", f"This row repeats row {first_row.number}."))
                return False
            row.fault("number", f"Row {first_row.number} has the same number.")
        if permit.number in given_out:
            row.fault("number", f"Siltline has already given the number {permit.number} to an application.")
        logged = imported.get(permit.number)
        if logged and corrections.is_another_permit(logged, permit):
            row.fault(
                "number",
                f"Another permit with this number has been imported: {logged.type}, of {words.day(logged.began)}, "
                f"at {logged.address or logged.parcel}. Renumber this one or, if that one was wrong, undo its import.",
            )
        if village and permit.type and permit.type not in village.pack().permits:
            row.fault("type", "The ordinance has no such permit.")
        for key in permit.parcels:
            if message := lost_zero(key):
                row.fault("parcel", message)
        return True

    reading.keep(should_keep)
    corrections.find(reading, imported)
    corrections.warn_of_renumbering(reading, imported)


def _parcel_keys(reading: Reading, village: Village | None) -> list[str]:
    """The log's parcel keys, and any stored key that is one of them with one or two more leading zeros."""
    keys: set[str] = set()
    for permit in reading.records:
        keys.update(permit.parcels)
    if not village:
        return list(keys)
    padded = []
    for key in keys:
        padded += [f"0{key}", f"00{key}"]
    return [*keys, *Parcel.objects.only("key").in_bulk(padded, field_name="key")]


def _numbers_given_out() -> set[str]:
    numbers = set()
    for review in Review.objects.filter(application__imported=False).select_related("application"):
        numbers.add(review.number)
        numbers.add(review.application.number)
    return numbers


def shown(one: OldPermit) -> dict[str, Any]:
    """The values that the preview and --json show for a permit."""
    values = asdict(one)
    del values["status_word"]
    return values


def _not_yet_imported(reading: Reading) -> list[OldPermit]:
    known = set(Application.objects.filter(imported=True).values_list("number", flat=True))
    return [permit for permit in reading.records if permit.number not in known]


def foresee(reading: Reading) -> dict[str, Any]:
    """Say what importing would do, without doing it."""
    new = _not_yet_imported(reading)
    lines = [words.counted(len(new), "new permit")]
    already_imported = len(reading.records) - len(new) - len(reading.differences)
    if already_imported:
        lines.append(f"{already_imported:,} already imported, and left unchanged")
    in_force = [permit for permit in new if permit.is_in_force]
    never_expiring = sum(not permit.expires for permit in in_force)
    if never_expiring:
        lines.append(f"{never_expiring:,} with no expiration date, which will show as in force until closed by staff")
    return {"lines": lines, "in_force": len(in_force)}


def store(
    village: Village, reading: Reading, *, by: User | None, track: bool, progress: Progress, note: Note = bool
) -> dict[str, Any]:
    """Add the new permits, one batch at a time under the lock.

    With `track`, those still in force get inspections and deadlines from now on, like a permit issued in Siltline.
    """
    outcome = foresee(reading)
    new = _not_yet_imported(reading)
    done = len(reading.records) - len(new)
    plain_sites = []
    tracked_sites = []
    for rows in sites_of(new):
        if track and any(row.is_in_force for row in rows):
            tracked_sites.append(rows)
        else:
            plain_sites.append(rows)
    # Working out one tracked site's deadlines takes as long as writing a batch of the others.
    for batch in chain(in_batches(plain_sites, BATCH), in_batches(tracked_sites, 1)):
        rows = list(chain.from_iterable(batch))
        numbers_to_track = {row.number for row in rows if track and row.is_in_force}
        with locked():
            _refuse_if_taken([row.number for row in rows], done)
            for permit in enter(village, batch, by=by):
                if permit.number in numbers_to_track:
                    Permit.objects.filter(pk=permit.pk).update(tracked=True)
                    keep_duties(village, permit.project)
            entered = Application.objects.filter(number__in=[row.number for row in rows])
            note({"projects": sorted(set(entered.values_list("project", flat=True)))})
            done += len(rows)
            progress(done)
    if track:
        outcome["lines"].append(f"{outcome['in_force']:,} in force, and tracked from now on")
    return outcome


def _refuse_if_taken(numbers: list[str], done: int) -> None:
    """The office works on during an import, and may have given out one of its numbers since the check."""
    unprefixed = [number.partition("-")[2] for number in numbers]
    for review in Review.objects.filter(application__number__in=numbers + unprefixed).select_related("application"):
        taken = {review.number, review.application.number}.intersection(numbers)
        if taken:
            raise Refusal(
                f"The number {min(taken)} was given out while the import ran. "
                f"The import stopped after {words.counted(done, 'row')}. Run it again to see what is left."
            )
