"""How comments become the first items of a letter, each with a clipping of its place."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from permits.plan_room.models import Comment
from permits.review.models import Notice, Review
from records.documents.drawing.limits import CannotDraw
from records.documents.sheets import sheet_of
from records.refusals import Refusal


def drafts(review: Review) -> list[Comment]:
    return [comment for comment in review.comments.standing() if comment.is_draft]


def unsettled(review: Review) -> list[Comment]:
    """Those that were sent, and have been neither closed nor reopened."""
    comments = review.comments.standing()
    reopened = {comment.follows_id for comment in comments}
    waiting = Comment.Status.SENT, Comment.Status.ANSWERED
    return [comment for comment in comments if comment.status in waiting and comment.pk not in reopened]


def chosen(review: Review, comments: Iterable[Comment]) -> list[Comment]:
    """These drafts as they stand under the lock, in the order in which they were made."""
    wanted = {comment.pk for comment in comments}
    found = [comment for comment in drafts(review) if comment.pk in wanted] if wanted else []
    if len(found) != len(wanted):
        raise Refusal("One of the comments has just been removed or sent. Check the list, and send the form again.")
    return found


def reported(review: Review) -> list[Comment]:
    """Those in the reviewer's report to the office that writes the letter."""
    return list(review.comments.standing().filter(pk__in=review.report.get("comments", ())))


def clipping_of(comment: Comment) -> str:
    """Its address in a paper. Ask before the lock is taken too, because drawing it is slow.

    There is none of a file that the applicant may not see, and a letter never waits for one that cannot be drawn.
    """
    if comment.spot is None or comment.document is None or not comment.is_on_shared_file:
        return ""
    try:
        sheet_of(comment.document, comment.page).clipping(comment.spot)
    except CannotDraw:
        return ""
    return f"clipping:{comment.document_id}/{comment.page}/{comment.place}"


def draw_clippings(comments: Iterable[Comment]) -> None:
    for comment in comments:
        clipping_of(comment)


def pictured(items: Sequence[str], comments: Sequence[Comment]) -> list[tuple[str, str]]:
    """Each item of a letter, with the address of its clipping if it has one."""
    return list(zip_longest(items, map(clipping_of, comments), fillvalue=""))


def enclose(notice: Notice, comments: Sequence[Comment]) -> None:
    for number, comment in enumerate(comments, 1):
        comment.notice, comment.number, comment.closed = notice, number, False
        comment.save()
