from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

import pytest
from django.db import IntegrityError, transaction
from django.urls import reverse
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from permits.guarantees import spending, taking
from permits.guarantees.models import Guarantee, GuaranteeLine, Instrument, Portion, total
from permits.issued import closing
from permits.practices.actions import hand_over, strike
from permits.review import through_the_clerk
from permits.review.states import State
from records.papers.actions import record_sent
from records.papers.models import Delivery
from records.refusals import Refusal
from tests.office import PAPER_APPLICANT, dates, day, due, fresh, mail, owing, text_of, together

BOND = {"kind": "Surety bond", "issuer": "Test Surety", "number": "77", "kept_at": "The safe"}
Kind = GuaranteeLine.Kind


def release(office, guarantee, amount, portion="construction", **options):
    share = next(share for share in fresh(guarantee).shares if share.portion == portion)
    spending.release(guarantee, by=office.zoning, share=share.key, amount=Decimal(amount), **options)


def notice_sent(office, guarantee):
    spending.give_notice(guarantee, by=office.zoning, failures=["The pond was never dug."])
    record_sent(guarantee.default_notice.letters.get(), by=office.clerk, how=Delivery.MAIL)


def test_a_guarantee_blocks_approval_until_all_of_it_is_held(office):
    review = office.in_review()
    guarantee = office.secured(review, 5000, face=3000)
    with pytest.raises(Refusal, match=r"\$2,000.00 more"):
        office.approve(review)
    with pytest.raises(Refusal, match="takes only"):
        taking.receive(guarantee, by=office.clerk, amount=Decimal(2000), **BOND | {"kind": "Certified check"})
    taking.receive(guarantee, by=office.clerk, amount=Decimal(2000), **BOND)
    office.approve(review)
    assert review.state == State.APPROVED


def test_in_black_earth_it_holds_up_the_clerk_and_not_the_reviewer(black_earth):
    reviews = black_earth.forwarded()
    black_earth.secured(reviews[0], 5000, face=10)
    for review in reviews:
        black_earth.approve(review)
    black_earth.record(reviews[0])
    with pytest.raises(Refusal, match=r"\$4,990.00 more"):
        through_the_clerk.issue_permit(reviews[0], by=black_earth.clerk)


def test_the_demand_is_proposed_from_the_plan_and_can_stop_the_clock_until_the_bond_comes(office, clock):
    _, review = office.large()
    zoning, page = office.browser(office.zoning), reverse("demand_guarantee", args=[review.pk])
    opened = zoning.read(page)
    assert (
        'value="48000.00"' in opened,
        'value="1200.00"' in opened,
        "deemed approved (approved by default) without a guarantee" in opened,
    ) == (True,) * 3
    zoning.send(page, {"construction": "48,000", "yearly": "1200", "years": "5", "basis": "x", "stop_clock": "on"})
    guarantee = Guarantee.objects.get()
    assert (guarantee.maintenance, dates(review)) == (6000, {})
    clock("2027-04-06 09:00")
    typed = BOND | {"amount": "54000", "at": "4/5/2027"}
    office.browser(office.clerk).send(reverse("receive_instrument", args=[guarantee.pk]), typed)
    assert dates(review)["deemed_approval"] == "2027-04-12"


def test_one_bond_over_two_permits_keeps_the_others_share(office):
    first, second = office.in_review(), office.in_review()
    guarantee = office.secured(first, 20_000, face=50_000)
    other = taking.demand(second, by=office.zoning, construction=Decimal(30_000), basis="x")
    taking.pledge(other, by=office.zoning, instrument=Instrument.objects.get())
    permit, _ = office.permits([first, second])
    office.tell(permit, "stabilization")
    closing.close(permit, by=office.zoning)
    assert due(permit, "Release the guarantee") == [None]
    with pytest.raises(Refusal, match="notice and a draw"):
        release(office, guarantee, 20_000, costs=Decimal(1), reason="Staff time")
    release(office, guarantee, 20_000)
    assert (permit.state, owing(permit), fresh(other).held, Instrument.objects.get().held) == (
        "closed",
        {},
        30_000,
        30_000,
    )
    assert Instrument.objects.get().unpledged == 0


