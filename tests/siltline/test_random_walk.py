"""Random steps by random people, through time. Most are refused, and none may break the records."""

import random
from contextlib import suppress
from datetime import timedelta
from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from enforcement.measures import ending, taking
from permits.applications import actions as applications
from permits.changes import asking
from permits.issued import closing
from permits.review import actions as reviews
from permits.review import through_the_clerk as clerk
from permits.review.models import Review
from records.deadlines.sweep import sweep
from records.history.models import Event
from records.money import actions as money
from records.money.ledger import Payment
from records.money.models import Method
from records.refusals import Refusal
from tests.drills.site import SEED, sized
from tests.enforcement import cases
from tests.invariants import broken
from tests.office import STAFF, Office, bill_of

pytestmark = pytest.mark.postgresql

PEOPLE = ["admin", *STAFF, "applicant", "neighbor", *["clerk", "zoning", "works"] * 2]
NOTHING = object()
SURE = {"confirmed": True}


def approve(office, review, by):
    reviews.approve(review, by=by, judged=True, inspections=1 if review.rules.cites.inspections else None, **SURE)


def undo_payment(undo):
    def step(office, review, by):
        standing = bill_of(review).standing_payments
        return undo(standing[0], by=by, reason="x") if standing else NOTHING

    return step


def on_permit(step):
    return lambda office, review, by: step(office, review.permit, by) if review.permit else NOTHING


def stop_and_lift(office, permit, by):
    ending.retract(cases.stop(office, cases.violation(office, permit), posted=False), by=by, reason="x")


STEPS = {
    "pay": lambda office, one, by: money.record_payment(
        bill_of(one), Payment(Decimal(150), Method.CASH), by=by, **SURE
    ),
    "waive": lambda office, one, by: money.waive(bill_of(one), Decimal(50), by=by, reason="x", **SURE),
    "refund": lambda office, one, by: money.refund(bill_of(one), amount=Decimal(100), by=by, reason="x"),
    "void": undo_payment(money.void_payment),
    "bounce": undo_payment(money.record_returned_payment),
    "verify": lambda office, one, by: clerk.verify(one, 10, by=by),
    "approve": approve,
    "disapprove": lambda office, one, by: reviews.disapprove(one, by=by, items=["x"]),
    "request": lambda office, one, by: reviews.request_information(one, by=by, items=["x"]),
    "incomplete": lambda office, one, by: reviews.find_incomplete(one, by=by, items=["x"]),
    "report": lambda office, one, by: clerk.report_deficiencies(one, by=by, items=["x"]),
    "send": lambda office, one, by: clerk.send_deficiencies(one, by=by),
    "send back": lambda office, one, by: clerk.send_back(one, by=by, reason="x"),
    "issue": lambda office, one, by: clerk.issue_permit(one, by=by),
    "inform": lambda office, one, by: reviews.record_informed(one, by=by, how="phone"),
    "take back": lambda office, one, by: reviews.take_back(one, by=by, reason="x", **SURE),
    "answer": lambda office, one, by: reviews.answer(one, ["x"], by=by, **SURE),
    "withdraw": lambda office, one, by: applications.withdraw(one.application, by=by, reason="x"),
    "inspect": on_permit(lambda office, one, by: office.inspect(one)),
    "amend": on_permit(lambda office, one, by: asking.request_amendment(one, by=by, text="x")),
    "warn": on_permit(lambda office, one, by: taking.warn(cases.violation(office, one), by=by, text="x")),
    "stop": on_permit(stop_and_lift),
    "close": on_permit(lambda office, one, by: closing.close_unbuilt(one, by=by, reason="x", **SURE)),
}


@pytest.mark.parametrize("ordinance", ["hales-corners", "black-earth"])
def test_no_run_of_steps_breaks_the_records(db, clock, ordinance, record_property):
    office, taken = Office(ordinance), set()
    office.in_review(disturbed_sqft="5000")
    office.submitted(disturbed_sqft="5000")
    office.on_paper()
    office.permits()
    began = timezone.localtime()

    class Walk(RuleBasedStateMachine):
        @initialize()
        def begin(self):
            self.saved, self.now = transaction.savepoint(), began
            clock(f"{began:%Y-%m-%d %H:%M}")

        @rule(number=st.integers(), hours=st.sampled_from([0, 1, 15, 72, 170, 400]), timer_runs=st.booleans())
        def wait_and_act(self, number, hours, timer_runs):
            """Steps are tried until one is allowed, so that the walk gets somewhere."""
            dice = random.Random(f"{number} {Event.objects.count()}")
            self.now += timedelta(hours=hours)
            clock(f"{self.now:%Y-%m-%d %H:%M}")
            if timer_runs:
                sweep()
            for attempt in range(60):
                # Steps that have never been allowed get most of the tries, or paying would crowd them out.
                untried = [step for step in STEPS if step not in taken and attempt < 50]
                review, step = dice.choice(Review.objects.order_by("id")), dice.choice(untried or list(STEPS))
                with suppress(Refusal, PermissionDenied):
                    if STEPS[step](office, review, getattr(office, dice.choice(PEOPLE))) is not NOTHING:
                        taken.add(step)
                        return

        @invariant()
        def holds(self):
            assert broken() == []

        def teardown(self):
            if hasattr(self, "saved"):
                transaction.savepoint_rollback(self.saved)

    length = {"max_examples": sized(2, 60), "stateful_step_count": sized(12, 30), "phases": [Phase.generate]}
    run_state_machine_as_test(
        seed(SEED)(Walk),
        settings=settings(deadline=None, database=None, suppress_health_check=list(HealthCheck), **length),
    )
    record_property("figures", f"{len(taken)} of {len(STEPS)} kinds of step were allowed at some point")
    # A walk in which nothing much was allowed would prove nothing.
    assert len(taken) >= sized(9, 12), taken
