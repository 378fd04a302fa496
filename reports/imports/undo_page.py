"""The page on which an import is undone."""

from functools import cached_property
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import reverse

from ordinances import words
from records.projects.forms import StaffReasonForm
from records.refusals import Refusal
from records.step_page import StepPage
from records.village.actions import BOOKKEEPERS
from reports.imports import undoing
from reports.imports.models import ImportRun

FOLLOWS = {
    "permits": "Every permit that it added leaves the lists, search, reports and the public register. "
    "Any that it corrected go back to what they were.",
    "parcels": "The parcels that it changed go back to what they were, and those that it added are removed. "
    "One that a project is on keeps its number, and loses the county's details.",
}


class UndoImport(StepPage[ImportRun]):
    who = BOOKKEEPERS
    form_class = StaffReasonForm
    title = "Undo an import"
    button = "Undo the whole import"
    warning_button = True
    done = "The import is being undone. You can go on working meanwhile."
    minds_changes = False

    @cached_property
    def run(self) -> ImportRun:
        return get_object_or_404(ImportRun, pk=self.kwargs["pk"])

    @cached_property
    def obstacle(self) -> str:
        return undoing.obstacle(self.run) or undoing.work_in_the_way(self.run)

    def back(self) -> str:
        return reverse("imports")

    def blocked(self) -> str:
        return self.obstacle

    def context(self) -> dict[str, Any]:
        run = self.run
        lead = (
            f"It was imported on {words.day(run.written_at)}. {FOLLOWS[run.kind]} You can then import a corrected file."
        )
        return {"caption": run.name, "lead": lead}

    def prepare(self) -> None:
        if self.obstacle:
            raise Refusal(self.obstacle)

    def perform(self, *, reason: str) -> None:
        undoing.ask_to_undo(self.run, by=self.request.user, reason=reason)
