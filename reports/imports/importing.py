"""Reads a file, and imports it if no row has a problem. The pages and the commands both come here.

Rows are written in batches, so that others can save their work meanwhile. An import that is cut short leaves only
whole rows, and running it again adds the rest.
"""

from collections.abc import Collection, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from accounts.models import User
from ordinances import words
from permits.old_log.placing import place_by_address
from records.act import record
from records.deadlines import date_check
from records.locking import locked
from records.village.models import Village
from reports import events
from reports.imports import corrections, parcel_list, permit_log
from reports.imports.journal import Journal
from reports.imports.models import Import, ImportRun
from reports.imports.reading import Progress, Reading, Remark, read

# Each has a LAYOUT, and the functions layout, check, shown, foresee and store.
KINDS: dict[str, ModuleType] = {"permits": permit_log, "parcels": parcel_list}


def examine(
    kind: str,
    path: Path,
    chosen: Mapping[str, str],
    village: Village | None,
    progress: Progress = bool,
    encoding: str = "",
) -> Reading:
    """Read the file and check its rows, changing nothing. `chosen` maps fields to headings that a person picked."""
    reading = read(path, KINDS[kind].layout(village), chosen, progress, encoding)
    KINDS[kind].check(reading, village)
    reading.problems.sort(key=lambda problem: problem.row or 0)
    return reading


def take_in(
    kind: str,
    reading: Reading,
    name: str,
    *,
    by: User | None,
    track: bool = False,
    progress: Progress = bool,
    lines: list[str] | None = None,
    upload: Import | None = None,
    accepted: Collection[str] = (),
) -> dict[str, Any] | None:
    """Import the rows and return a summary, or return None if any row has a problem.

    The rows are checked again first, since the village's records may have changed.
    `progress` is told how many rows are in, inside the transaction that writes the last of them.
    `lines` say what the whole import does, if part of it was done before. `upload` is the file's row, if it has one.
    `accepted` has the tokens of the differences to take. The rest are left in `reading`.
    """
    village = Village.objects.get()
    date_check.require_trusted(village)
    if ImportRun.objects.filter(stage=ImportRun.Stage.UNDOING, kind=kind).exists():
        reading.problems.append(Remark(None, None, "An earlier import is still being undone. Wait for that to end."))
    KINDS[kind].check(reading, village)
    if reading.problems:
        return None
    journal = Journal(kind, name, upload)
    outcome: dict[str, Any] = KINDS[kind].store(
        village, reading, by=by, track=track, progress=progress, note=journal.note
    )
    if lines:
        outcome["lines"] = lines
    corrected = corrections.take(reading, accepted, journal, by=by)
    outcome["lines"] = [*outcome["lines"], *corrections.summary(reading, corrected)]

    def note_placed(project: int, parcel: int) -> None:
        # An old log's own sites go with it anyway. The county's list leaves them behind, so it must take them off.
        if kind == "parcels":
            journal.note({"placed": [project, parcel]})

    if placed := place_by_address(by=by, note=note_placed):
        outcome["lines"] = [*outcome["lines"], f"{words.counted(placed, 'old site')} placed on a parcel by address"]
    with locked():
        journal.close()
        record(events.IMPORTED, by=by, data={"what": kind, "name": name, "items": outcome["lines"]})
    return outcome
