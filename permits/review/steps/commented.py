"""The page of a decision whose list begins with the comments on the plan's sheets."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from ordinances import words
from permits.plan_room import sending
from permits.plan_room.models import Comment
from permits.review.steps.base import ListDecision, ListForm
from ui import fields


class CommentedForm(ListForm):
    on_sheets = fields.Checkboxes(
        label="Comments on the sheets",
        help_text="These come first, each with a clipping of its place. One that you untick stays private.",
        required=False,
        error_messages={"invalid_choice": "One of the comments has just been removed or sent. Check the list."},
    )
    field_order = ["on_sheets"]
    sometimes_needed = ["items", "on_sheets"]

    def __init__(self, *args: Any, drafts: Sequence[Comment], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("on_sheets", {draft.pk: f"{draft} — {draft.by}" for draft in drafts})
        if drafts:
            self.fields["items"].label = "Anything else?"
        elif "on_sheets" not in self.data:
            del self.fields["on_sheets"]


class CommentedDecision(ListDecision):
    form_class = CommentedForm

    @cached_property
    def drafts(self) -> list[Comment]:
        return sending.drafts(self.subject)

    def form_options(self) -> dict[str, Any]:
        return super().form_options() | {"drafts": self.drafts}

    def initial(self) -> dict[str, Any]:
        return super().initial() | {"on_sheets": [draft.pk for draft in self.drafts]}

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        if unchecked := sending.unsettled(self.subject):
            count = words.counted(len(unchecked), "comment")
            yield f"You have not closed or reopened {count} from an earlier letter. This letter will not repeat any."

    def prepare(self) -> None:
        sending.draw_clippings(self.drafts)

    def decide(self, *, items: Sequence[str], on_sheets: Sequence[str] = ()) -> None:
        super().decide(items=items, comments=[draft for draft in self.drafts if str(draft.pk) in on_sheets])
