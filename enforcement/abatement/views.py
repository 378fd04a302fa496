"""The page that shows one job of village work, and the pages that authorize, bill and collect it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render

from accounts.models import User
from enforcement.abatement import actions, collecting, correcting, doubts, forms, preconditions
from enforcement.abatement.models import Abatement, Cost, Levy
from enforcement.appeals.models import board_terms
from enforcement.violations.views import ViolationPage
from ordinances import enforcement, words
from records.access import CASHIER, fetch
from records.money.ledger import own_debtor
from records.move_page import OwnPage
from records.moves import buttons, open_buttons
from records.projects.forms import StaffReasonForm
from records.request import Request
from records.strike_page import StrikePage
from ui.forms import ReasonForm


def abatement(request: Request, pk: int) -> HttpResponse:
    user = request.user
    work = fetch(Abatement, pk, user)

    moves = [actions.ADD_COST, collecting.BILL, actions.CANCEL]
    if work.bill and work.bill.owed_today > 0:
        if actions.guarantee_of(work.violation):
            moves.append(collecting.APPLY)
        moves.append(collecting.LEVY)

    costs = []
    if user.is_staff or work.bill:  # The parties see the costs only once they are billed.
        costs = [(cost, open_buttons([actions.STRIKE_COST], cost, user)) for cost in work.account]

    limit = ""
    if user.is_staff and not work.bill:
        limit = preconditions.work_is_limited(request.village, work.violation)

    levies = work.levies.filter(removed=False)
    context = {
        "abatement": work,
        "buttons": buttons(moves, work, user),
        "corrections": buttons([correcting.WITHDRAW_BILL, correcting.RESTORE], work, user),
        "costs": costs,
        "levies": [(levy, open_buttons([collecting.REMOVE], levy, user)) for levy in levies],
        "limit": limit,
        "clerk": CASHIER.includes(user),
        "is_member": _owes(work, user),
    }
    return render(request, "abatement/abatement.html", context)


def _owes(work: Abatement, user: User) -> bool:
    """Whether to show this person how to pay."""
    debtor = own_debtor(work.bill) if work.bill else None
    if debtor:
        return debtor.email.lower() == user.email.lower()
    return work.project.has_member(user)


class Authorize(ViolationPage):
    move = actions.AUTHORIZE
    form_class = forms.AuthorizingForm
    button = "Authorize the work"
    warning_button = True
    done = "The work is authorized. Enter its costs as they come."

    @cached_property
    def power(self) -> enforcement.Abatement:
        power = self.subject.powers.abatement.get(self.kwargs["power"])
        if power is None:
            raise Http404
        return power

    def blocked(self) -> str:
        return super().blocked() or preconditions.unmet(self.request.village, self.subject, self.power)

    def form_options(self) -> dict[str, Any]:
        return {"questions": list(preconditions.findings_needed(self.request.village, self.subject, self.power))}

    def context(self) -> dict[str, Any]:
        return {"lead": f"{self.power.label} ({self.power.cite}).", "cautions": board_terms(self.subject)}

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        yield from doubts.about_work(self.subject)
        yield from super().doubts(answers)

    def perform(self, *, work: str, **findings: str) -> str:
        """The form has a field for each finding that the pack requires."""
        authorized = actions.authorize(
            self.subject, self.kwargs["power"], by=self.request.user, work=work, findings=list(findings.values())
        )
        return authorized.get_absolute_url()


class AbatementPage(OwnPage[Abatement]):
    model = Abatement

    def form_options(self) -> dict[str, Any]:
        if issubclass(self.form_class, forms.AbatementForm):
            return {"abatement": self.subject}
        return {}


class AddCost(AbatementPage):
    move, action = actions.ADD_COST, actions.add_cost
    form_class = forms.CostForm
    previews = False

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        yield from doubts.about_cost(self.subject, answers["day"], answers["what"], answers["amount"])
        yield from super().doubts(answers)


class Cancel(AbatementPage):
    move, action = actions.CANCEL, actions.cancel
    form_class = ReasonForm
    lead = "None of the costs entered for this work will be billed."


class BillIt(AbatementPage):
    move, action = collecting.BILL, collecting.bill
    form_class = forms.BillForm
    button = "Issue the bill"
    done = "The bill is in the print queue."

    def context(self) -> dict[str, Any]:
        lead = f"The costs come to {words.money(self.subject.total)}. No more can be added once the bill is issued."
        if self.subject.power.guarantee_first and actions.guarantee_of(self.subject.violation):
            lead += " The amount is taken first from the guarantee."
        return {"lead": lead}

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        yield from doubts.about_bill(
            self.subject, answers["completed_on"], answers["due_on"], answers.get("interest_from")
        )


class WithdrawBill(AbatementPage):
    move, action = correcting.WITHDRAW_BILL, correcting.withdraw_bill
    form_class = ReasonForm
    lead = "The party is told not to pay it. You can then correct the costs and bill again, or cancel the work."
    button = "Withdraw the bill"
    warning_button = True
    done = "The bill is withdrawn."


class Restore(AbatementPage):
    move, action = correcting.RESTORE, correcting.restore
    form_class = ReasonForm
    lead = "The work is authorized again, with the costs already entered. The responsible parties get a new letter."


class ApplyGuarantee(AbatementPage):
    move, action = collecting.APPLY, collecting.apply_guarantee
    lead = (
        "The village draws as much of the bill as the guarantee covers. "
        "First check that the terms of the bond, letter of credit or deposit allow this."
    )
    button = "Draw on the guarantee"


class LevyIt(AbatementPage):
    move, action = collecting.LEVY, collecting.levy
    form_class = forms.LevyForm
    lead = "The amount is taken off the village's bill, and can then be paid only with the property taxes."
    button = "Put this amount on the tax roll"
    done = "The amount is on the tax roll list."


class StrikeCost(StrikePage[Cost], OwnPage[Cost]):
    model = Cost
    move, action = actions.STRIKE_COST, actions.strike_cost
    form_class = StaffReasonForm  # The parties do not see the costs until they are billed.
    title = "Remove this cost as a mistake"
    previews = False

    def entry(self) -> str:
        return f"{self.subject}, {words.money(self.subject.amount)}"


class RemoveLevy(OwnPage[Levy]):
    model = Levy
    move, action = collecting.REMOVE, collecting.remove_levy
    form_class = ReasonForm
    lead = (
        "Do this only if the treasurer has also taken the charge off the tax roll. "
        "The amount is then owed on the village's bill again, with any interest."
    )
