"""Copying the plan's table of stormwater practices into the inventory when a permit is issued."""

from typing import TYPE_CHECKING

from ordinances.known import Known
from permits.practices.models import Practice
from records.projects.models import Party

if TYPE_CHECKING:
    from permits.issued.models import Permit
    from permits.review.models import Review

# Each field of `Practice`, with the column of the plan's table that fills it.
COLUMNS = {
    "name": "practice",
    "kind": "practice_type",
    "drainage_area": "served_acres",
    "schedule": "maintenance",
    "owner": "practice_owner",
}


def planned_practices(review: "Review") -> list[Known]:
    """The rows of the plan's table of practices. Empty if this kind of plan has no such table."""
    if "practices" not in review.rules.plan_facts:
        return []
    return review.known.rows("practices") or []


def as_planned(row: Known) -> dict[str, str]:
    """One row of the plan's table as fields of `Practice`. A column that was left empty gives an empty string."""
    fields = dict.fromkeys(COLUMNS, "")
    for name, column in COLUMNS.items():
        for _label, text in row.spelled([column]):
            fields[name] += text
    return fields


def first_keeper(permit: "Permit") -> Party:
    """Who is responsible for maintenance before any transfer: the party named in the agreement, or else the owner."""
    agreement = getattr(permit.review, "agreement", None)
    keeper: Party | None = agreement.responsible if agreement else permit.project.owner
    assert keeper
    return keeper


def list_practices(permit: "Permit") -> None:
    """Put the plan's practices in the inventory, once, if the ordinance requires them to be maintained."""
    if not permit.life.maintenance or permit.practices.exists():
        return
    keeper = first_keeper(permit)
    for row in planned_practices(permit.review):
        Practice.objects.create(
            permit=permit, keeper=keeper, is_private=row.value("ownership") != "public", **as_planned(row)
        )
