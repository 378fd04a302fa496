"""Reading and importing a file from the browser, in the background."""

from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from types import ModuleType

from django.db import transaction

from records.village.models import Village
from reports.background import work_through
from reports.imports.importing import KINDS, examine, take_in
from reports.imports.models import BUSY, Import
from reports.imports.reading import Progress
from ui.templatetags.ui import spelled

PREVIEWED, LISTED = 10, 500


def run_waiting() -> None:
    work_through(Import.objects.filter(stage__in=BUSY, failed=False).order_by("id"), run)


def run(job: Import) -> None:
    def progress(verb: str) -> Progress:
        return lambda done: job.progress_file.write_text(f"{verb} {done}")

    kind = KINDS[job.kind]
    try:
        reading = examine(job.kind, Path(job.file.path), job.chosen, Village.objects.get(), progress("read"))
        with transaction.atomic() if job.stage == Import.Stage.IMPORTING else nullcontext():
            outcome = None
            if job.stage == Import.Stage.IMPORTING:
                outcome = take_in(
                    job.kind, reading, job.name, by=job.by, track=job.track, progress=progress("imported")
                )
            report = {
                "count": len(reading.records),
                "preview": [_previewed(kind, one) for one in reading.records[:PREVIEWED]],
                "headings": list(reading.headings.items()),
                "columns": reading.columns,
                **{name: [asdict(one) for one in getattr(reading, name)[:LISTED]] for name in ("problems", "skipped")},
                **{f"{name}_count": len(getattr(reading, name)) for name in ("problems", "skipped")},
                **(outcome or kind.foresee(reading)),
            }
            stage = Import.Stage.DONE if outcome else Import.Stage.READ
            Import.objects.filter(pk=job.pk).update(stage=stage, report=report, worked_at=None, tries=0)
    finally:
        job.progress_file.unlink(missing_ok=True)


def _previewed(kind: ModuleType, record: object) -> list[tuple[str, str]]:
    figures = {
        key: float(value) if key == "disturbed_sqft" and value else value for key, value in kind.shown(record).items()
    }
    return [
        (kind.FIELDS[key].label + " (sq ft)" * (key == "disturbed_sqft"), spelled(value))
        for key, value in figures.items()
    ]
