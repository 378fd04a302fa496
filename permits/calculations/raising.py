"""From a finding to its place in the report, and to a comment for the reviewer's letter."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django import forms
from django.urls import reverse

from accounts.models import User
from permits.calculations.checked_study import CheckedStudy
from permits.calculations.findings import Finding, Source
from permits.calculations.peaks import Peaks
from permits.calculations.recomputing import Recomputed
from permits.calculations.soil import Soil
from permits.calculations.study import KEY
from permits.plan_room import commenting, topics
from permits.plan_room.commenting import Remark
from permits.plan_room.files import files_of
from permits.plan_room.models import Comment
from permits.review.models import Review
from permits.review.states import DECIDABLE
from records.documents import lettering
from records.documents.drawing.limits import CannotDraw
from records.documents.drawing.places import BOX, Place
from records.documents.models import Document
from records.documents.sheets import Sheet, sheets_of
from records.move_page import MovePage
from records.moves import Move
from records.refusals import Refusal
from ui.forms import Form

RAISE = Move[Review]("comment_on_finding", "Make it a comment", steps=["review", "advise"], states=DECIDABLE)
MARGIN = 0.004  # Between a figure and the box round it, as a share of the page.


@dataclass(frozen=True)
class Listed:
    """A finding, with the latest comment that was made of it."""

    finding: Finding
    topic: str
    cite: str
    comment: Comment | None


def listed(review: Review, viewer: User) -> list[Listed]:
    comments = {comment.finding: comment for comment in review.comments.visible_to(viewer).exclude(finding="")}
    rows = []
    for result in review.recomputed:
        for finding in _findings_of(result):
            topic, cite = _topic_and_cite(result, finding)
            rows.append(Listed(finding, topic, cite, comments.get(finding.key)))
    return rows


def _topic_and_cite(result: Recomputed, finding: Finding) -> tuple[str, str]:
    if isinstance(result, Soil):
        return topics.SOIL_LOSS, result.rules.cite
    if finding.is_overflow and result.rules.overflow_cite:
        return topics.OVERFLOW, result.rules.overflow_cite
    return topics.RUNOFF, result.rules.cite


def _findings_of(result: Recomputed) -> list[Finding]:
    if isinstance(result, CheckedStudy):
        return result.findings
    overflows: set[str] = set()
    if isinstance(result, Peaks):
        for run in result.runs:
            overflows.update(run.overflows())
    return [Finding(flag, is_overflow=flag in overflows) for flag in result.flags]


def report_file(review: Review, viewer: User) -> Document | None:
    """The PDF that the plan's study was read from, if there is one and this person may open it."""
    report = review.plan.calculations.get(KEY, {}).get("report") or {}
    if not report.get("sha256"):
        return None
    return next((file for file in files_of(review, viewer) if file.sha256 == report["sha256"]), None)


def located(document: Document, source: Source) -> tuple[Sheet | None, Place | None]:
    """The page, and the figure's place on it. It may have to read the page, so never call it under the lock."""
    sheet = place = None
    with suppress(CannotDraw):
        sheet = next((sheet for sheet in sheets_of(document) if sheet.page == source.page), None)
        if sheet:
            place = _place_on(sheet.words(), source)
    return sheet, place


def _place_on(words: list[lettering.Word], source: Source) -> Place | None:
    places = [hit.place for hit in lettering.find(words, source.figure)]
    if source.node and (titles := lettering.find(words, f"{source.node}:")):
        places = [place for place in places if place.bottom > titles[0].place.top] or places
    if not places:
        return None
    left, top, right, bottom = places[0].on(1, 1)
    return Place(BOX, max(left - MARGIN, 0), max(top - MARGIN, 0), min(right + MARGIN, 1), min(bottom + MARGIN, 1))


def remark_of(review: Review, row: Listed, by: User) -> Remark:
    """With no file to put it on, it is a comment on the calculations, and names any page in its words."""
    finding = row.finding
    text = f"{finding.text} {finding.request}"
    sheet = place = None
    if finding.source and (document := report_file(review, by)):
        sheet, place = located(document, finding.source)
    if finding.source and not sheet:
        text += f" See page {finding.source.page} of the report."
    return Remark(sheet, place, row.topic, text, finding=finding.key)


class FindingForm(Form):
    finding = forms.CharField(widget=forms.HiddenInput, error_messages={"required": "Choose one of the findings."})


class CommentOnFinding(MovePage[Review]):
    """Its buttons are in the list of findings."""

    model = Review
    move = RAISE
    form_class = FindingForm
    previews = False
    minds_changes = False
    lead = "Choose a finding on the page of calculations."
    back_label = "The calculations"
    done = "The finding is now a comment. The applicant sees it once it goes out in a letter."
    remark: Remark | None = None

    def stays_in_office(self, answers: dict[str, Any]) -> bool:
        return True

    def prepare(self) -> None:
        review, user = self.subject, self.request.user
        for row in listed(review, user):
            if row.finding.key == self.request.POST["finding"]:
                self.remark = remark_of(review, row, user)

    def perform(self, *, finding: str) -> None:
        if self.remark is None:
            raise Refusal("That finding no longer stands, because the plan or the storms have changed.")
        commenting.add_comment(self.subject, self.remark, by=self.request.user)

    def back(self) -> str:
        return reverse("calculations", args=[self.subject.pk], fragment="findings")
