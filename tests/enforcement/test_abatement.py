import io
from dataclasses import replace
from decimal import Decimal

import pytest
from django.urls import reverse
from python_calamine import CalamineWorkbook

from enforcement.abatement import actions, collecting
from enforcement.abatement.preconditions import unmet
from enforcement.measures import taking
from enforcement.measures.ending import retract
from enforcement.violations.actions import dismiss
from permits.guarantees import spending
from records.money.actions import record_payment, void_payment
from records.money.ledger import Payment
from records.money.models import Method
from records.refusals import AsksFirst, Refusal
from records.village.models import Village
from tests.enforcement.cases import appeal, billed, decide, deliver, ready_for_work, send_all, serve, stop, violation
from tests.office import PAPER_APPLICANT, day, fresh, on, text_in, text_of, together


def levy(office, job, **options):
    options = {"parcel": job.project.parcel_numbers[0], "year": 2027, "amount": fresh(job.bill).owed_today} | options
    return collecting.levy(fresh(job), by=office.clerk, **options)


def pay(office, job, amount, paid=None):
    return record_payment(job.bill, Payment(Decimal(amount), Method.CHECK), by=office.clerk, at=paid and on(paid))


def test_erosion_work_waits_for_the_posting_and_then_the_served_notice_of_intent(office):
    found = violation(office)

    def refused(why):
        assert why in office.browser(office.zoning).read(found.get_absolute_url())
        with pytest.raises(Refusal, match=why):
            actions.authorize(found, "work", by=office.zoning, work="Sweep")

    refused("No stop-work order is in force")
    order = stop(office, found, posted=False)
    refused("not been recorded as posted")
    serve(office, order, "posting")
    refused("No notice of intent")
    notice = taking.state_intent(found, by=office.zoning, text="Sweep")
    refused("notice of intent has not been served")
    serve(office, notice)
    appeal(office, order.paper, by=office.clerk, on_paper=True)
    with pytest.raises(Refusal, match="imminent peril"):
        actions.authorize(found, "work", by=office.zoning, work="Sweep")
    assert (
        actions.authorize(found, "work", by=office.zoning, work="Sweep", findings=["The bank is going."]).state
        == "authorized"
    )


def test_with_no_rate_set_a_bill_has_no_interest_and_says_so_first(office, clock):
    ready_for_work(office, found := violation(office))
    with pytest.raises(AsksFirst, match="no rate"):
        billed(office, found, 1000, confirmed=False)
    job = billed(office, found, 1000)
    clock("2028-04-01 09:00")
    assert fresh(job.bill).owed_today == 1000


def test_interest_is_simple_by_the_day_and_follows_the_true_day_of_each_payment(office, clock):
    Village.objects.update(interest_percent=Decimal("7.30"))  # 20 cents a day on $1,000.
    ready_for_work(office, found := violation(office))
    job = billed(office, found, 1000)
    Village.objects.update(interest_percent=50)
    assert "7.30% a year from April 1, 2027" in text_of(job.bill_paper)
    clock("2027-05-01 09:00")
    assert fresh(job.bill).owed_today == Decimal("1006.00")
    mistaken = pay(office, job, 500)
    clock("2027-05-11 09:00")
    assert fresh(job.bill).owed_today == Decimal("507.00")
    void_payment(mistaken, by=office.clerk, reason="Wrong bill")
    assert fresh(job.bill).owed_today == Decimal("1008.00")
    pay(office, job, 1000, "2027-03-30")
    assert (fresh(job.bill).owed_today, fresh(job.bill).balance) == (0, 0)


