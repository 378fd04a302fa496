"""Making a comment on a sheet, correcting it before it is sent, and closing or reopening it afterwards."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied

from accounts.models import User
from permits import events
from permits.plan_room.models import Comment
from permits.plan_room.topics import topics
from permits.review.models import Review
from permits.review.states import DECIDABLE, GRANTED, REPORTED
from records.access import Who
from records.documents.drawing.places import Place
from records.documents.sheets import Sheet
from records.moves import Move
from records.refusals import Refusal

Status = Comment.Status


@dataclass(frozen=True)
class Remark:
    """What a comment says, and where. With no `place` it is about the whole sheet.

    With no `sheet` it is about the calculations. `finding` is the key of the finding that it was made from.
    """

    sheet: Sheet | None
    place: Place | None
    topic: str
    text: str
    finding: str = ""

    def columns(self, review: Review) -> dict[str, Any]:
        topic = topics(review).get(self.topic)
        if topic is None:
            raise Refusal("That is no longer on this plan's checklist. Choose what the comment is about.", "topic")
        said = {"topic": self.topic, "cite": topic.cite, "text": self.text}
        if self.sheet is None:
            return said | {"page": 0}
        if self.sheet.document.project_id != review.project_id:
            raise Refusal("That sheet belongs to another project.")
        sheet = {"document": self.sheet.document, "page": self.sheet.page, "sheet_number": self.sheet.number}
        return said | sheet | {"place": str(self.place or "")}


def is_draft(comment: Comment) -> str:
    if comment.removed:
        return "That comment has been removed."
    if not comment.is_draft:
        return "That comment is in a letter or a report, so it cannot be changed. Close it, or make another."
    return ""


def awaits_check(comment: Comment) -> str:
    if comment.status not in (Status.SENT, Status.ANSWERED):
        return f"That comment cannot be closed or reopened, because its status is “{comment.status.label}”."
    if comment.sequels.filter(removed=False).exists():
        return "That comment has been reopened. The new one takes its place."
    return ""


def is_closed(comment: Comment) -> str:
    return "" if comment.closed else "That comment is not closed."


COMMENT = Move[Review]("add_comment", "Comment on a sheet", steps=["review", "advise"], states=DECIDABLE)
EDIT = Move[Comment]("edit_comment", "Edit the comment", steps=["review", "advise"], states=DECIDABLE, guard=is_draft)
REMOVE = Move[Comment](
    "remove_comment", "Remove the comment", steps=["review", "advise"], states=DECIDABLE, guard=is_draft
)
_CHECKING = [*DECIDABLE, *REPORTED, *GRANTED]
CLOSE = Move[Comment]("close_comment", "Close the comment", steps=["review"], states=_CHECKING, guard=awaits_check)
REOPEN = Move[Comment](
    "reopen_comment", "Reopen the comment", steps=["review", "advise"], states=DECIDABLE, guard=awaits_check
)
UNCLOSE = Move[Comment]("unclose_comment", "Undo closing the comment", steps=["review"], guard=is_closed)


def may_change(comment: Comment, user: User) -> bool:
    """Whoever advises changes only their own. The reviewer signs the letter, and may change any."""
    return comment.by_id == user.pk or Who(comment.rules.steps.review).includes(user)


def _require_own(comment: Comment, user: User) -> None:
    if not may_change(comment, user):
        raise PermissionDenied("Only the reviewer, or whoever made this comment, can change it.")


def add_comment(review: Review, remark: Remark, *, by: User) -> Comment:
    """It stays private until it goes out in a letter. A finding that has a comment does not get a second."""
    with COMMENT.making(review, by=by) as act:
        if remark.finding and (made := review.comments.standing().filter(finding=remark.finding).last()):
            return made
        comment = Comment.objects.create(review=review, by=by, finding=remark.finding, **remark.columns(review))
        act.record(events.COMMENTED, number=review.number, items=[str(comment)])
        return comment


def edit_comment(comment: Comment, remark: Remark, *, by: User) -> None:
    """Change the words or the place of one that has not been sent."""
    with EDIT.making(comment, by=by) as act:
        _require_own(comment, by)
        for column, value in remark.columns(comment.review).items():
            setattr(comment, column, value)
        comment.save()
        act.record(events.COMMENT_EDITED, number=comment.review.number, items=[str(comment)])


def remove_comment(comment: Comment, *, by: User) -> None:
    """Take away one that has not been sent. If it reopened another, that one waits to be checked again."""
    with REMOVE.making(comment, by=by) as act:
        _require_own(comment, by)
        comment.removed = True
        comment.save()
        act.record(events.COMMENT_REMOVED, number=comment.review.number, items=[str(comment)])


def close_comment(comment: Comment, *, by: User) -> None:
    """The plan, or the applicant's answer, has settled it."""
    with CLOSE.making(comment, by=by) as act:
        comment.closed = True
        comment.save()
        act.record(events.COMMENT_CLOSED, number=comment.review.number, items=[str(comment)])


def unclose_comment(comment: Comment, *, by: User) -> None:
    """It was closed by mistake."""
    with UNCLOSE.making(comment, by=by) as act:
        comment.closed = False
        comment.save()
        act.record(events.COMMENT_UNCLOSED, number=comment.review.number, items=[str(comment)])


def reopen_comment(comment: Comment, remark: Remark, *, by: User) -> Comment:
    """It is not settled. A new comment follows it, which is private until the next letter."""
    with REOPEN.making(comment, by=by) as act:
        review = comment.review
        columns = remark.columns(review)
        sequel = Comment.objects.create(review=review, by=by, follows=comment, finding=comment.finding, **columns)
        act.record(events.COMMENT_REOPENED, number=review.number, items=[str(sequel)])
        return sequel
