"""Copying the plan's table of stormwater practices into the inventory when a permit is issued."""

from typing import TYPE_CHECKING, Any

from ordinances.known import Known
from permits import events
from permits.practices.models import Practice
from records.act import Act
from records.projects.models import Capacity, Party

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
    keeper: Party | None = agreement.responsible if agreement else permit.project.party(Capacity.OWNER)
    assert keeper
    return keeper


def list_practices(permit: "Permit") -> None:
    """Put the plan's practices in the inventory, once, if the ordinance requires them to be maintained."""
    if not permit.life.maintenance or permit.practices.exists():
        return
    keeper = first_keeper(permit)
    for row in planned_practices(permit.review):
        Practice.objects.create(permit=permit, keeper=keeper, **_as_listed(row))


def _as_listed(row: Known) -> dict[str, Any]:
    return {"is_private": row.value("ownership") != "public", **as_planned(row)}


def present_keeper(permit: "Permit") -> Party:
    """Who maintains a practice that is added now: whoever has all the others, or else the first keeper."""
    keepers = {practice.keeper for practice in permit.practices.filter(retired=False)}
    if len(keepers) == 1:
        return keepers.pop()
    return first_keeper(permit)


def follow_plan(act: Act, permit: "Permit", before: list[Known]) -> list[str]:
    """Carry an amended table of practices into the inventory, matching rows by name. Returns a sentence for each.

    Only what the amendment changed is touched, so whatever staff have corrected or added by hand stays.
    """
    if not permit.life.maintenance:
        return []
    old = {as_planned(row)["name"]: _as_listed(row) for row in before}
    new = {as_planned(row)["name"]: _as_listed(row) for row in planned_practices(permit.review)}
    keeper = present_keeper(permit)
    sentences = []
    for name in old | new:
        if old.get(name) == new.get(name):
            continue
        listed = permit.practices.filter(name=name, retired=False)
        if name not in new:
            listed.update(retired=True)
            sentences.append(f"{name} is taken off the inventory of stormwater practices.")
            act.record(events.PRACTICE_CHANGED, name=name, items=["No longer in the plan"])
        elif listed.exists():
            changed = {field: value for field, value in new[name].items() if old.get(name, {}).get(field) != value}
            listed.update(**changed)
            sentences.append(f"The inventory of stormwater practices has the new details of {name}.")
            act.record(events.PRACTICE_CHANGED, name=name, reason="The plan was amended.")
        else:
            Practice.objects.create(permit=permit, keeper=keeper, **new[name])
            sentences.append(f"{name} is added to the inventory of stormwater practices.")
            act.record(events.PRACTICE_ADDED, name=name)
    return sentences
