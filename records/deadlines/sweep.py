"""Firing what is due. It is safe to run late, twice or in parallel, and pages and actions run it too."""

from collections.abc import Sequence
from datetime import datetime

from django.apps import apps
from django.db.models import Q
from django.utils import timezone

from ordinances import words
from records.act import Act
from records.deadlines import date_check
from records.deadlines.duties import keep_duties
from records.deadlines.kinds import KINDS
from records.deadlines.models import Deadline, DeadlineQuerySet
from records.deadlines.setting import next_warning
from records.failures.attempts import Attempt
from records.locking import locked
from records.projects.models import Project
from records.refusals import AsksFirst
from records.remembering import reload
from records.village.models import Village
from ui.prebuilt import Prebuilt


def sweep(project: Project | None = None) -> bool:
    """Settle each project in a transaction of its own, so that one bad row stops no other. True if any was due."""
    now = timezone.now()
    if project and not is_anything_due(now, project):
        return False
    due = {project.pk} if project else set(_projects_due(now))
    if not due or date_check.doubt(Village.objects.get()):
        return False
    for pk in sorted(due):
        due_on = Project.objects.get(pk=pk)
        with Attempt(f"deadlines {pk}", f"Carrying out the deadlines of {due_on}"), locked() as village:
            reload(due_on)  # It may have changed while this waited for the lock.
            settle(village, now, due_on)
    return True


def settle(village: Village, now: datetime, project: Project) -> None:
    """Fire in the order in which things fell due, each dated at its deadline. The caller holds the lock."""
    if not is_anything_due(now, project) or date_check.doubt(village):
        return
    while deadline := _deadlines(project).filter(fires_at__lt=now).order_by("fires_at", "id").first():
        kind = KINDS[deadline.kind]
        deadline.fires_at = deadline.warns_at = None
        deadline.outcome = "" if kind.still_owed else Deadline.Outcome.PASSED
        deadline.save()
        kind.when_passed(_act_of_time(village, deadline, deadline.grace_until), deadline)
        keep_duties(village, project)
    for deadline in _deadlines(project).filter(warns_at__lte=now):
        # However many mornings were missed, one warning goes out.
        deadline.warns_at = next_warning(village, deadline, now)
        deadline.save()
        if warn := KINDS[deadline.kind].warn:
            warn(_act_of_time(village, deadline, now), deadline)


def _act_of_time(village: Village, deadline: Deadline, at: datetime) -> Act:
    about = ""
    if deadline.project.has_changed_hands:
        subject = apps.get_model(deadline.subject).objects.get(pk=deadline.subject_id)
        about = getattr(subject, "concerns", "")
    return Act(village, deadline.project, None, at, about=about)


def ask_before_passing(now: datetime, deadlines: DeadlineQuerySet) -> None:
    """Refuse, until the person confirms, a change that would make a grave deadline pass at once."""
    overdue = deadlines.filter(fires_at__lt=now).order_by("fires_at")
    if grave := [deadline for deadline in overdue if KINDS[deadline.kind].consequence]:
        raise WouldPass(grave)


class WouldPass(AsksFirst):
    """Its `deadlines` are as the refused action left them, so they can be read but must not be saved."""

    def __init__(self, deadlines: Sequence[Deadline]) -> None:
        super().__init__(f"If you go on, {consequences(deadlines, verb='will be')}")
        self.deadlines = deadlines


def consequences(deadlines: Sequence[Deadline], *, verb: str) -> str:
    """The end of a sentence. `verb` is "will be" before they pass, and "was" afterwards."""
    outcomes = []
    for deadline in deadlines:
        consequence = KINDS[deadline.kind].consequence
        outcomes.append(f"{deadline.project} {verb} {consequence} at once, as of {words.weekday(deadline.due_on)}")
    return f"{words.listed(outcomes)}, because the village's time ran out on that day."


def is_anything_due(now: datetime, project: Project) -> bool:
    """Every page about a project asks this, and every action three times, so its query is built once."""
    return bool(_first_due(now, project))


_first_due = Prebuilt(lambda now, project: _due(now, project).values_list("pk")[:1])
_projects_due = Prebuilt(lambda now: _due(now, None).values_list("project", flat=True))


def _due(now: datetime, project: Project | None) -> DeadlineQuerySet:
    return _deadlines(project).filter(Q(fires_at__lt=now) | Q(warns_at__lte=now))


def _deadlines(project: Project | None) -> DeadlineQuerySet:
    return Deadline.objects.filter(project=project) if project else Deadline.objects.all()
