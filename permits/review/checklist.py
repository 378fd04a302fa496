"""The reviewer's marks against the ordinance's list. They are working notes, which the applicant never sees."""

from collections.abc import Sequence
from typing import Any

from ordinances.permit_rules import PlanPart
from ordinances.standards import Result
from permits.applications import answers
from permits.applications.models import Answers
from permits.plans.evaluation import Line
from permits.review.models import Review
from ui import fields
from ui.forms import Form

MET, LACKING = "met", "lacking"
MARKS = [(MET, "Met"), (LACKING, "Lacking"), ("not_needed", "Not needed")]


class ChecklistForm(Form):
    def __init__(self, *args: Any, parts: Sequence[PlanPart], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for item in (item for part in parts for item in part.items):
            self.fields[f"mark_{item.key}"] = fields.Radios(label=item.text, choices=MARKS, required=False)
            self.fields[f"note_{item.key}"] = fields.Line(label=f"What is lacking: {item.text}", required=False)


def section(review: Review) -> str:
    return f"checklist-{review.permit_kind}"


def marks(review: Review) -> Answers:
    return answers.saved(review.application, section(review))


def lacking(review: Review) -> list[str]:
    """Each item marked as lacking, worded for a letter."""
    typed = marks(review).typed
    return [
        shortfall(f"{item.text[0].lower()}{item.text[1:]}", item.cite, typed.get(f"note_{item.key}", ""))
        for part in review.plan_parts
        for item in part.items
        if typed.get(f"mark_{item.key}") == LACKING
    ]


def shortfall(what: str, cite: str, note: str) -> str:
    return " ".join(f"Still needed: {what} ({cite}). {note}".split())


def to_put_right(review: Review) -> list[str]:
    """What is lacking, and each standard that is missed or lacks a figure, worded for a letter."""
    lines = [line for line in review.lines if not line.is_resolved and not line.awaits_judgment]
    return lacking(review) + [
        _standard(line) for line in lines if line.is_miss or line.check.result == Result.NEED_FACTS
    ]


def _standard(line: Line) -> str:
    check = line.check
    figures = f"Required: {check.required_in_words.lower()}. The plan: {check.proposed_in_words}." * (
        check.result == Result.FAIL and bool(check.required_in_words)
    )
    return shortfall(
        check.standard.title.lower(),
        check.cite,
        f"{check.why} {figures} {line.finding.reasons if line.finding else ''}",
    )
