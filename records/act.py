"""One change in the making: where, by whom and when. The mechanisms all take it as their first argument."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.utils import timezone

from accounts.models import User
from ordinances.wisconsin import local_day, start_of
from records.history.kinds import EventKind
from records.history.models import Event
from records.papers.models import Paper
from records.projects.models import Project
from records.village.models import Village


@dataclass(frozen=True)
class Act:
    village: Village
    project: Project
    by: User | None
    at: datetime

    @property
    def day(self) -> date:
        return local_day(self.at)

    def record(self, kind: EventKind, /, *, paper: Paper | None = None, **data: Any) -> None:
        """Write history. `items` and `reason` in the data are shown under the event's own words.

        A paper can be opened by whoever can see an event that cites it.
        """
        record(kind, project=self.project, by=self.by, at=self.at, paper=paper, data=data)


def record(kind: EventKind, *, data: dict[str, Any], **row: Any) -> None:
    Event.objects.create(code=kind.code, audience=kind.audience, data=data, **{"at": timezone.now()} | row)


def lock() -> Village:
    """Wait for every other change to finish. Call it first in a transaction.

    One lock for the whole village costs an office of this size nothing, cannot deadlock, and makes PostgreSQL
    order changes exactly as SQLite does.
    """
    return Village.objects.select_for_update().get()


def moment_on(day: date) -> datetime | None:
    """`at` for something known only by its day. None stands for now."""
    return None if day == timezone.localdate() else start_of(day)
