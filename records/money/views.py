from typing import Any

from ordinances import words
from records.access import CASHIER
from records.act import moment_on
from records.money import actions
from records.money.forms import PaymentForm, RefundForm, ReversalForm, WaiverForm, payment_from
from records.money.models import Bill, Entry
from records.step_page import StepPage


class BillStep(StepPage[Bill]):
    model = Bill
    who = CASHIER
    template_name = "money/bill_step.html"

    def initial(self) -> dict[str, Any]:
        return {"amount": self.subject.owed_today} if self.subject.owed_today > 0 else {}

    def context(self) -> dict[str, Any]:
        return {"bill": self.subject}

    def back(self) -> str:
        return self.subject.page or super().back()


class RecordPayment(BillStep):
    form_class = PaymentForm
    title = "Record a payment"
    button = "Record the payment"
    done = "The payment is recorded. Its receipt is listed with the bill."

    def perform(self, **answers: Any) -> None:
        payment, at = payment_from(answers), moment_on(answers["day"])
        actions.record_payment(self.subject, payment, by=self.request.user, at=at, confirmed=self.confirmed)


class Waive(BillStep):
    form_class = WaiverForm
    title = "Waive a fee"
    lead = (
        "A waived fee holds nothing up. A review that waited for it counts from the day on which the rest was received."
    )
    button = "Waive it"
    done = "The waiver is recorded."

    def blocked(self) -> str:
        return "" if self.subject.balance > 0 else "Nothing is owed."

    def perform(self, **answers: Any) -> None:
        actions.waive(self.subject, by=self.request.user, confirmed=self.confirmed, **answers)


class Refund(BillStep):
    form_class = RefundForm
    title = "Record a refund"

    button = "Record the refund"
    done = "The refund is recorded. Its receipt is listed with the bill."

    def blocked(self) -> str:
        return "" if self.subject.refundable > 0 else "The village holds no money that can be refunded."

    def initial(self) -> dict[str, Any]:
        return {"amount": self.subject.overpaid or self.subject.refundable}

    def perform(self, **answers: Any) -> None:
        at = moment_on(answers.pop("day"))
        actions.refund(self.subject, by=self.request.user, at=at, **answers)


class AddCharge(BillStep):
    form_class = WaiverForm
    title = "Add a charge"
    lead = "For a fee that was too low, or was waived by mistake. It does not stop a review that has begun."
    button = "Add the charge"
    done = "The charge is added."

    def initial(self) -> dict[str, Any]:
        return {}

    def perform(self, **answers: Any) -> None:
        actions.add_charge(self.subject, by=self.request.user, **answers)


class ReversePayment(StepPage[Entry]):
    model = Entry
    who = CASHIER
    form_class = ReversalForm
    title = "Void a payment"
    button = "Void the payment"
    warning_button = True
    done = "The payment no longer counts toward the bill."

    def context(self) -> dict[str, Any]:
        payment = self.subject
        return {
            "lead": f"{words.money(payment.amount)}, paid {payment.get_method_display()} on {words.day(payment.day)}."
        }

    def back(self) -> str:
        return self.subject.bill.page or super().back()

    def blocked(self) -> str:
        return "" if self.subject in self.subject.bill.standing_payments else "That is not a payment that still stands."

    def perform(self, **answers: Any) -> None:
        reverse = actions.void_payment if answers["what"] == "void" else actions.record_returned_payment
        reverse(self.subject, by=self.request.user, reason=answers["reason"])
