"""From the plan's table of practices to the inventory."""

from typing import TYPE_CHECKING

from ordinances.known import Known
from permits.practices.models import Practice
from records.projects.models import Party

if TYPE_CHECKING:
    from permits.issued.models import Permit
    from permits.review.models import Review

COLUMNS = {
    "name": "practice",
    "kind": "practice_type",
    "drainage_area": "served_acres",
    "schedule": "maintenance",
    "owner": "practice_owner",
}


def planned_practices(review: "Review") -> list[Known]:
    return review.known.rows("practices") or [] if "practices" in review.rules.plan_facts else []


def as_planned(row: Known) -> dict[str, str]:
    return {name: "".join(value for _, value in row.spelled([key])) for name, key in COLUMNS.items()}


def first_keeper(permit: "Permit") -> Party:
    agreement = getattr(permit.review, "agreement", None)
    keeper: Party | None = agreement.responsible if agreement else permit.project.owner
    assert keeper
    return keeper


def list_practices(permit: "Permit") -> None:
    if not permit.life.maintenance or permit.practices.exists():
        return
    keeper = first_keeper(permit)
    for row in planned_practices(permit.review):
        Practice.objects.create(
            permit=permit, keeper=keeper, is_private=row.value("ownership") != "public", **as_planned(row)
        )
