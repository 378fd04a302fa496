"""Rows that were imported before and have changed in the log: showing how, and taking those that a person accepts."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, replace
from typing import Any

from accounts.models import User
from ordinances import words
from permits.old_log import comparing, correcting
from permits.old_log.actions import OldPermit
from permits.old_log.comparing import Difference
from records.locking import in_batches, locked
from records.search.words import address_key
from reports.imports.journal import Journal
from reports.imports.reading import Reading

COMPARED_AT_ONCE = 500


def is_another_permit(logged: OldPermit, row: OldPermit) -> bool:
    """A log can use a number twice, as when it starts again each year. That is no correction."""
    day = row.received or row.issued
    if not (row.type and day):
        return False
    if row.type != logged.type:
        return True
    shares_parcel = not set(row.parcels).isdisjoint(logged.parcels)
    shares_address = row.address and address_key(row.address) == address_key(logged.address or "")
    shares_day = day == logged.began or (row.issued and row.issued == logged.issued)
    return not (shares_parcel or shares_address or shares_day)


def find(reading: Reading, logged_rows: Mapping[str, OldPermit]) -> None:
    """Note the differences in `reading`. A column that the file lacks changes nothing."""
    changed = {}
    places = {}
    for record, place in zip(reading.records, reading.places, strict=True):
        logged = logged_rows.get(record.number)
        if logged and comparing.differing(logged, row := logged.taking(record, place.headings)):
            changed[row.number] = row
            places[row.number] = place.number
    reading.differences = []
    for numbers in in_batches(list(changed), COMPARED_AT_ONCE, resting=False):
        by_number = {application.number: application for application in comparing.applications(numbers)}
        for number in numbers:
            difference = comparing.compare(by_number[number], changed[number], changed)
            if difference.changes:
                reading.differences.append((places[number], difference))


def warn_of_renumbering(reading: Reading, logged_rows: Mapping[str, OldPermit]) -> None:
    """A row whose number was corrected looks new, and would be on file twice."""
    numbers = {record.number for record in reading.records}
    gone = {_without_number(row): number for number, row in logged_rows.items() if number not in numbers}
    if not gone:
        return
    known = set(reading.warnings)  # The rows are checked twice.
    for record, place in zip(reading.records, reading.places, strict=True):
        earlier = gone.get(_without_number(record))
        if earlier and record.number not in logged_rows:
            warning = place.remark(
                "number",
                f"{record.number} will be a new permit, but only its number differs from {earlier}, imported earlier. "
                "If that number was wrong, undo its import first.",
            )
            if warning not in known:
                reading.warnings.append(warning)


def _without_number(row: OldPermit) -> OldPermit:
    return replace(row, number="", notes=None, status=None, status_word="")


def shown(row: int, difference: Difference) -> dict[str, Any]:
    """A difference as the page and --json give it. Only one with a `token` can be taken."""
    return {
        "row": row,
        "number": difference.row.number,
        "url": difference.application.project.get_absolute_url(),
        "changes": [asdict(change) for change in difference.changes],
        "shared_with": difference.shared_with,
        "token": difference.token if difference.offered else None,
    }


def tokens(reading: Reading) -> list[str]:
    return [difference.token for _, difference in reading.differences if difference.offered]


def take(reading: Reading, accepted: Collection[str], journal: Journal, *, by: User | None) -> int:
    """Take the differences whose tokens are `accepted`, and return how many. The others stay in `reading`."""
    file = {difference.row.number: difference.row for _, difference in reading.differences}
    accepted = set(accepted)
    left = []
    taken = 0
    for [(row, difference)] in in_batches(reading.differences, 1, resting=bool(accepted)):
        number = difference.row.number
        if difference.token not in accepted:
            left.append((row, difference))
            continue
        with locked():
            # It is compared again, because the office works on meanwhile.
            application = comparing.applications([number]).first()
            if not application:
                continue
            latest = comparing.compare(application, difference.row, file)
            if latest.token == difference.token:
                undoing = correcting.take(latest, by=by, file_name=journal.name)
                journal.note({"projects": [application.project_id], "corrected": undoing})
                taken += 1
                latest = comparing.compare(comparing.applications([number]).get(), difference.row, file)
        if latest.changes:
            left.append((row, latest))
    reading.differences = left
    return taken


def summary(reading: Reading, taken: int = 0) -> list[str]:
    lines = []
    if taken:
        lines.append(f"{words.counted(taken, 'permit')} corrected")
    if reading.differences:
        lines.append(f"{len(reading.differences):,} already imported, with differences that have not been taken")
    return lines
