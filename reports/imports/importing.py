"""Reading a file, and importing all of it or nothing. The pages and the commands both come here."""

from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from django.db import transaction

from accounts.models import User
from records.act import lock, record
from records.village.models import Village
from reports import events
from reports.imports import parcel_list, permit_log
from reports.imports.reading import Progress, Reading, read

# Each has a LAYOUT, and the functions layout, check, shown, foresee and store.
KINDS: dict[str, ModuleType] = {"permits": permit_log, "parcels": parcel_list}


def examine(
    kind: str, path: Path, chosen: Mapping[str, str], village: Village | None, progress: Progress = bool
) -> Reading:
    reading = read(path, KINDS[kind].layout(village), chosen, progress)
    KINDS[kind].check(reading, village)
    reading.problems.sort(key=lambda problem: problem.row or 0)
    return reading


def take_in(
    kind: str, reading: Reading, name: str, *, by: User | None, track: bool = False, progress: Progress = bool
) -> dict[str, Any] | None:
    """None if the reading has problems. It is checked again under the lock, since the records may have changed."""
    with transaction.atomic():
        village = lock()
        KINDS[kind].check(reading, village)
        if reading.problems:
            return None
        outcome: dict[str, Any] = KINDS[kind].store(village, reading, by=by, track=track, progress=progress)
        record(events.IMPORTED, by=by, data={"what": kind, "name": name, "items": outcome["lines"]})
        return outcome
