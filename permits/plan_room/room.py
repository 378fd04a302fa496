"""The plan room's page: one sheet, with what has been put on it, and the tools that this person may use."""

import uuid
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode

from permits.plan_room import commenting, measuring, stamping
from permits.plan_room.carrying import carries_to
from permits.plan_room.comment_pages import CommentForm, as_typed
from permits.plan_room.comparing import READERS
from permits.plan_room.files import viewing_of
from permits.plan_room.listing import Listed, listed
from permits.plan_room.measure_pages import MeasurementForm, ScaleForm
from permits.plan_room.models import Scale, Stamp, StampedCopy
from permits.plan_room.stamp_pages import StampForm
from permits.review.models import Review
from permits.review.steps.answering import ANSWER
from records.access import fetch
from records.documents.drawing.limits import CannotDraw
from records.documents.drawing.stamp_size import stamp_box
from records.documents.models import Document
from records.documents.sheets import Sheet, sheets_of
from records.moves import Move, open_buttons
from records.request import Request
from ui.forms import Form


@dataclass(frozen=True)
class Tool:
    """A form in the room, and the page to which it is sent."""

    title: str
    address: str
    form: Form


class Room:
    def __init__(self, request: Request, review: Review) -> None:
        self.request, self.user, self.review = request, request.user, review
        self.viewing = viewing_of(review, self.user, request.GET)
        self.sheet = self.viewing.sheet
        self.token = uuid.uuid4().hex

    @cached_property
    def here(self) -> str:
        """The part of an address that names this sheet."""
        return urlencode({"file": self.sheet.document.pk, "page": self.sheet.page}) if self.sheet else ""

    @cached_property
    def comments(self) -> list[Listed]:
        return listed(self.review, self.user)

    def _is_here(self, row: Listed) -> bool:
        """A comment on a replaced sheet is shown on the new one too, so that it can be checked."""
        sheet, comment = self.sheet, row.comment
        if sheet is None:
            return False
        if (comment.document_id, comment.page) == (sheet.document.pk, sheet.page):
            return True
        is_newest = sheet.document in self.review.plan_files
        return is_newest and row.is_outdated and carries_to(comment, sheet)

    @cached_property
    def comments_here(self) -> list[Listed]:
        return [row for row in self.comments if self._is_here(row)]

    @property
    def comments_elsewhere(self) -> list[Listed]:
        return [row for row in self.comments if row not in self.comments_here]

    @property
    def commented_files(self) -> list[Document]:
        return list(dict.fromkeys(row.comment.document for row in self.comments if row.comment.document))

    @cached_property
    def scale(self) -> Scale | None:
        return measuring.scale_of(self.sheet) if self.sheet and self.user.sees_notes else None

    @cached_property
    def measured(self) -> list[measuring.Measured]:
        return measuring.measured_on(self.review, self.sheet, self.scale) if self.sheet else []

    @property
    def disturbance(self) -> measuring.Disturbance | None:
        return measuring.disturbance(self.review, self.measured)

    @cached_property
    def earlier(self) -> Sheet | None:
        """The sheet that this one is laid `over`, which the address gives as "file-page"."""
        file, _, page = self.request.GET.get("over", "").partition("-")
        for document in self.viewing.documents:
            if str(document.pk) == file and self.sheet:
                try:
                    return next((sheet for sheet in sheets_of(document) if str(sheet.page) == page), None)
                except CannotDraw:
                    return None
        return None

    def may(self, move: Move[Review]) -> bool:
        return bool(open_buttons([move], self.review, self.user))

    @property
    def may_answer(self) -> bool:
        return not self.user.is_staff and self.may(ANSWER)

    def _tool(self, move: Move[Review], form_class: type[Form], **options: Any) -> Tool:
        address = f"{reverse(move.route, args=[self.review.pk])}?{self.here}"
        return Tool(move.label, address, form_class(auto_id=f"{move.route}_%s", **options))

    @cached_property
    def comment_tool(self) -> Tool | None:
        """For a new comment, or for the one that the address says to edit or reopen."""
        if not (self.sheet and self.may(commenting.COMMENT)):
            return None
        options = {"review": self.review, "standard": self.request.village.standard_comments}
        if row := self.changing:
            button = row.buttons.get(commenting.EDIT.route) or row.buttons[commenting.REOPEN.route]
            form = CommentForm(auto_id="add_comment_%s", initial=as_typed(row.comment), **options)
            return Tool(f"{button.label}: {row.number}", f"{button.url}?{self.here}", form)
        return self._tool(commenting.COMMENT, CommentForm, **options)

    @cached_property
    def changing(self) -> Listed | None:
        for row in self.comments_here:
            can_change = commenting.EDIT.route in row.buttons or commenting.REOPEN.route in row.buttons
            if str(row.comment.pk) == self.request.GET.get("change") and can_change:
                return row
        return None

    @cached_property
    def scale_tool(self) -> Tool | None:
        if not (self.sheet and self.may(measuring.SET_SCALE)):
            return None
        return self._tool(measuring.SET_SCALE, ScaleForm, is_to_size=self.sheet.is_to_size)

    @cached_property
    def measure_tool(self) -> Tool | None:
        return self._tool(measuring.MEASURE, MeasurementForm) if self.scale_tool and self.scale else None

    @cached_property
    def stamp(self) -> Stamp | None:
        return stamping.stamp_of(self.review) if self.user.is_staff else None

    @property
    def _takes_stamp(self) -> bool:
        return self.viewing.document in stamping.stampable_files(self.review)

    @cached_property
    def stamp_tool(self) -> Tool | None:
        if not (self.sheet and self._takes_stamp and self.may(stamping.PLACE)):
            return None
        return self._tool(stamping.PLACE, StampForm, is_placed=bool(self.stamp))

    @cached_property
    def copies(self) -> list[StampedCopy]:
        return stamping.current_copies(self.review)

    def for_script(self) -> dict[str, Any]:
        """What static/sheets.js and static/plan-room.js need."""
        drawn, sheet = self.viewing.for_script(), self.sheet
        if sheet is None:
            return drawn
        if self.earlier:
            drawn["tiles"] = f"{sheet.address}over/{self.earlier.document.pk}/{self.earlier.page}/"
        for row in self.comments_here:
            if row.comment.place and row != self.changing and not (row.is_reopened and row.is_outdated):
                mark = {"place": row.comment.place, "label": row.number, "link": f"comment-{row.comment.pk}"}
                drawn["marks"].append(mark | {"kind": f"comment {row.tone}"})
        for measured in () if self.earlier else self.measured:  # Their colors would hide the overlay's.
            measurement = measured.measurement
            drawn["marks"].append({"points": measurement.points, "kind": measurement.kind, "label": measured.in_words})
        if self.stamp and self._takes_stamp:
            across, down = self.stamp.middle_on(sheet.document.pk, sheet.page)
            box = stamp_box(sheet.width, sheet.height, (across, down))
            drawn["marks"].append({"place": str(box), "kind": "stamp", "label": "Stamp"})
        size = stamp_box(sheet.width, sheet.height, (0, 0))
        drawn["stampSize"] = [size.right - size.left, size.bottom - size.top]
        drawn["feet"] = self.scale and [self.scale.feet_across, self.scale.feet_down]
        return drawn


def plan_room(request: Request, pk: int) -> HttpResponse:
    review = fetch(Review, pk, request.user)
    READERS.require(request.user, review.project)
    room = Room(request, review)
    context = {"room": room, "review": review, "project": review.project, "viewing": room.viewing}
    return render(request, "plan_room/room.html", context | {"drawn": room.for_script()})
