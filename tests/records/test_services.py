"""An outside service can act, under its own name, and what it reports twice happens once."""

from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied

from records.access import ANYONE, CASHIER, Service, Who
from records.acting import acting_on
from records.money.ledger import Payment, take_payment
from records.money.models import Method
from records.refusals import AlreadyDone, Refusal
from tests.office import bill_of, text_of, together

CARDS = Service("cards", "Test Card Service")
PAYEES = Who(CASHIER.roles, services=[CARDS])


def report_payment(review, reference, amount=50, by=CARDS, who=PAYEES):
    with acting_on(review.project, by=by, who=who, reference=reference) as act:
        return take_payment(act, bill_of(review), Payment(Decimal(amount), Method.ONLINE))


def test_a_service_is_named_in_history_and_on_the_receipt(office):
    review = office.submitted()
    entry = report_payment(review, "evt_1")
    assert "· Test Card Service" in office.browser(office.applicant).read(review.project.get_absolute_url())
    assert (entry.by, "Recorded by Test Card Service" in text_of(entry.receipt)) == (None, True)


def test_a_repeat_does_nothing_and_a_refused_report_can_be_made_again(office):
    review = office.submitted()
    with pytest.raises(Refusal, match="more than zero"):
        report_payment(review, "evt_1", amount=0)
    report_payment(review, "evt_1")
    with pytest.raises(AlreadyDone):
        report_payment(review, "evt_1")
    report_payment(review, "evt_2")
    assert bill_of(review).held == 100


def test_the_same_report_from_four_threads_is_one_payment(live_office):
    review = live_office.submitted()
    results = together(*[lambda: report_payment(type(review).objects.get(), "evt_1")] * 4)
    assert (sum(isinstance(result, AlreadyDone) for result in results), bill_of(review).held) == (3, 50)


@pytest.mark.parametrize("who", [CASHIER, ANYONE, Who(services=[Service("rain", "Test Rain Feed")])])
def test_a_service_acts_only_where_it_is_named(office, who):
    with pytest.raises(PermissionDenied, match="Test Card Service cannot"):
        report_payment(office.submitted(), "evt_1", who=who)
