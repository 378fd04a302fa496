"""Each entry's correction, from its button to everything that hangs on it."""

import re
from decimal import Decimal

import pytest
from django.urls import reverse

from desk import parties
from enforcement.measures import taking
from inspections.site_log import actions as site_log
from inspections.site_log.models import Rainfall
from permits.guarantees import spending
from permits.issued import closing, reopening
from permits.issued.models import Permit
from permits.plans import actions as plans
from permits.review import actions
from permits.review.steps.mistelling import correct_telling
from records.money import actions as money
from records.money.models import Entry
from records.papers import mending
from records.papers.actions import drop_letter, record_sent
from records.papers.models import Delivery, Letter, VoidMark
from records.projects.models import Party
from records.refusals import AsksFirst, Refusal
from tests.enforcement import cases
from tests.office import FEE, bill_of, codes, dates, day, due, fresh, mail, owing, text_of, when

REASON = {"reason": "The wrong file"}
TRACKING = "7000 0000 0000 0000 9999"


def is_void(paper):
    return VoidMark.objects.filter(paper=paper).exists()


def press(person, page, label, data):
    """Find the link on the page, and send its form."""
    [link] = re.findall(rf'href="([^"]+)"\s*>{label}', person.read(page))
    return link, person.send(link, data)


def disapproved_by_mail(office):
    review = office.on_paper()
    actions.disapprove(review, by=office.zoning, items=["Too steep"])
    letter = review.notice.paper.letters.get()
    record_sent(letter, by=office.clerk, how=Delivery.MAIL)
    return fresh(review), letter


def test_a_voided_refund_takes_its_waiver_and_receipt_with_it_and_leaves_the_deposit_list(office):
    review, clerk = office.in_review(), office.browser(office.clerk)
    started = dates(review)
    receipt = money.refund(bill_of(review), Decimal(60), by=office.clerk, reason="Half")
    deposits = reverse("report", args=["deposits"])
    assert "$60.00" in clerk.read(deposits)
    link, _ = press(clerk, review.project.get_absolute_url(), "Void this refund", REASON)
    bill = bill_of(review)
    assert (bill.held, bill.balance, bill.voidable, is_void(receipt), dates(review)) == (FEE, 0, [], True, started)
    assert "$60.00" not in clerk.read(deposits)
    assert f"{receipt} is void" in mail("applicant", "A refund was voided")[0].body
    assert "has already been voided" in clerk.read(link)

    money.void_payment(bill.standing_payments[0], by=office.clerk, reason="Another's check")
    assert "$150.00 is now owed" in mail("applicant", "A payment was voided")[0].body
    assert len(mail("zoning", "is waiting for its fee again")) == 1

    money.waive(bill, FEE, by=office.clerk, reason="A charity")
    assert dates(review) == started
    money.void_entry(Entry.objects.latest("id"), by=office.clerk, **REASON)
    assert (fresh(review).state, bill_of(review).balance, dates(review)) == ("awaiting_fee", FEE, {})


def test_the_queue_ticks_only_what_was_printed(office, blank_pdfs):
    review, clerk = office.on_paper(), office.browser(office.clerk)
    receipt = Letter.objects.get()

    def ticked():
        return [int(pk) for pk in re.findall(r'value="(\d+)"\s+checked', clerk.read("/print-queue/"))]

    assert ticked() == []
    clerk.get(clerk.get("/print-queue/").context["print_the_rest"])
    actions.disapprove(review, by=office.zoning, items=["Too steep"])
    assert ticked() == [receipt.pk]
    assert clerk.get(reverse("record_sent")).url == f"/print-queue/sent/?letter={receipt.pk}"

    both = reverse("record_sent", query={"letter": list(Letter.objects.values_list("pk", flat=True))})
    assert "has not been printed from the queue" in clerk.send(both, {"how": "mail", "day": "3/1/2027"}).text
    assert (fresh(review).state, Letter.objects.waiting().count()) == ("not_yet_informed", 2)

    drop_letter(receipt, by=office.clerk, reason="Not needed")
    press(clerk, review.project.get_absolute_url(), "Put it back in the queue", REASON)
    assert (Letter.objects.waiting().count(), ticked()) == (2, [])

    clerk.get(clerk.get("/print-queue/").context["print_the_rest"])
    actions.take_back(review, by=office.zoning, **REASON)
    assert [letter.paper.kind for letter in clerk.get("/print-queue/").context["spoiled"]] == ["disapproval"]


