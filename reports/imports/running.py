"""The background job that reads and imports the files uploaded in the browser."""

from contextlib import suppress
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from records.locking import writing
from records.village.models import Village
from reports.background import work_through
from reports.imports import corrections, undoing
from reports.imports.importing import KINDS, examine, take_in
from reports.imports.models import BUSY, Import
from ui.templatetags.ui import spelled

PREVIEWED = 10  # Rows shown before importing.
LISTED = 500  # Problems shown, and skipped rows shown.


def waiting() -> QuerySet[Import]:
    return Import.objects.filter(stage__in=BUSY, failed=False).order_by("id")


def run_waiting() -> None:
    undoing.undo_waiting()  # First, so that a corrected file does not find the rows that it replaces.
    work_through(waiting(), run)


def run(job: Import) -> None:
    """Read the file, import it if that was asked for, and save the report that its page shows."""
    row = Import.objects.filter(pk=job.pk)

    def note_read(rows: int) -> None:
        job.progress_file.write_text(str(rows), encoding="utf-8")

    def note_imported(rows: int) -> None:
        row.update(rows_in=rows, worked_at=timezone.now())

    kind = KINDS[job.kind]
    try:
        reading = examine(job.kind, Path(job.file.path), job.chosen, Village.objects.get(), note_read, job.encoding)
    finally:
        with suppress(PermissionError):  # Windows deletes no file that a page is reading.
            job.progress_file.unlink(missing_ok=True)
    outcome = None
    if job.stage == Import.Stage.IMPORTING:
        # An import that was cut short finds its own rows on file. It is told of as it was foreseen before it began.
        foreseen = job.report.get("lines") if job.rows_in else None
        outcome = take_in(
            job.kind,
            reading,
            job.name,
            by=job.by,
            track=job.track,
            progress=note_imported,
            lines=foreseen,
            upload=job,
            accepted=job.accepted,
        )
    differences = [corrections.shown(row, difference) for row, difference in reading.differences[:LISTED]]
    report = {
        "count": len(reading.records),
        "preview": [_previewed(kind, record) for record in _sample_of(reading.records)],
        "headings": list(reading.headings.items()),
        "columns": reading.columns,
        "problems": [asdict(problem) for problem in reading.problems[:LISTED]],
        "problems_count": len(reading.problems),
        "skipped": [asdict(skipped) for skipped in reading.skipped[:LISTED]],
        "skipped_count": len(reading.skipped),
        "warnings": [asdict(warning) for warning in reading.warnings[:LISTED]],
        "warnings_count": len(reading.warnings),
        "differences": differences,
        "differences_count": len(reading.differences),
        "offered": [difference["token"] for difference in differences if difference["token"]],
        **(outcome or kind.foresee(reading)),
    }
    stage = Import.Stage.DONE if outcome else Import.Stage.READ
    with writing():
        row.update(stage=stage, report=report, worked_at=None, tries=0)


def _sample_of(records: list[Any]) -> list[Any]:
    """The first rows, and some later ones with accents, since those are what a wrong encoding spoils."""
    with_accents = (record for record in records[PREVIEWED:] if not str(record).isascii())
    return [*records[:PREVIEWED], *islice(with_accents, PREVIEWED)]


def _previewed(kind: ModuleType, record: Any) -> list[tuple[str, str]]:
    """One row of the preview, as a label and a value for each column."""
    columns = []
    for key, value in kind.shown(record).items():
        label = kind.FIELDS[key].label
        if key == "disturbed_sqft":
            label += " (sq ft)"
            if value:
                value = float(value)  # A Decimal would be spelled as dollars.
        if key == "status":
            value = record.status_word or value
        columns.append((label, spelled(value)))
    return columns
