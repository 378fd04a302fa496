from functools import cached_property
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render

from enforcement.abatement import actions, collecting, forms, preconditions
from enforcement.abatement.models import Abatement, Cost, Levy
from enforcement.appeals.models import board_terms
from enforcement.violations.views import ViolationPage
from ordinances import enforcement, words
from records.access import CASHIER, fetch
from records.move_page import OwnPage
from records.moves import buttons, open_buttons
from records.projects.forms import StaffReasonForm
from records.request import Request
from records.strike_page import StrikePage
from ui.forms import ReasonForm


def abatement(request: Request, pk: int) -> HttpResponse:
    found, user = fetch(Abatement, pk, request.user), request.user
    moves = [actions.ADD_COST, collecting.BILL, actions.CANCEL]
    if found.bill and found.bill.owed_today > 0:
        moves += [*[collecting.APPLY] * bool(actions.guarantee_of(found.violation)), collecting.LEVY]
    context = {
        "abatement": found,
        "buttons": buttons(moves, found, user),
        "costs": [
            (one, open_buttons([actions.STRIKE_COST], one, user))
            for one in found.account
            if user.is_staff or found.bill
        ],
        "levies": [(one, open_buttons([collecting.REMOVE], one, user)) for one in found.levies.filter(removed=False)],
        "limit": ""
        if found.bill or not user.is_staff
        else preconditions.work_is_limited(request.village, found.violation),
        "clerk": CASHIER.includes(user),
        "is_member": found.project.has_member(user),
    }
    return render(request, "abatement/abatement.html", context)


class Authorize(ViolationPage):
    move = actions.AUTHORIZE
    form_class = forms.AuthorizingForm
    button = "Authorize it"
    warning_button = True
    done = "The work is authorized. Enter its costs as they come."

    @cached_property
    def power(self) -> enforcement.Abatement:
        if power := self.subject.powers.abatement.get(self.kwargs["power"]):
            return power
        raise Http404

    def blocked(self) -> str:
        return super().blocked() or preconditions.unmet(self.request.village, self.subject, self.power)

    def form_options(self) -> dict[str, Any]:
        return {"questions": list(preconditions.findings_needed(self.request.village, self.subject, self.power))}

    def context(self) -> dict[str, Any]:
        return {"lead": f"{self.power.label} ({self.power.cite}).", "cautions": board_terms(self.subject)}

    def perform(self, **answers: Any) -> str:
        work, by = answers.pop("work"), self.request.user
        return actions.authorize(
            self.subject, self.kwargs["power"], by=by, work=work, findings=list(answers.values())
        ).get_absolute_url()


class AbatementPage(OwnPage[Abatement]):
    model = Abatement

    def form_options(self) -> dict[str, Any]:
        return {"abatement": self.subject} if issubclass(self.form_class, forms.AbatementForm) else {}


class AddCost(AbatementPage):
    move, action = actions.ADD_COST, actions.add_cost
    form_class = forms.CostForm


class Cancel(AbatementPage):
    move, action = actions.CANCEL, actions.cancel
    form_class = ReasonForm
    title = "Cancel the village's work"
    lead = "Nothing in its account will be billed."


class BillIt(AbatementPage):
    move, action = collecting.BILL, collecting.bill
    form_class = forms.BillForm
    button = "Issue the bill"
    done = "The bill is in the print queue."

    def context(self) -> dict[str, Any]:
        first = self.subject.power.guarantee_first and actions.guarantee_of(self.subject.violation)
        return {
            "lead": f"The account comes to {words.money(self.subject.total)}."
            + " It is taken first from the guarantee." * bool(first)
        }


class ApplyGuarantee(AbatementPage):
    move, action = collecting.APPLY, collecting.apply_guarantee
    lead = "As much of the bill as the guarantee covers is drawn. Check that the instrument's own words allow it."
    button = "Draw it"


class LevyIt(AbatementPage):
    move, action = collecting.LEVY, collecting.levy
    form_class = forms.LevyForm
    lead = "It leaves the bill, and can then be paid only with the taxes."
    button = "Put it on the roll"
    done = "It is on the tax roll list."


class StrikeCost(StrikePage[Cost], OwnPage[Cost]):
    model = Cost
    move, action = actions.STRIKE_COST, actions.strike_cost
    form_class = StaffReasonForm  # The account is not the parties' to see until it is billed.
    title = "Strike this line from the account"

    def entry(self) -> str:
        return f"{self.subject}, {words.money(self.subject.amount)}"


class RemoveLevy(OwnPage[Levy]):
    model = Levy
    move, action = collecting.REMOVE, collecting.remove_levy
    form_class = ReasonForm
    lead = "Only if the treasurer has taken it off too. It is then owed on the bill again, with any interest."
