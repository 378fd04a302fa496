"""What follows when a revised sketch is filed: the record takes its measures, and all that hangs on them follows."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from permits.follow_ups.facts import following
from permits.review import checklist
from permits.review.models import Review
from records import events
from records.act import Act
from records.projects.details import Details
from records.remembering import reload


def changed_facts(review: Review, measured: Mapping[str, str]) -> dict[str, str]:
    """The facts on record that this sketch measures otherwise than the last one did. The lot's area is the deed's."""
    assert review.rules.sketch
    earlier = review.plan.sketch.get("measured", {})
    changed = {}
    for fact, sqft in measured.items():
        is_lot = review.rules.sketch.measures[fact] == "lot"
        if fact in review.project.facts and sqft != earlier.get(fact) and not is_lot:
            changed[fact] = sqft
    return changed


def unmark_reopened(review: Review, before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
    """The reviewer's "Met" or "Not needed" was for the earlier answer. It does not confirm a new one."""
    reopened = [key for key, answer in after.items() if answer.get("confirm") and answer != before.get(key)]
    if not reopened:
        return
    marks = checklist.marks(review)
    for key in reopened:
        if marks.typed.get(f"mark_{key}") != checklist.LACKING:
            marks.typed.pop(f"mark_{key}", None)
    if marks.pk:
        marks.revision += 1
        marks.saved_from = ""  # So that a page left open cannot put the old marks back.
        marks.save()


def take_measures(act: Act, review: Review, changed: Mapping[str, str]) -> None:
    before = Details.of(act.project)
    after = replace(before, facts={**before.facts, **changed})
    changes = before.changes_to(after, review.pack)
    if not changes:
        return
    with following(act):
        act.project.facts = after.facts
        act.project.save()
        act.record(events.DETAILS_CORRECTED, items=changes, reason="Measured from the revised sketch.")
    reload(review)
