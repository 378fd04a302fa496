"""The pages for asking for a change to a permit, ordering one, and deciding on one."""

from typing import Any

from ordinances import words
from permits.changes import asking, deciding, forms, moves
from permits.changes.models import Change
from permits.issued.page import PermitPage
from records.documents.trays import Tray
from records.move_page import OwnPage
from ui.forms import Form, ReasonForm


class RequestPage(PermitPage):
    button = "Send the request"
    done = "The village has received the request."

    def form_options(self) -> dict[str, Any]:
        return {"permit": self.subject, "on_paper": self.in_office}


class RequestAmendment(RequestPage):
    move, action = moves.AMEND, asking.request_amendment
    form_class = forms.AmendmentForm

    def tray(self) -> Tray:
        return asking.amendment_tray(self.subject, self.request.user)

    def context(self) -> dict[str, Any]:
        rule = self.subject.life.amendment
        assert rule
        return {"lead": f"{rule.text} ({rule.cite})"}


class RequestExtension(RequestPage):
    move, action = moves.EXTEND, asking.request_extension
    form_class = forms.ExtensionForm

    def context(self) -> dict[str, Any]:
        permit = self.subject
        rule = permit.life.extension
        assert rule
        assert permit.last_day
        days_left = words.counted(moves.days_left(permit), "more day")
        return {
            "lead": f"The permit's last day is {words.weekday(permit.last_day)}. The village may add up to "
            f"{days_left}, and may add conditions ({rule.cite}). The permit is not extended until the village approves."
        }


class RequestTransfer(RequestPage):
    move, action = moves.TRANSFER, asking.request_transfer
    form_class = forms.TransferForm

    def context(self) -> dict[str, Any]:
        assert self.subject.life.transfer
        return {
            "lead": "Land with an unfinished plan needs the village's written approval to change hands. The seller "
            f"must first tell the buyer whether the site complies ({self.subject.life.transfer.cite})."
        }


class OrderAmendment(PermitPage):
    move, action = moves.ORDER, asking.order_amendment
    form_class = forms.OrderForm
    button = "Issue the order"
    done = "The order is issued."


class ChangePage(OwnPage[Change]):
    model = Change
    form_class: type[Form] = ReasonForm
    template_name = "changes/change_page.html"


class Decide(ChangePage):
    move, action = moves.DECIDE, deciding.decide
    form_class = forms.DecisionForm
    button = "Issue the decision"
    done = "The decision is issued."

    def form_options(self) -> dict[str, Any]:
        return {"change": self.subject}


class Withdraw(ChangePage):
    move, action = moves.WITHDRAW, asking.withdraw
    button = "Withdraw the request"
    done = "The request is withdrawn."


class LiftOrder(ChangePage):
    move, action = moves.LIFT, asking.lift_order
    button = "Lift the order"
    done = "The order is lifted."
