"""The page on which a mistaken entry is struck."""

from typing import Any, ClassVar

from records.access import Row
from records.step_page import StepPage
from ui.forms import Form, ReasonForm


class StrikePage(StepPage[Row]):
    """It names the entry, and says what `follows`. A move's page lists this before its `MovePage`."""

    follows: ClassVar[str] = "It stays on file, and counts for nothing."
    form_class: type[Form] = ReasonForm
    button = "Strike it"
    warning_button = True
    done = "It is struck."

    def entry(self) -> str:
        return str(self.subject)

    def context(self) -> dict[str, Any]:
        return {"lead": f"{self.entry().rstrip('. ')}. Strike it only if it was mistaken. {self.follows}"}
