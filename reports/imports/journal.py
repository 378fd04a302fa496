"""Noting what an import writes, batch by batch, so that it can be undone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from records.history.models import Event
from reports.imports.models import Import, ImportBatch, ImportRun

# It is called under the lock, with what a batch has just written.
Note = Callable[[dict[str, Any]], object]


def newest_event() -> int:
    return Event.objects.order_by("id").values_list("id", flat=True).last() or 0


@dataclass
class Journal:
    """An import that changes nothing leaves no run. An upload that was cut short goes on with the run that it began."""

    kind: str
    name: str
    upload: Import | None = None
    run: ImportRun | None = None

    def __post_init__(self) -> None:
        if self.upload:
            self.run = ImportRun.objects.filter(upload=self.upload).first()

    def note(self, written: dict[str, Any]) -> None:
        if self.run:
            ImportRun.objects.filter(pk=self.run.pk).update(written_at=timezone.now())
        else:
            self.run = ImportRun.objects.create(kind=self.kind, name=self.name[:255], upload=self.upload)
        ImportBatch.objects.create(run=self.run, written=written, last_event=newest_event())

    def close(self) -> None:
        if self.run:
            ImportRun.objects.filter(pk=self.run.pk, stage=ImportRun.Stage.WRITING).update(stage=ImportRun.Stage.DONE)
