"""The pages on which a comment is made, edited, removed, closed and reopened."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponseBase, QueryDict
from django.shortcuts import redirect
from django.utils.text import Truncator

from permits.plan_room import commenting
from permits.plan_room.carrying import newest_sheet
from permits.plan_room.commenting import Remark
from permits.plan_room.fields import PlaceField, zones
from permits.plan_room.models import Comment, room_address
from permits.plan_room.sheet_page import SheetPage
from permits.plan_room.topics import topics
from permits.review.models import Review
from records.access import Row, Who, fetch
from records.documents.drawing.limits import CannotDraw
from records.documents.drawing.places import Place
from records.documents.sheet_views import jpeg, saying_why_not
from records.documents.sheets import sheet_of
from records.move_page import OwnPage
from records.request import Request
from ui import fields
from ui.forms import Form

WHOLE_SHEET = "whole"


class CommentForm(Form):
    place = PlaceField(required=False)
    zone = forms.ChoiceField(label="Where on the sheet?", required=False)
    topic = forms.ChoiceField(
        label="What is it about?", error_messages={"required": "Choose an item of the checklist, or a section."}
    )
    standard = forms.ChoiceField(label="Start from a standard comment", required=False)
    text = fields.Text(label="Comment", rows=4, max_length=2000, required=False)
    sometimes_needed = ["zone", "text"]

    def __init__(
        self, *args: Any, review: Review, standard: Sequence[str], on_sheet: bool = True, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.offer("zone", {"": "As drawn, or else the whole sheet", WHOLE_SHEET: "The whole sheet"} | zones())
        groups: dict[str, Any] = {"": "Choose"}
        for key, topic in topics(review).items():
            groups.setdefault(topic.group, []).append((key, f"{Truncator(topic.label).chars(70)} ({topic.cite})"))
        self.offer("topic", groups)
        self.offer("standard", {"": "None"} | {text: Truncator(text).chars(80) for text in standard})
        if not standard:
            del self.fields["standard"]
        if not on_sheet:
            del self.fields["zone"]

    def clean(self) -> None:
        answers = self.cleaned_data
        standard = answers.pop("standard", "")
        if "text" in answers and standard not in answers["text"]:
            answers["text"] = f"{standard} {answers['text']}".strip()
        self.require("text", "Write the comment, or choose a standard one.")
        zone = answers.pop("zone", "")
        if zone:
            answers["place"] = None if zone == WHOLE_SHEET else Place.read(zone)


class RemarkPage(SheetPage[Row]):
    form_class = CommentForm
    panel = "comments"
    button = "Save the comment"
    done = "The comment is saved. The applicant sees it once it goes out in a letter."

    def stays_in_office(self, answers: dict[str, Any]) -> bool:
        return False

    @property
    def is_on_sheet(self) -> bool:
        return not isinstance(self.subject, Comment) or self.subject.document_id is not None

    def form_options(self) -> dict[str, Any]:
        return {"review": self.review, "standard": self.request.village.standard_comments, "on_sheet": self.is_on_sheet}

    def prepare(self) -> None:
        if self.is_on_sheet:
            with suppress(CannotDraw):
                self.sheet.numbered()

    def perform(self, *, place: Place | None, topic: str, text: str) -> None:
        sheet = self.sheet if self.is_on_sheet else None
        type(self).action(self.subject, Remark(sheet, place, topic, text), by=self.request.user)


class AddComment(RemarkPage[Review]):
    model = Review
    move = commenting.COMMENT
    action = commenting.add_comment


def allowed_on_own(page: Any) -> Who:
    if commenting.may_change(page.subject, page.request.user):
        return Who(page.move.who(page.subject).roles)
    return Who(page.subject.rules.steps.review)


class EditComment(RemarkPage[Comment]):
    model = Comment
    move = commenting.EDIT
    action = commenting.edit_comment

    def allowed(self) -> Who:
        return allowed_on_own(self)

    def asked(self) -> QueryDict:
        return QueryDict(f"file={self.subject.document_id}&page={self.subject.page}")

    def initial(self) -> dict[str, Any]:
        return as_typed(self.subject)


def as_typed(comment: Comment) -> dict[str, Any]:
    return {"place": comment.place, "topic": comment.topic, "text": comment.text}


class ReopenComment(RemarkPage[Comment]):
    model = Comment
    move = commenting.REOPEN
    action = commenting.reopen_comment
    lead = "Say what is still wrong. It goes out with your next letter."
    button = "Reopen the comment"

    @cached_property
    def on_newest(self) -> QueryDict:
        if sheet := newest_sheet(self.subject):
            return QueryDict(f"file={sheet.document.pk}&page={sheet.page}")
        return QueryDict(f"file={self.subject.document_id}&page={self.subject.page}")

    def asked(self) -> QueryDict:
        return self.request.GET if "file" in self.request.GET else self.on_newest

    def initial(self) -> dict[str, Any]:
        return as_typed(self.subject)


class CommentStep(OwnPage[Comment]):
    """A step that is one press of a button in the plan room."""

    model = Comment
    previews = False
    minds_changes = False

    def context(self) -> dict[str, Any]:
        return {"lead": str(self.subject)}

    def back(self) -> str:
        """To the sheet that was open, which may be a later version of the comment's own."""
        file, page = self.request.GET.get("file", ""), self.request.GET.get("page", "")
        if not (file.isdecimal() and page.isdecimal() and len(file + page) < 18):
            return super().back()
        return room_address(self.subject.review_id, int(file), int(page), "comments")


class RemoveComment(CommentStep):
    move = commenting.REMOVE
    action = commenting.remove_comment
    button = "Remove the comment"
    done = "The comment is removed. Its words stay in the project's history, for staff."

    def allowed(self) -> Who:
        return allowed_on_own(self)


class CloseComment(CommentStep):
    move = commenting.CLOSE
    action = commenting.close_comment
    button = "Close the comment"
    done = "The comment is closed."


class UncloseComment(CommentStep):
    move = commenting.UNCLOSE
    action = commenting.unclose_comment
    button = "Undo closing it"
    done = "The comment waits to be checked again."


def _visible(request: Request, pk: int) -> Comment:
    comment = fetch(Comment, pk, request.user)
    if not Comment.objects.visible_to(request.user).filter(pk=pk).exists():
        raise Http404
    return comment


def on_newest(request: Request, pk: int) -> HttpResponseBase:
    """Go to the comment's place in the plan's newest version, or to its own sheet if that was dropped."""
    comment = _visible(request, pk)
    if comment.document is None:
        return redirect(comment)
    sheet = newest_sheet(comment)
    if sheet is None:
        messages.warning(request, f"The newest version has no {comment.sheet_name}. This is the earlier one.")
        return redirect(comment)
    return redirect(room_address(comment.review_id, sheet.document.pk, sheet.page, f"comment-{pk}", look=comment.place))


@saying_why_not
def clipping(request: Request, pk: int) -> HttpResponseBase:
    comment = _visible(request, pk)
    if comment.document is None:
        raise Http404
    sheet = sheet_of(comment.document, comment.page)
    picture = jpeg(sheet.clipping(comment.spot) if comment.spot else sheet.thumbnail())
    picture["Cache-Control"] = "private, no-cache"  # A draft can be moved.
    return picture