def test_each_portion_is_released_on_its_own_ground_less_costs(office):
    reviews = office.large()
    guarantee = office.secured(reviews[1], 48_000, 6_000)
    _, permit = office.permits(reviews)
    with pytest.raises(Refusal, match="Only a part"):
        release(office, guarantee, 48_000, reason="All done")
    with pytest.raises(Refusal, match="which stage"):
        release(office, guarantee, 8_000)
    release(office, guarantee, 8_000, reason="The pond is dug.")

    taking.demand(
        fresh(reviews[1]), by=office.zoning, construction=Decimal(40_000), maintenance=Decimal(5_000), basis="x"
    )
    assert [fresh(guarantee).excess(portion) for portion in Portion] == [0, 1_000]
    with pytest.raises(Refusal, match="work is finished"):
        office.tell(permit, "as_builts")
    office.tell(permit, "completion")
    office.tell(permit, "as_builts")
    assert due(permit, "Release the construction portion") == [None]
    release(office, guarantee, 40_000, costs=Decimal(1_500), reason="Seeding")
    assert "releases $38,500.00" in text_of(guarantee.ledger[-1].paper)
    with pytest.raises(Refusal, match="until someone else becomes responsible"):
        release(office, guarantee, 6_000, "maintenance", reason="Please")

    pond = permit.practices.get()
    hand_over(
        permit, by=office.zoning, contact=PAPER_APPLICANT, day=day("2027-03-01"), authority="Deed", practices=[pond.pk]
    )
    assert due(permit, "Release the maintenance portion") == [None]
    strike(permit.handovers.get(), by=office.zoning, reason="Not yet")
    assert (due(permit, "Release the maintenance portion"), fresh(pond).keeper.name) == ([], "Test Applicant")
    for is_approved, name in (False, "First Buyer"), (True, "Second Buyer"):
        assert due(permit, "Release the maintenance portion") == []
        passing = {"day": day("2027-03-01"), "authority": "Deed", "practices": [pond.pk], "is_approved": is_approved}
        hand_over(permit, by=office.zoning, contact=replace(PAPER_APPLICANT, name=name), **passing)
    release(office, guarantee, 6_000, "maintenance")
    assert (guarantee.held, due(permit, "Release")) == (0, [])


def test_a_draw_waits_until_its_notice_has_gone_out(office):
    guarantee = office.secured(office.in_review(), 5000)

    def draw():
        spending.draw(guarantee, by=office.zoning, share=guarantee.shares[0].key, amount=Decimal(900), reason="Seed")

    with pytest.raises(Refusal, match="prior written notice"):
        draw()
    spending.give_notice(guarantee, by=office.zoning, failures=["No seed"])
    with pytest.raises(Refusal, match="recorded as sent"):
        draw()
    record_sent(guarantee.default_notice.letters.get(), by=office.clerk, how=Delivery.MAIL)
    draw()
    assert (guarantee.held, "drew $900.00" in text_of(guarantee.ledger[-1].paper)) == (4100, True)
    spending.undo(guarantee.ledger[-1], by=office.zoning, reason="Wrong permit")
    assert (fresh(guarantee).held, len(fresh(guarantee).ledger)) == (5000, 3)


def test_both_sides_are_warned_60_30_and_10_days_before_it_lapses_and_a_renewal_moves_that(office, clock):
    review = office.in_review()
    guarantee = office.secured(review, 5000, expires_on=day("2027-06-30"))
    office.approve(review)
    for count, moment in enumerate(["2027-04-30 23:00", "2027-05-01 07:00", "2027-05-31 07:00", "2027-06-20 07:00"]):
        clock(moment)
        assert [len(mail(who, "expires on June 30")) for who in ("applicant", "zoning")] == [count, count]
    clock("2027-07-01 00:01")
    assert (len(mail("zoning", "guarantee has expired")), fresh(guarantee).short) == (1, 5000)
    renewed = {"instrument": Instrument.objects.get(), "expires_on": day("2028-06-30"), "reason": "Renewed"}
    taking.amend(guarantee, by=office.clerk, **renewed)
    assert (due(review, "renewed"), guarantee.short) == (["2028-06-30"], 0)


def test_lowering_what_is_required_lets_the_excess_go_back(office):
    review = office.in_review()
    guarantee = office.secured(review, 5000)
    with pytest.raises(Refusal, match="first lower"):
        release(office, guarantee, 2000, reason="Asked")
    taking.demand(review, by=office.zoning, construction=Decimal(3000), basis="A smaller site")
    release(office, guarantee, 2000)
    taking.demand(review, by=office.zoning, construction=Decimal(4000), basis="Larger after all")
    assert (fresh(guarantee).held, fresh(guarantee).short) == (3000, 1000)