def test_what_is_unpaid_goes_on_the_roll_once_as_a_special_assessment(office, clock):
    formula = replace(PAPER_APPLICANT, name="=1+1")
    ready_for_work(office, found := violation(office, contact=formula))
    job = billed(office, found, 1000)
    pay(office, job, 400)
    with pytest.raises(Refusal, match="until Thursday, April 1"):
        levy(office, job)
    clock("2027-04-02 09:00")
    with pytest.raises(Refusal, match="resolution"):
        levy(office, job)
    made = levy(office, job, resolution="No. 27-4")
    with pytest.raises(Refusal, match="Nothing is owed"):
        levy(office, job, amount=Decimal(600), resolution="Again")
    with pytest.raises(Refusal, match="on the tax roll"):
        pay(office, job, 600)

    clerk = office.browser(office.clerk)
    text = text_in(b"".join(clerk.get(reverse("tax_roll_pdf", args=[2027])).streaming_content))
    assert [one in text for one in ("Special assessments", "0615-0099", "$600.00", "subch. VII", "No. 27-4")] == [
        True
    ] * 5
    sheet = b"".join(clerk.get(reverse("tax_roll_spreadsheet", args=[2027])).streaming_content)
    _, row = CalamineWorkbook.from_filelike(io.BytesIO(sheet)).get_sheet_by_index(0).to_python()
    assert (row[0], row[3], row[4], row[-2], row[-1]) == (
        "0615-0099",
        "=1+1",
        "special assessment",
        day("2027-03-01"),
        600,
    )

    collecting.remove_levy(made, by=office.clerk, reason="Paid at the counter")
    pay(office, job, 600)
    assert "Nothing is on this year" in clerk.read(reverse("tax_roll", args=[2027]))


def test_a_payment_and_a_levy_at_the_same_moment_collect_it_once(live_office, clock):
    office = live_office
    ready_for_work(office, found := violation(office))
    job = billed(office, found, 1000)
    clock("2027-04-02 09:00")
    results = together(
        lambda: pay(office, fresh(job), 1000), lambda: levy(office, job, amount=Decimal(1000), resolution="1")
    )
    assert (sum(isinstance(result, Refusal) for result in results), fresh(job.bill).balance) == (1, 0)


def test_stormwater_costs_come_from_the_guarantee_first_and_the_rest_is_a_special_charge(office, clock):
    reviews = office.large()
    guarantee = office.secured(reviews[1], 3000, 500)
    found = violation(office, office.permits(reviews)[1])
    with pytest.raises(Refusal, match="Which practice or schedule"):
        actions.authorize(found, "work", by=office.zoning, work="Dig")
    job = billed(office, found, 5000)
    assert (fresh(guarantee).held, fresh(job.bill).balance, job.bill.interest_percent) == (0, 1500, 0)

    clock("2027-04-02 09:00")
    spending.undo(fresh(guarantee).ledger[-1], by=office.zoning, reason="The surety has not paid")
    assert (fresh(guarantee).held, fresh(job.bill).balance) == (500, 2000)
    with pytest.raises(Refusal, match="first from the guarantee"):
        levy(office, job)
    collecting.apply_guarantee(fresh(job), by=office.zoning)
    with pytest.raises(AsksFirst, match="taxes for 2027"):
        levy(office, job, year=2028)
    made = levy(office, job)
    assert (made.kind, made.basis, made.entry.amount) == ("special_charge", "§ 445-7.15K", 1500)


def waits_for_notice(office, found):
    """Why work must wait, under a pack whose power needs `notice_overdue`."""
    power = found.powers.abatement["work"].model_copy(update={"needs": ("notice_overdue",)})
    return unmet(office.village, fresh(found), power)


def test_a_pack_can_make_work_wait_until_a_delivered_notice_has_run_out(office, clock):
    found = violation(office, kind="stormwater")
    notice = taking.give_notice(found, by=office.zoning, remedies=["Dig"], due_on=day("2027-03-07"))
    service = serve(office, notice, "certified_mail")
    assert "not on record as delivered" in waits_for_notice(office, found)
    deliver(office, service)
    clock("2027-03-08 09:00")
    assert "until Monday, March 8" in waits_for_notice(office, found)
    clock("2027-03-09 09:00")
    assert waits_for_notice(office, found) == ""


def test_emergency_action_needs_only_a_permit_and_a_finding_and_names_no_road_to_the_roll(office, clock):
    with pytest.raises(Refusal, match="has a permit"):
        actions.authorize(violation(office, kind="stormwater"), "emergency", by=office.zoning, work="x", findings=["x"])
    found = violation(office, office.permits()[1])
    with pytest.raises(Refusal, match="What damage"):
        actions.authorize(found, "emergency", by=office.zoning, work="Sandbags")
    job = billed(office, found, 800, "emergency")
    clock("2027-04-02 09:00")
    with pytest.raises(Refusal, match="names no way to collect"):
        levy(office, job)
    assert levy(office, job, kind="special_charge", basis="Counsel's letter").basis == "Counsel's letter"


