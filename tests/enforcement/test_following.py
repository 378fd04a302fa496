"""What hangs on an application, a request, an order or a violation follows it."""

from decimal import Decimal

import pytest
from django.urls import reverse

from enforcement.abatement import collecting
from enforcement.appeals import deciding, hearing
from enforcement.court.forfeitures import exposures
from enforcement.measures.ending import retract
from enforcement.violations.actions import dismiss
from permits.applications import actions as applications
from permits.applications import drafting
from permits.issued import closing
from permits.plans.actions import require_more, withdraw_requirement
from permits.review import actions as reviews
from permits.variances import actions as variances
from permits.variances.models import ANOTHER
from records.money.actions import record_payment, refund
from records.money.ledger import Payment
from records.money.models import Method
from records.papers.models import Letter
from records.refusals import Refusal
from tests.enforcement.cases import appeal, billed, decide, ready_for_work, stop, violation
from tests.enforcement.test_appeals import ask, resolved
from tests.office import PARTIES, day, fresh, mail, owing, text_of, when

MISSES = {"tss_reduction_percent": "74", "explained": {"tss": "Bedrock"}}


def test_a_withdrawn_application_takes_its_variance_its_hearing_and_its_appeals_with_it(office):
    _, review = office.large(**MISSES)
    variance = ask(office, review)
    hearing.set_hearing(
        variance.appeal, by=office.clerk, hearing_at=when("2027-04-01 18:00"), place="Hall", confirmed=True
    )
    require_more(review, by=office.zoning, text="More", reason="Floods")
    stricter = review.project.papers.get(title__startswith="A stricter")
    filed = appeal(office, stricter)
    require_more(review, by=office.zoning, text="Still more", reason="Floods")
    unappealed = review.project.papers.filter(title__startswith="A stricter").latest("id")
    assert "A-2027-0001" in office.browser().read(reverse("register"))
    assert "Set the hearing" in owing(filed)
    withdraw_requirement(review.requirements.earliest("id"), by=office.zoning, reason="Not needed")
    assert [label.startswith("Ask whether appeal") for label in owing(filed)] == [True]

    applications.withdraw(review.application, by=office.applicant)
    assert [fresh(row).state for row in (variance, variance.appeal, filed)] == ["withdrawn", "withdrawn", "closed"]
    assert [task.label for task in review.project.tasks.all()] == [
        "EC-2027-0001 was withdrawn: decide whether to refund any of the fee"
    ]
    assert not Letter.objects.waiting().filter(paper__kind="hearing_letter").exists()
    assert "A-2027-0001" not in office.browser().read(reverse("register"))
    assert "There will be no hearing" in mail("applicant", "Appeal A-2027-0001 withdrawn")[0].body
    with pytest.raises(Refusal, match="since been withdrawn"):
        appeal(office, unappealed)


def test_an_applicant_withdraws_a_request_and_the_office_can_enter_or_undo_that(black_earth):
    _, review = black_earth.forwarded(**MISSES)
    variance, clerk = ask(black_earth, review), black_earth.browser(black_earth.clerk)
    page, applicant = reverse("withdraw_variance", args=[variance.pk]), black_earth.browser(black_earth.applicant)
    assert page in applicant.read(review.project.get_absolute_url())
    applicant.send(page, {"reason": "We found room for a pond."})
    assert (fresh(variance).state, len(mail("engineer", "Variance request withdrawn"))) == ("withdrawn", 1)
    assert not any("variance" in label for label in owing(review))

    clerk.send(reverse("restore_variance", args=[variance.pk]), {"reason": "The wrong one"})
    assert any("Decide on the variance" in label for label in owing(review))
    assert "dated before the request" in clerk.send(page, {"reason": "By letter", "at": "2/1/2027"}).text
    clerk.send(page, {"reason": "By letter", "at": "3/1/2027"})
    assert fresh(variance).state == "withdrawn"


def test_a_permit_does_not_close_over_a_request_and_withdrawing_it_ends_the_hearing(office):
    review = office.in_review()
    variance = variances.request(
        review, by=office.applicant, standard=ANOTHER, provision="§ 1", hardship="Far", alternative="Less"
    )
    office.approve(review)
    permit = fresh(review).permit
    with pytest.raises(Refusal, match="variance from § 1 must first be decided or withdrawn"):
        closing.close_unbuilt(permit, by=office.zoning, reason="Sold")
    page, applicant = reverse("withdraw_variance", args=[variance.pk]), office.browser(office.applicant)
    assert page in applicant.read(permit.project.get_absolute_url())
    applicant.send(page, {"reason": "No need"})
    assert (fresh(variance.appeal).state, owing(variance.appeal)) == ("withdrawn", {})
    closing.close_unbuilt(permit, by=office.zoning, reason="Sold")


@pytest.mark.parametrize("percent", ["74", "40"])
def test_a_variance_granted_after_a_disapproval_reaches_the_next_plan_or_its_reviewer(office, percent):
    _, review = office.large(**MISSES)
    reviews.disapprove(review, by=office.zoning, items=["Too little sediment is removed."])
    decide(office, ask(office, review).appeal, "granted", terms="74% will do.")
    again = drafting.reapply(review.project, by=office.applicant)
    for answers in again.answers.all():
        if "tss_reduction_percent" in answers.typed:
            answers.typed["tss_reduction_percent"] = percent
            answers.save()
    applications.submit(again, by=office.applicant, signature=PARTIES["applicant_name"])
    new = again.reviews.get()
    asked = any("against the terms of the variance" in label for label in owing(new))
    assert (resolved(new), asked) == (percent == "74", percent == "40")


