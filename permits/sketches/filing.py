"""What follows when a revised sketch is filed: the record takes its measures, and all that hangs on them follows."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any

from permits.follow_ups.facts import following
from permits.review import checklist
from permits.review.models import Review
from permits.sketches.sketch import STEEPEST
from records import events
from records.act import Act
from records.projects.details import Details
from records.remembering import reload


def changed_facts(review: Review, measured: Mapping[str, str]) -> dict[str, str]:
    """The facts on record that this sketch measures otherwise than the last one did. The lot's area is the deed's."""
    assert review.rules.sketch
    earlier = review.plan.sketch.get("measured", {})
    changed = {}
    for fact, figure in measured.items():
        if fact not in review.project.facts or figure == earlier.get(fact):
            continue
        if fact == STEEPEST:
            # An arrow shows that the ground is at least so steep, and no more.
            if Decimal(figure) > Decimal(review.project.facts[fact]):
                changed[fact] = figure
        elif review.rules.sketch.measures[fact] != "lot":
            changed[fact] = figure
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
