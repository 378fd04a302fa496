"""One change in the making: where, by whom and when. The mechanisms all take it as their first argument."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.utils import timezone

from accounts.models import User
from ordinances.wisconsin import local_day, start_of
from records.deadlines import date_check
from records.history.kinds import EventKind
from records.history.models import Event
from records.locking import lock as lock
from records.papers.models import Paper
from records.projects.models import Project
from records.projects.responsible import Responsible, responsible_for
from records.village.models import Village


@dataclass(frozen=True)
class Act:
    """It is done `by` a person, or by an outside `service`. With neither, it is done by the passing of time."""

    village: Village
    project: Project
    by: User | None
    at: datetime
    service: str = ""
    about: str = ""  # The number of the permit whose work it concerns. It decides who is told.

    @property
    def responsible(self) -> Responsible:
        return responsible_for(self.project, self.about)

    @property
    def day(self) -> date:
        return local_day(self.at)

    @property
    def actor(self) -> str:
        """The name of whoever or whatever is acting. It is empty for the passing of time."""
        return str(self.by or self.service)

    def record(self, kind: EventKind, /, *, paper: Paper | None = None, **data: Any) -> None:
        """Write history. `items` and `reason` in the data are shown under the event's own words.

        A paper can be opened by whoever can see an event that cites it.
        """
        date_check.require_trusted(self.village)
        record(kind, project=self.project, by=self.by, service=self.service, at=self.at, paper=paper, data=data)


def record(kind: EventKind, *, data: dict[str, Any], **columns: Any) -> None:
    """Write history outside any project's action. The `columns` are an `Event`'s own, such as `by` and `project`."""
    columns.setdefault("at", timezone.now())
    Event.of_kind(kind, data, **columns).save()


def moment_on(day: date) -> datetime | None:
    """`at` for something known only by its day. None stands for now."""
    if day == timezone.localdate():
        return None
    return start_of(day)
