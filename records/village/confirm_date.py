"""The page on which the administrator says whether the server's date is right."""

from datetime import date
from typing import Any

from django.urls import reverse
from django.utils import timezone

from records.access import ADMINISTRATOR
from records.deadlines import date_check
from records.deadlines.kinds import KINDS
from records.deadlines.models import Deadline
from records.deadlines.sweep import sweep
from records.step_page import StepPage
from records.village import actions
from records.village.models import Village
from ui import fields
from ui.forms import Form

LISTED = 50


class DateForm(Form):
    # It is typed, and not ticked, so that a wrong year cannot be confirmed at a glance.
    # Nor is it held against the server's date, which is what is in doubt.
    today = fields.Day(
        label="What is today's date?", back=None, ahead=None, help_text="Take it from your phone or a calendar."
    )


class ConfirmDate(StepPage[Village]):
    who = ADMINISTRATOR
    form_class = DateForm
    template_name = "village/confirm_date.html"
    title = "Is the server's date right?"
    button = "Confirm the date"
    done = "The date is confirmed. The deadlines that had passed have now taken effect."
    minds_changes = False

    def blocked(self) -> str:
        if date_check.doubt(self.request.village):
            return ""
        return "The server's date is not in doubt, so there is nothing to confirm."

    def back(self) -> str:
        return reverse("status")

    def context(self) -> dict[str, Any]:
        held = Deadline.objects.filter(fires_at__lt=timezone.now())
        serious_kinds = [name for name, kind in KINDS.items() if kind.consequence]
        listed = held.filter(kind__in=serious_kinds).select_related("project").order_by("fires_at")[:LISTED]
        return {
            "held": held.count(),
            "consequences": [(deadline, KINDS[deadline.kind].consequence) for deadline in listed],
        }

    def perform(self, *, today: date) -> None:
        actions.confirm_date(by=self.request.user, today=today)

    def follow_up(self) -> None:
        sweep()
