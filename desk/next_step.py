"""What comes next on one project. Its file leads with this."""

from django.utils import timezone

from accounts.models import User
from desk.work import SOON
from permits.review.standing import Standing
from records.deadlines.duties import owed
from records.deadlines.models import Deadline, Task
from records.projects.models import Project


def next_task(project: Project, viewer: User, standings: list[Standing]) -> Deadline | Task | None:
    """The project's most pressing task, unless a review that is still open comes before it."""
    tasks = owed(project=project)
    if not viewer.is_staff:
        numbers = [standing.review.number for standing in standings if standing.responsible.is_applicants]
        tasks = [task for task in tasks if task.is_permittees and task.about in numbers]
    if not tasks:
        return None

    task = min(tasks, key=lambda task: _rank(task, viewer))
    for standing in standings:
        if is_open(standing) and not _comes_before(task, standing):
            return None
    return task


def is_open(standing: Standing) -> bool:
    """Whether this review has yet to be decided, as far as the viewer knows."""
    return standing.villages_move or standing.applicants_move


def _rank(task: Deadline | Task, viewer: User) -> int:
    """The viewer's own tasks come before other people's, and those that are not due for weeks come last.

    The tasks arrive soonest first, with the undated after the dated. So the first of the lowest rank is chosen.
    """
    if isinstance(task, Deadline) and task.due_at > timezone.now() + SOON:
        return 3
    if viewer.roles.isdisjoint(task.owners):
        return 2
    return 1


def _comes_before(task: Deadline | Task, standing: Standing) -> bool:
    if isinstance(task, Task):
        return False
    if standing.hear_by:
        return task.due_at < standing.hear_by.due_at
    return task.is_overdue
