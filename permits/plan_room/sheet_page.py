"""The page of a step that is taken on one sheet. Its form is also in the plan room, and is sent here from there."""

from functools import cached_property
from typing import Any, cast

from django.http import HttpResponse, QueryDict

from permits.plan_room.files import viewing_of
from permits.plan_room.models import room_address
from permits.review.models import Review
from records.access import Row
from records.documents.sheets import Sheet
from records.documents.viewing import Viewing
from records.move_page import MovePage
from ui.forms import Form


class SheetPage(MovePage[Row]):
    """The address names the `file` and `page`, as in the plan room."""

    previews = False
    minds_changes = False  # A note on a sheet is as true after a payment as before it.
    back_label = "The plan room"
    panel = ""  # The part of the plan room to which it leads back.

    @property
    def review(self) -> Review:
        return cast(Review, getattr(self.subject, "review", self.subject))

    def asked(self) -> QueryDict:
        return self.request.GET

    @cached_property
    def viewing(self) -> Viewing:
        return viewing_of(self.review, self.request.user, self.asked())

    @property
    def sheet(self) -> Sheet:
        assert self.viewing.sheet
        return self.viewing.sheet

    @property
    def is_on_sheet(self) -> bool:
        return True

    @property
    def caption(self) -> str:
        if not self.is_on_sheet:
            return super().caption
        return f"{self.review}, {self.sheet} of “{self.sheet.document}”"

    def stays_in_office(self, answers: dict[str, Any]) -> bool:
        return True

    def blocked(self) -> str:
        if self.is_on_sheet and not self.viewing.is_as_asked:
            return "That sheet cannot be shown, so nothing can be put on it."
        return super().blocked()

    def submit(self, form: Form) -> HttpResponse:
        if self.is_on_sheet and not self.viewing.is_as_asked:
            return self.refuse()
        return super().submit(form)

    def back(self) -> str:
        if not (self.is_on_sheet and self.viewing.is_as_asked):
            return self.review.plan_room_address
        return room_address(self.review.pk, self.sheet.document.pk, self.sheet.page, self.panel)
