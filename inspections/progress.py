"""How far a permit's work has got, by what the village has seen and the permittee has logged."""

from inspections.site_log.models import LogEntry
from inspections.visits.models import Visit
from permits.issued.models import Permit

Stage = Visit.Stage


def note_progress(permit: Permit) -> None:
    """Store when the work was first seen started, last seen unfinished, and first seen finished after that."""
    # Any log entry shows that work had started, except one which says that a rain did not run off during active work.
    started = list(permit.log.filter(strike=None).exclude(kind=LogEntry.Kind.NO_RUNOFF).values_list("at", flat=True))
    unfinished = []
    finished = []
    for visit in Visit.objects.of(permit).exclude(stage=""):
        if visit.stage != Stage.NOT_STARTED:
            started.append(visit.at)
        if visit.stage == Stage.FINISHED:
            finished.append(visit.at)
        else:
            unfinished.append(visit.at)
    if unfinished:
        finished = [at for at in finished if at > max(unfinished)]
    permit.seen_started_at = min(started, default=None)
    permit.seen_unfinished_at = max(unfinished, default=None)
    permit.seen_finished_at = min(finished, default=None)
    permit.save()
