"""The page on which a mistaken entry is removed. The code calls that striking it."""

from typing import Any, ClassVar

from records.access import Row
from records.step_page import StepPage
from ui.forms import Form, ReasonForm


class StrikePage(StepPage[Row]):
    """It names the entry, and says what `follows`. A move's page lists this before its `MovePage`."""

    follows: ClassVar[str] = "It will stay in the history, marked as a mistake, and will no longer count."
    form_class: type[Form] = ReasonForm
    button = "Remove this entry as a mistake"
    warning_button = True
    done = "The entry was removed as a mistake."

    def entry(self) -> str:
        return str(self.subject)

    def context(self) -> dict[str, Any]:
        entry = self.entry().rstrip(". ")
        return {"lead": f"{entry}. Remove this only if it was entered by mistake. {self.follows}"}
