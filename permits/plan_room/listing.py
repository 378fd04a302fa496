"""A review's comments as one person sees them, each with its number and the buttons that they may press."""

from dataclasses import dataclass
from functools import cached_property

from accounts.models import User
from permits.plan_room import commenting
from permits.plan_room.carrying import is_outdated
from permits.plan_room.models import Comment
from permits.review.models import Review
from records.moves import Button, open_buttons

Status = Comment.Status
TONES = {Status.DRAFT: "active", Status.ON_ITS_WAY: "active", Status.SENT: "waiting", Status.ANSWERED: "waiting"}


@dataclass(frozen=True)
class Listed:
    """`number` is its item's in its letter. Once there are several letters, "2.1" is the second one's first."""

    comment: Comment
    number: str
    is_reopened: bool
    viewer: User

    @property
    def status(self) -> str:
        return "Reopened" if self.is_reopened else str(self.comment.status.label)

    @property
    def tone(self) -> str:
        if self.comment.closed:
            return "good"
        return "plain" if self.is_reopened else TONES.get(self.comment.status, "plain")

    @property
    def is_outdated(self) -> bool:
        return is_outdated(self.comment, self.comment.review)

    @property
    def is_open(self) -> bool:
        return self.tone in ("active", "waiting")

    @cached_property
    def buttons(self) -> dict[str, Button]:
        comment = self.comment
        if comment.is_draft:
            moves = [commenting.EDIT, commenting.REMOVE] if commenting.may_change(comment, self.viewer) else []
        elif comment.closed:
            moves = [commenting.UNCLOSE]
        else:
            moves = [commenting.CLOSE, commenting.REOPEN] if self.is_open else []
        return {button.route: button for button in open_buttons(moves, comment, self.viewer)}


def listed(review: Review, viewer: User) -> list[Listed]:
    """Those that are not in a letter first, and then the letters from the newest."""
    comments = list(review.comments.visible_to(viewer))
    reopened = {comment.follows_id for comment in comments}
    loose = [comment for comment in comments if comment.notice is None or comment.notice.dropped]
    in_letters = [comment for comment in comments if comment not in loose]
    in_letters.sort(key=lambda comment: (-(comment.notice_id or 0), comment.number or 0))
    letters = sorted({comment.notice_id or 0 for comment in in_letters})
    numbers = {}
    for count, comment in enumerate(loose, 1):
        numbers[comment] = f"New {count}" if letters else str(count)
    for comment in in_letters:
        letter = letters.index(comment.notice_id or 0) + 1
        numbers[comment] = f"{letter}.{comment.number}" if len(letters) > 1 else str(comment.number)
    return [Listed(comment, number, comment.pk in reopened, viewer) for comment, number in numbers.items()]
