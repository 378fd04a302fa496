"""How far a permit's work has got, by what the village has seen and the permittee has logged."""

from inspections.site_log.models import LogEntry
from inspections.visits.models import Visit
from permits.issued.models import Permit

Stage = Visit.Stage


def note_progress(permit: Permit) -> None:
    """Finished since the first of the latest unbroken run of visits that found it so."""
    visits = list(Visit.objects.of(permit).exclude(stage=""))
    logged = permit.log.exclude(kind=LogEntry.Kind.NO_RUNOFF).values_list("at", flat=True)
    unfinished = max((visit.at for visit in visits if visit.stage != Stage.FINISHED), default=None)
    finished = [visit.at for visit in visits if not unfinished or visit.at > unfinished]
    permit.seen_started_at = min([*logged, *(one.at for one in visits if one.stage != Stage.NOT_STARTED)], default=None)
    permit.seen_finished_at, permit.seen_unfinished_at = min(finished, default=None), unfinished
    permit.save()