def test_a_decision_that_was_never_mailed_goes_back_to_the_queue_and_its_clock_runs_on(office, clock):
    review, letter = disapproved_by_mail(office)
    clerk = office.browser(office.clerk)
    clock("2027-03-05 09:00")
    press(clerk, review.project.get_absolute_url(), "Correct this mailing", {"what": "unsent"} | REASON)
    assert (fresh(review).state, dates(review)["deemed_approval"]) == ("not_yet_informed", "2027-03-15")
    assert "Approved by default if not sent" in clerk.read("/print-queue/")
    assert len(mail("zoning", "has not taken effect")) == 1

    record_sent(letter, by=office.clerk, how=Delivery.MAIL)
    assert (fresh(review).state, dates(review)) == ("disapproved", {})
    clock("2027-03-20 09:00")
    with pytest.raises(AsksFirst, match="deemed approved at once, as of Monday, March 15"):
        mending.unsend(letter, by=office.clerk, **REASON)
    assert (fresh(review).state, bool(letter.sent_at)) == ("disapproved", True)
    mending.unsend(letter, by=office.clerk, confirmed=True, **REASON)
    assert (fresh(review).permit.issued_on, is_void(letter.paper), letter.cancelled) == (day("2027-03-15"), True, True)
    assert codes(review).count("review.deemed_approved") == 1


def test_a_mailing_can_be_redated_and_one_after_the_deadline_approves_by_default(office, clock):
    review, letter = disapproved_by_mail(office)
    clock("2027-03-20 09:00")
    correct_telling(review, by=office.clerk, day=day("2027-03-15"), **REASON)
    assert (review.state, review.notice.informed_at) == ("disapproved", when("2027-03-15 00:00"))
    assert fresh(letter).sent_at == review.notice.informed_at

    clerk, page = office.browser(office.clerk), reverse("correct_sending", args=[letter.pk])
    late = {"what": "otherwise", "how": "hand", "day": "3/16/2027"} | REASON
    assert "will be deemed approved at once" in clerk.send(page, late).text
    clerk.send(page, late | {"confirmed": "on"})
    assert (fresh(review).state, fresh(letter).sent_how) == ("deemed_approved", "hand")
    assert "after the deadline" in VoidMark.objects.get(paper=letter.paper).why


def test_a_permit_that_was_never_handed_over_is_not_in_force_unless_it_has_been_used(office):
    review = office.on_paper()
    office.approve(review)
    actions.record_informed(review, by=office.clerk, how="phone")
    permit = fresh(review).permit
    assert owing(permit)
    press(
        office.browser(office.clerk), review.project.get_absolute_url(), "Correct when", {"what": "not_told"} | REASON
    )
    assert (fresh(review).state, fresh(permit).state, owing(permit)) == ("not_yet_informed", "not_in_effect", {})
    assert office.browser().get(permit.public_url).status_code == 404

    letter = permit.paper.letters.get()
    record_sent(letter, by=office.clerk, how=Delivery.HAND)
    office.inspect(fresh(permit))
    with pytest.raises(Refusal, match="has been used or changed since"):
        mending.unsend(letter, by=office.clerk, **REASON)


def test_the_service_of_a_notice_follows_the_correction_of_its_mailing(office, clock):
    found = cases.violation(office, kind="stormwater")
    notice = taking.give_notice(found, by=office.zoning, remedies=["Mend it."], due_on=day("2027-03-20"))
    letter = notice.paper.letters.get()
    record_sent(letter, by=office.clerk, how=Delivery.CERTIFIED_MAIL, reference=TRACKING)
    mending.unsend(letter, by=office.clerk, **REASON)
    assert (fresh(notice).served, len(fresh(notice).unserved), letter in Letter.objects.waiting()) == ([], 1, True)
    assert "has not been served" in mail("zoning", "was corrected")[0].body

    record_sent(letter, by=office.clerk, how=Delivery.CERTIFIED_MAIL, reference=TRACKING)
    clock("2027-03-06 09:00")
    cases.deliver(office, fresh(notice).served[0], "2027-03-04 10:00")
    said = {"by": office.clerk, "how": Delivery.CERTIFIED_MAIL, "reference": TRACKING} | REASON
    with pytest.raises(Refusal, match="delivered or returned on March 4"):
        mending.correct_sending(letter, day=day("2027-03-05"), **said)
    mending.correct_sending(letter, day=day("2027-03-02"), **said)
    [service] = fresh(notice).served
    assert (service.at, service.effective_at) == (when("2027-03-02 00:00"), when("2027-03-04 10:00"))


