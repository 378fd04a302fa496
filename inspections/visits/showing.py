"""Visits and deficiencies, each with the buttons that one person may press."""

from django.urls import reverse

from accounts.models import User
from inspections.visits import actions
from inspections.visits.models import Observation, Visit
from permits.issued.models import Permit
from permits.practices.models import Practice
from records.access import Who
from records.moves import Button, open_buttons


def visits_for(subject: Permit | Practice, viewer: User) -> list[tuple[Visit, list[Button]]]:
    visits = Visit.objects.of(subject).reverse().select_related("by", "paper").defer("paper__html")
    return [(visit, open_buttons([actions.STRIKE], visit, viewer)) for visit in visits]


def deficiencies_for(subject: Permit | Practice, viewer: User) -> list[tuple[Observation, list[Button]]]:
    has_passed_on = isinstance(subject, Practice) and subject.keeper not in subject.project.parties
    moves = [] if has_passed_on and not viewer.is_staff else [actions.SAY_CORRECTED, actions.ALLOW_TIME]
    return [
        (one, open_buttons(moves, one, viewer) + _enforcing(one, viewer))
        for one in Observation.objects.open_at(subject)
    ]


def _enforcing(deficiency: Observation, viewer: User) -> list[Button]:
    rules = deficiency.rules
    if not (rules.enforcement and Who([*rules.roles("enforce"), *rules.roles("inspect")]).includes(viewer)):
        return []
    page = "open_violation_on"
    return [
        Button(
            page, "Open a violation", f"{reverse(page, args=[deficiency.project_id])}?visit={deficiency.visit_id}", ""
        )
    ]