def test_neglected_maintenance_takes_the_same_road(office, clock):
    _, permit = office.permits()
    office.tell(permit, "completion")
    office.inspect(permit.practices.get(), "maintenance", fault_due="2027-03-10")
    found = violation(office, permit)
    with pytest.raises(Refusal, match="until Wednesday, March 10"):
        billed(office, found, 300, "upkeep")
    clock("2027-03-11 09:00")
    job = actions.authorize(found, "upkeep", by=office.zoning, work="Mow")
    for wrong, why in ({"is_legal": True}, "legal costs"), ({"day": day("2027-03-10")}, "Only work from March 11"):
        with pytest.raises(Refusal, match=why):
            actions.add_cost(job, by=office.zoning, what="x", amount=Decimal(5), **{"day": day("2027-03-11")} | wrong)
    job = billed(office, found, 300, "upkeep")
    clock("2027-04-02 09:00")
    send_all(office)
    assert "445-7.11B(8)" in levy(office, job).basis


def secured_job(office):
    reviews = office.large()
    guarantee = office.secured(reviews[1], 3000)
    found = violation(office, office.permits(reviews)[1])
    job = actions.authorize(found, "emergency", by=office.zoning, work="Sandbags", findings=["A flood"])
    spending.give_notice(guarantee, by=office.zoning, failures=["x"])
    send_all(office)
    return fresh(guarantee), job


def test_a_guarantee_is_not_drawn_or_released_past_the_villages_work_unasked(office):
    guarantee, _ = secured_job(office)
    for step in spending.draw, spending.release:
        with pytest.raises(AsksFirst, match="not yet paid for"):
            step(guarantee, by=office.zoning, share=guarantee.shares[0].key, amount=Decimal(100), reason="x")


def test_a_reversed_bill_is_waived_and_leaves_the_roll_and_holds_up_a_dismissal_until_then(office, clock):
    order = ready_for_work(office, found := violation(office))
    job = billed(office, found, 1000)
    filed = appeal(office, job.paper, by=office.clerk, on_paper=True)
    clock("2027-04-02 09:00")
    with pytest.raises(AsksFirst, match="appeal is pending"):
        levy(office, job, resolution="1")
    levy(office, job, resolution="1", confirmed=True)
    retract(order, by=office.zoning, reason="x")
    with pytest.raises(Refusal, match="waive its bill"):
        dismiss(found, by=office.zoning, reason="x")
    decide(office, filed, "reversed")
    assert (fresh(job.bill).owed_today, fresh(job.bill).on_tax_roll, filed.awaits_office) == (0, 0, True)
    dismiss(found, by=office.zoning, reason="x")


def test_reversing_the_order_cancels_work_that_rests_on_it(office):
    order = ready_for_work(office, found := violation(office))
    job = actions.authorize(found, "work", by=office.zoning, work="Sweep")
    decide(office, appeal(office, order.paper, by=office.neighbor), "reversed")
    assert fresh(job).state == "cancelled"


@pytest.mark.parametrize(
    ("handed", "refusal"), [("2027-03-04 09:00", ""), ("2027-03-06 09:00", "The notice arrived after its own deadline")]
)
def test_a_notice_that_comes_back_can_be_served_in_person_if_it_still_gives_time(office, clock, handed, refusal):
    found = violation(office, office.permits()[1])
    notice = taking.give_notice(found, by=office.zoning, remedies=["Dig"], due_on=day("2027-03-05"))
    deliver(office, serve(office, notice, "certified_mail"), outcome="returned")
    clock("2027-03-09 09:00")
    serve(office, notice, "personal", handed)
    assert waits_for_notice(office, found).partition(",")[0] == refusal


def test_a_bill_is_never_due_on_a_day_when_the_office_is_closed(office):
    ready_for_work(office, found := violation(office))
    assert "Monday, April 5, 2027" in text_of(billed(office, found, 100, due="2027-04-03").bill_paper)
