"""The reviewer's checklist of what a plan must contain. It is a working note, which the applicant never sees."""

from collections.abc import Sequence
from typing import Any

from ordinances.permit_rules import PlanItem, PlanPart
from ordinances.standards import Result
from permits.applications import answers
from permits.applications.models import Answers
from permits.plans.evaluation import Line
from permits.review.models import Review
from ui import fields
from ui.forms import Form

MET = "met"
LACKING = "lacking"
NOT_NEEDED = "not_needed"
MARKS = [(MET, "Met"), (LACKING, "Lacking"), (NOT_NEEDED, "Not needed")]


class ChecklistForm(Form):
    def __init__(self, *args: Any, parts: Sequence[PlanPart], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for part in parts:
            for item in part.items:
                self.fields[f"mark_{item.key}"] = fields.Radios(label=item.text, choices=MARKS, required=False)
                self.fields[f"note_{item.key}"] = fields.Line(label=f"What is lacking: {item.text}", required=False)


def section(review: Review) -> str:
    """The name under which the checklist is saved among the application's answers."""
    return f"checklist-{review.permit_kind}"


def marks(review: Review) -> Answers:
    return answers.saved(review.application, section(review))


def lacking(review: Review) -> list[str]:
    """Each item marked as lacking, worded for a letter."""
    typed = marks(review).typed
    sentences = []
    for part in review.plan_parts:
        for item in part.items:
            if typed.get(f"mark_{item.key}") == LACKING:
                what = item.text[0].lower() + item.text[1:]
                sentences.append(shortfall(what, item.cite, typed.get(f"note_{item.key}", "")))
    return sentences


def to_confirm(review: Review) -> list[PlanItem]:
    """The items beside a sketch that the applicant could not answer, or said do not apply. Only the reviewer can."""
    items = []
    for _, rows in review.plan_rows:
        items += [item for item, answer in rows if answer and answer.get("confirm")]
    return items


def unconfirmed(review: Review) -> list[PlanItem]:
    """Those that the reviewer has yet to mark. Only "Not needed" agrees that an item does not apply."""
    waiting = to_confirm(review)
    if not waiting:
        return []
    typed = marks(review).typed
    items = []
    for item in waiting:
        mark = typed.get(f"mark_{item.key}")
        if not mark or (mark == MET and not review.plan.items[item.key]["applies"]):
            items.append(item)
    return items


def shortfall(what: str, cite: str, note: str) -> str:
    """One item of a letter, on a single line."""
    return " ".join(f"Still needed: {what} ({cite}). {note}".split())


def to_put_right(review: Review) -> list[str]:
    """What is lacking, and each standard that is missed or lacks a figure, worded for a letter."""
    sentences = lacking(review)
    for line in review.unresolved_standards:
        if line.is_miss or line.check.result == Result.NEED_FACTS:
            sentences.append(_missed_standard(line))
    return sentences


def _missed_standard(line: Line) -> str:
    check = line.check
    notes = [check.why]
    if check.result == Result.FAIL and check.required_in_words:
        notes.append(f"Required: {check.required_in_words.lower()}. The plan: {check.proposed_in_words}.")
    if line.finding:
        notes.append(line.finding.reasons)
    return shortfall(check.standard.title.lower(), check.cite, " ".join(notes))
