"""Visits and deficiencies, each with the buttons that one person may press."""

from collections.abc import Callable, Collection

from accounts.models import User
from inspections.visits import actions
from inspections.visits.models import Observation, Visit
from permits.issued.models import Permit
from permits.practices.models import Practice
from records.moves import Button, open_buttons
from records.projects.models import Project

# A higher app adds the way from a deficiency to a violation, and says on which sites work must stop.
ENFORCING: list[Callable[[Observation, User], list[Button]]] = []
STOPPED: list[Callable[[Collection[Project]], list[Project]]] = []


def visits_for(subject: Permit | Practice, viewer: User) -> list[tuple[Visit, list[Button]]]:
    visits = Visit.objects.of(subject).reverse().select_related("by", "paper").defer("paper__html")
    visits = visits.prefetch_related("observations__photos")
    return [(visit, open_buttons([actions.STRIKE], visit, viewer)) for visit in visits]


def deficiencies_for(subject: Permit | Practice, viewer: User) -> list[tuple[Observation, list[Button]]]:
    has_passed_on = isinstance(subject, Practice) and subject.keeper not in subject.project.parties
    moves = [] if has_passed_on and not viewer.is_staff else [actions.SAY_CORRECTED, actions.ALLOW_TIME]
    return [
        (one, [button for source in ENFORCING for button in source(one, viewer)] + open_buttons(moves, one, viewer))
        for one in Observation.objects.open_at(subject)
    ]


def stopped_among(projects: Collection[Project]) -> list[Project]:
    return [project for source in STOPPED for project in source(projects)]