def test_a_second_appeal_cannot_affirm_or_modify_what_the_board_has_reversed(office):
    order = stop(office, violation(office, office.permit()))
    first, second = appeal(office, order.paper), appeal(office, order.paper, by=office.neighbor)
    decide(office, first, "reversed")
    [task] = owing(second)
    assert task.startswith("Ask whether appeal A-2027-0002 goes on")
    for motion in "affirmed", "modified":
        with pytest.raises(Refusal, match="already reversed it, in appeal A-2027-0001"):
            decide(office, second, motion, terms="Half")
    with pytest.raises(Refusal, match="decides nothing"):
        decide(office, second, "reversed", "FAAAA")
    decide(office, second, "dismissed")
    letter = text_of(second.decision)
    assert ("has already reversed it" in letter, "stands" in letter, "unchanged" in letter) == (True, False, False)


def test_an_appeal_of_a_lifted_order_is_asked_about_and_one_of_a_dismissed_violation_closes(office):
    order = stop(office, found := violation(office, office.permit()))
    heard, dropped = appeal(office, order.paper), appeal(office, order.paper, by=office.neighbor)
    retract(order, by=office.zoning, reason="Swept")
    assert "Set the hearing" not in owing(heard)
    clerk = office.browser(office.clerk)
    clerk.send(reverse("settle_appeal", args=[heard.pk]), {"goes_on": "yes", "reason": "She wants a ruling."})
    assert "Set the hearing" in owing(heard)

    dismiss(found, by=office.zoning, reason="It came from next door.")
    assert (fresh(heard).state, fresh(dropped).state, owing(dropped)) == ("filed", "closed", {})
    clerk.send(reverse("reinstate_appeal", args=[dropped.pk]), {"reason": "He wants one too."})
    assert (fresh(dropped).state, "Set the hearing" in owing(dropped)) == ("filed", True)


def levied(office, clock):
    order = ready_for_work(office, found := violation(office))
    job = billed(office, found, 1000)
    filed = appeal(office, order.paper, by=office.clerk, on_paper=True)
    clock("2027-04-02 09:00")
    collecting.levy(
        job, by=office.clerk, parcel="0615-0099", year=2027, amount=Decimal(1000), resolution="1", confirmed=True
    )
    return order, job, filed


@pytest.mark.parametrize("was_lifted", [False, True])
def test_a_reversal_stops_the_count_and_the_collecting_until_staff_have_dealt_with_each(office, clock, was_lifted):
    order, job, filed = levied(office, clock)
    found = order.violation
    if was_lifted:
        retract(order, by=office.zoning, reason="Swept")
    decide(office, filed, "reversed")
    clock("2027-04-12 09:00")
    assert len(exposures(fresh(found))[0].offenses) == 33
    assert "Nothing is on this year" in office.browser(office.clerk).read(reverse("tax_roll", args=[2027]))
    assert list(owing(found)) == [
        "Decide whether to dismiss violation V-2027-0001, now that its stop-work order is reversed",
        "Decide whether the village's work under V-2027-0001 is still to be charged",
    ]
    with pytest.raises(Refusal, match="say why it stands"):
        deciding.carry_out(filed, by=office.zoning, reason="Done")

    zoning = office.browser(office.zoning)
    page = reverse("carry_out", args=[filed.pk])
    if was_lifted:
        zoning.send(page, {"reason": "Looked again", "why_it_stands": "Only the posting was at fault."})
        assert len(exposures(fresh(found))[0].offenses) == 43
        assert "Pay the bill for the village's work" in owing(found)
        zoning.send(reverse("undo_carry_out", args=[filed.pk]), {"reason": "The attorney disagrees."})
        assert (fresh(found).last_day, fresh(filed).awaits_office) == (day("2027-04-02"), True)
    for route, row in ("withdraw_work_bill", job), ("cancel_work", job), ("dismiss_violation", found):
        assert zoning.send(reverse(route, args=[row.pk]), {"reason": "The board"}).status_code == 302
    zoning.send(page, {"reason": "All undone"})
    assert (owing(found), owing(filed), job.bill.entries.last().kind) == ({}, {}, "waiver")


def test_a_reversed_bill_is_not_carried_out_while_the_village_keeps_what_was_paid(office):
    ready_for_work(office, found := violation(office))
    job = billed(office, found, 1000)
    record_payment(job.bill, Payment(Decimal(400), Method.CHECK), by=office.clerk)
    decide(office, filed := appeal(office, job.bill_paper, by=office.clerk, on_paper=True), "reversed")
    with pytest.raises(Refusal, match="Refund what was paid"):
        deciding.carry_out(filed, by=office.zoning, reason="Done", why_it_stands="We like it")
    refund(fresh(job.bill), Decimal(400), by=office.clerk, reason="The board")
    deciding.carry_out(filed, by=office.zoning, reason="Refunded")
    assert (fresh(job.bill).held, fresh(job.bill).balance, owing(filed)) == (0, 0, {})
