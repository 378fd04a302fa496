"""The page that lists what is out of date on a project, and records that some of it is to stay as issued."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from accounts.models import User
from enforcement import events
from enforcement.outdated.standing import Outdated, outdated_on
from records.access import WORKING_STAFF, Who
from records.acting import acting_on
from records.projects.forms import StaffReasonForm
from records.projects.models import Project
from records.refusals import Refusal
from records.step_page import StepPage
from ui import fields


def leave_as_issued(project: Project, *, by: User, chosen: Collection[str], reason: str) -> None:
    """Record that these papers or charges need not be replaced. Each is for those who have its task to decide."""
    with acting_on(project, by=by, who=WORKING_STAFF) as act:
        left = [outdated for outdated in outdated_on(project) if outdated.standing.key in chosen]
        if not left:
            raise Refusal("That has been dealt with. The project's history shows how.")
        marks = []
        for outdated in left:
            Who(outdated.standing.owners).require(by)
            marks += outdated.marks
        act.record(events.LEFT_AS_ISSUED, marks=marks, items=list(map(str, left)), reason=reason)


class LeavingForm(StaffReasonForm):
    chosen = fields.Checkboxes(label="Which will stay as issued?")
    field_order = ["chosen", "reason"]

    def __init__(self, *args: Any, offered: list[Outdated], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("chosen", {outdated.standing.key: outdated.standing.title for outdated in offered})


class Decide(StepPage[Project]):
    model = Project
    who = WORKING_STAFF
    form_class = LeavingForm
    template_name = "violations/outdated.html"
    title = "Issued before a correction"
    button = "Leave as issued"
    done = "The task is off the desk."
    previews = False

    @cached_property
    def outdated(self) -> list[Outdated]:
        """Those that are this person's to decide."""
        user = self.request.user
        return [outdated for outdated in outdated_on(self.subject) if Who(outdated.standing.owners).includes(user)]

    def blocked(self) -> str:
        if self.outdated:
            return ""
        return "No order, notice or bill on this project is waiting for you to decide whether to replace it."

    def form_options(self) -> dict[str, Any]:
        return {"offered": self.outdated}

    def perform(self, *, chosen: list[str], reason: str) -> None:
        leave_as_issued(self.subject, by=self.request.user, chosen=chosen, reason=reason)
