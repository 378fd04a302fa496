"""The page of a follow-up, which leads to the thing to be decided and records how it was settled."""

from typing import Any

from django.urls import reverse

from accounts.models import User
from permits import events
from permits.follow_ups import tasks
from permits.follow_ups.models import FollowUp
from records.access import Who
from records.acting import acting_on
from records.refusals import Refusal
from records.step_page import StepPage
from ui import fields
from ui.forms import Form

Kind = FollowUp.Kind


def obstacle_to(follow_up: FollowUp) -> str:
    if tasks.still_matters(follow_up):
        return ""
    return "This has been dealt with. The project's history shows how."


def settle(follow_up: FollowUp, *, by: User, reason: str) -> None:
    """Take a follow-up off the desk, and say what was decided. It changes nothing else."""
    with acting_on(follow_up.project, follow_up, by=by, who=Who(tasks.owners(follow_up))) as act:
        if obstacle := obstacle_to(follow_up):
            raise Refusal(obstacle)
        follow_up.is_open = False
        follow_up.save()
        act.record(events.FOLLOW_UP_SETTLED, number=follow_up.review.number, items=[follow_up.text], reason=reason)


class SettlementForm(Form):
    reason = fields.Reason(label="What was decided, and why?", help_text="Only staff can read this.")
    staff_only = ["reason"]


class Settle(StepPage[FollowUp]):
    model = FollowUp
    form_class = SettlementForm
    template_name = "review/follow_up.html"
    button = "Take this task off the desk"
    done = "The task is off the desk."
    previews = False

    def allowed(self) -> Who:
        return Who(tasks.owners(self.subject))

    def blocked(self) -> str:
        return obstacle_to(self.subject)

    def context(self) -> dict[str, Any]:
        self.title = self.subject.get_kind_display()
        return {"follow_up": self.subject, "links": self._links()}

    def _links(self) -> list[tuple[str, str]]:
        """Where the thing itself can be dealt with."""
        review = self.subject.review
        kind = self.subject.kind
        bill_id = self.subject.bill_id or review.application.bill_id
        if kind == Kind.LIEU:
            bill_id = review.lieu_bill_id
        links = []
        if kind in (Kind.REFUND, Kind.OVERPAID, Kind.FEE, Kind.LIEU):
            links.append(("Record a refund", reverse("refund", args=[bill_id])))
        if kind == Kind.FEE:
            links.append(("Add a charge", reverse("add_charge", args=[bill_id])))
        if kind in (Kind.COLLECT, Kind.OWED):
            links.append(("Record a payment", reverse("record_payment", args=[bill_id])))
        if kind in (Kind.COLLECT, Kind.OWED, Kind.LIEU):
            links.append(("Waive a fee", reverse("waive", args=[bill_id])))
        if kind == Kind.PLAN:
            links.append(("See the plan and checklist", review.get_absolute_url()))
        if kind == Kind.TERM:
            links.append(("Reissue with corrected details", reverse("reissue", args=[review.pk])))
        if kind == Kind.UNSENT:
            links.append(("Take the letter back", reverse("take_back", args=[review.pk])))
        if kind == Kind.REQUEST:
            links.append(("Withdraw the request", reverse("withdraw_request", args=[review.pk])))
        if kind == Kind.RECORDED:
            links.append((str(review.agreement), review.agreement.get_absolute_url()))
        return [*links, ("Open the project", review.project.get_absolute_url())]

    def perform(self, *, reason: str) -> None:
        settle(self.subject, by=self.request.user, reason=reason)