def test_two_people_at_once_cannot_take_more_than_is_held(live_office):
    office = live_office
    review = office.in_review()
    guarantee = office.secured(review, 5000)
    office.approve(review)
    notice_sent(office, guarantee)
    taken = {"by": office.zoning, "share": guarantee.shares[0].key, "amount": Decimal(3000), "reason": "x"}
    results = together(
        lambda: spending.draw(fresh(guarantee), **taken), lambda: spending.release(fresh(guarantee), **taken)
    )
    assert (sum(isinstance(result, Refusal) for result in results), fresh(guarantee).held) == (1, 2000)


def test_the_database_itself_refuses_an_overdraft(office):
    line = office.secured(office.in_review(), 5000).ledger[0]
    line.pk, line.change, line.leaves = None, Decimal(-5001), Decimal(-1)
    with pytest.raises(IntegrityError, match="never_overdrawn"):
        line.save()


MONEY = st.decimals(min_value=0, max_value=700, places=2)
ONE_OF_EACH = [("demand", 1000), ("receive", 100), ("pledge", 1), ("release", 10), ("draw", 10), ("undo", 1)]
# The generated examples change whenever a constant in the source does, so they cannot be relied on to reach every step.
EACH_ALLOWED = [("demand", 1, 1000, 900), ("receive", 1, 100, 0), ("pledge", 1, 1, 0), ("release", 3, 10, 0)]
STEPS = st.lists(
    st.tuples(
        st.sampled_from(["demand", "receive", "pledge", "release", "draw", "undo"]), st.integers(0, 99), MONEY, MONEY
    ),
    min_size=6,
    max_size=14,
)


def test_whatever_is_done_to_the_ledger_the_sums_hold(office):
    reviews = office.large()
    guarantees = [office.secured(reviews[0], 1000, face=2500), office.secured(reviews[1], 1000, 500)]
    _, permit = office.permits(reviews)
    for key in "completion", "as_builts":
        office.tell(permit, key)
    for guarantee in guarantees:
        notice_sent(office, guarantee)
    by, done = office.zoning, set()

    def take(step, pick, amount, other):
        """Gives how much the step should add to what the village holds, or None where that depends on the ledger."""
        guarantee, instruments = fresh(guarantees[pick % 2]), list(Instrument.objects.order_by("id"))
        share = guarantee.shares[pick % len(guarantee.shares)].key if guarantee.shares else ""
        match step:
            case "demand":
                taking.demand(
                    guarantee.review, by=by, construction=amount * 3, maintenance=other * (pick % 2), basis="x"
                )
                return 0
            case "receive":
                taking.receive(guarantee, by=by, amount=amount, **BOND | {"number": f"N{len(instruments)}"})
            case "pledge":
                taking.pledge(guarantee, by=by, instrument=instruments[pick // 2 % len(instruments)])
            case "release":
                spending.release(
                    guarantee, by=by, share=share, amount=amount, costs=other / 10 // 1 * (pick % 3 == 0), reason="x"
                )
                return -amount
            case "draw":
                spending.draw(guarantee, by=by, share=share, amount=amount, reason="x")
                return -amount
            case "undo":
                spending.undo(guarantee.ledger[pick // 2 % len(guarantee.ledger)], by=by, reason="x")
        return None

    @settings(max_examples=12, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
    @given(STEPS)
    @example([(step, pick, Decimal(amount), Decimal(other)) for step, pick, amount, other in EACH_ALLOWED])
    @example([(step, 1, Decimal(amount), Decimal(500)) for step, amount in ONE_OF_EACH])
    def run(steps):
        with transaction.atomic():
            for step in steps:
                before, change = total(GuaranteeLine.objects.all()), 0
                with suppress(Refusal):
                    change = take(*step)
                    done.add(step[0])
                assert change is None or total(GuaranteeLine.objects.all()) == before + change
                running = {}
                for line in GuaranteeLine.objects.order_by("id"):
                    share = line.guarantee_id, line.instrument_id, line.portion
                    running[share] = running.get(share, 0) + line.change
                    assert running[share] == line.leaves >= 0
                for instrument in Instrument.objects.all():
                    gone = -total(instrument.movements.all(), Kind.RETURN, Kind.RELEASE, Kind.COSTS, Kind.DRAW)
                    assert min(instrument.unpledged, gone) >= 0
                    assert instrument.unpledged + instrument.held + gone == instrument.amount
                assert total(GuaranteeLine.objects.filter(guarantee=guarantees[0], portion=Portion.MAINTENANCE)) == 0
            transaction.set_rollback(True)

    run()
    assert done == {"demand", "receive", "pledge", "release", "draw", "undo"}