def test_a_permit_closed_by_mistake_is_reopened_with_its_pond_and_its_tasks(office):
    reviews = office.large()
    guarantee = office.secured(reviews[1], 5000)
    _, permit = office.permits(reviews)
    zoning, owed_before = office.browser(office.zoning), owing(permit)
    closing.close_unbuilt(permit, by=office.zoning, reason="Abandoned")
    letter = permit.project.papers.get(kind="close_out")
    press(zoning, permit.get_absolute_url(), "Reopen the permit", REASON)
    assert (fresh(permit).in_force, permit.practices.get().retired, is_void(letter)) == (True, False, True)
    assert owing(permit) == owed_before
    assert "The close-out letter is void" in mail("applicant", "is open again")[0].body

    closing.close_unbuilt(permit, by=office.zoning, reason="Abandoned")
    spending.release(guarantee, by=office.zoning, share=fresh(guarantee).shares[0].key, amount=Decimal(5000))
    assert "$5,000.00 of the guarantee was released" in zoning.read(reverse("reopen_permit", args=[permit.pk]))
    Permit.objects.update(before_closing={})  # As an earlier release left it.
    with pytest.raises(Refusal, match="what the permit's status was"):
        reopening.reopen(permit, by=office.zoning, **REASON)
    reopening.reopen(permit, by=office.zoning, state="suspended", **REASON)
    assert (permit.status, permit.practices.get().retired) == ("Suspended", False)


def test_a_recording_on_the_wrong_agreement_is_removed_and_owed_again(office):
    _, permit = office.permits()
    agreement, owed_before = permit.review.agreement, owing(permit)
    office.record(permit.review)
    press(office.browser(office.clerk), agreement.get_absolute_url(), "Remove the last entry", REASON)
    assert (fresh(agreement).state, fresh(agreement).recorded_as, owing(permit)) == ("approved", "", owed_before)
    assert len(mail("applicant", "has not been recorded")) == 1


def test_those_who_were_told_of_a_rain_or_a_requirement_are_told_of_its_removal(office, clock):
    permit = office.permit()
    office.tell(permit, "start", "2027-03-04 08:00")
    clock("2027-03-05 09:00")
    site_log.enter_village_rain(by=office.clerk, ended_at=when("2027-03-05 08:00"), inches=Decimal(1))
    assert due(permit, "of rain")
    site_log.strike_rain(Rainfall.objects.get(), by=office.clerk, reason="It was 0.1")
    assert (due(permit, "of rain"), "It was 0.1" in mail("applicant", "No inspection is needed")[0].body) == ([], True)

    _, review = office.large()
    plans.require_more(review, by=office.zoning, text="A bigger pond", reason="Floods")
    plans.withdraw_requirement(review.requirements.get(), by=office.zoning, **REASON)
    assert "A bigger pond" in mail("applicant", "was withdrawn")[0].body


def test_a_site_that_never_applied_can_be_readdressed_without_inventing_an_applicant(office):
    found = cases.violation(office)
    cases.stop(office, found)
    inspector, project = office.browser(office.inspector), found.project
    typed = {"address": "19 Elm Row", "contact_name": "True Owner", "contact_address": "1 Far Road"} | REASON
    assert "the earlier address stays on: Stop-work order" in inspector.read(reverse("correct_site", args=[project.pk]))
    press(inspector, project.get_absolute_url(), "Correct the site", typed | {"confirmed": "on"})
    assert (fresh(project).place, fresh(project).applicant) == ("19 Elm Row", None)
    assert [party.name for party in fresh(found).responsible] == ["True Owner"]
    assert "19 Elm Row" in office.browser().read(reverse("register"))
    assert "19 Elm Row, not 9 Elm Row" in mail("zoning", "address was corrected")[0].body


def test_separating_puts_back_what_the_merge_copied_but_not_what_was_corrected_since(office):
    paper, online = office.on_paper(), office.submitted(applicant_phone="414-555-0199")
    kept, other = online.project.applicant, paper.project.applicant
    parties.merge(kept, [other], by=office.clerk)
    Party.objects.filter(pk=other.pk).update(name="Corrected Name")
    press(office.browser(office.clerk), kept.get_absolute_url(), "Undo the merge", REASON)
    restored = fresh(other)
    assert (restored.name, restored.address, restored.phone, restored.email) == (
        "Corrected Name",
        other.address,
        "",
        "",
    )
    assert "9 Elm Row Testville" in text_of(paper.application.receipt.letters.get().cover)

    parties.merge(kept, [restored], by=office.clerk)
    third = office.on_paper().project.applicant
    parties.merge(third, [kept], by=office.clerk)
    parties.separate(other, by=office.clerk)
    assert (other.name, other.phone, other.same_as) == ("Corrected Name", "", None)

    parties.merge(other, [third], by=office.clerk)
    Party.objects.update(before_merge={})  # As an earlier release left it.
    parties.separate(third, by=office.clerk)
    assert third.name == "Paper Applicant"
