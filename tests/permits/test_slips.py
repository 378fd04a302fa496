"""A step that was entered by mistake is taken back from its button, and what it set going stops."""

from decimal import Decimal

from django.urls import reverse

from inspections.site_log import actions as site_log
from permits.guarantees import moves, spending
from permits.issued.models import Permit
from permits.old_log.actions import track
from records.papers.actions import record_sent
from records.papers.models import Delivery, Letter
from records.projects.actions import write_letter
from tests.enforcement import cases
from tests.office import dates, due, fresh, mail, owing, text_of, when
from tests.records.test_mending import REASON, is_void, press
from tests.reports.files import LOG, imported


def test_a_letter_issued_in_error_is_withdrawn_from_exactly_those_who_were_sent_it(office):
    project, clerk = office.on_paper().project, office.browser(office.clerk)
    Letter.objects.update(cancelled=True)
    for is_mailed in False, True:
        write_letter(project, project.applicant, by=office.clerk, subject="Your pond", text="Drain it.")
        letter = Letter.objects.waiting().get()
        if is_mailed:
            record_sent(letter, by=office.clerk, how=Delivery.MAIL)
        press(clerk, project.get_absolute_url(), "Withdraw this letter", REASON)
        assert (is_void(letter.paper), Letter.objects.waiting().count()) == (True, is_mailed)
    assert "“Your pond”, of March 1, 2027, was issued in error" in text_of(Letter.objects.waiting().get().paper)
    assert clerk.get(reverse("withdraw_letter", args=[project.applications.get().receipt_id])).status_code == 403

    reviews = office.large()
    guarantee = office.secured(reviews[1], 5000)
    office.permits(reviews)
    spending.give_notice(guarantee, by=office.zoning, failures=["No pond"])
    cases.send_all(office)
    assert moves.DRAW.obstacle(guarantee) == ""
    press(office.browser(office.zoning), guarantee.project.get_absolute_url(), "Withdraw this letter", REASON)
    assert "Issue the notice first" in moves.DRAW.obstacle(fresh(guarantee))
    assert len(mail("applicant", "A letter is withdrawn")) == 1


def test_an_inspection_that_was_logged_by_mistake_is_owed_again(office, clock):
    permit = office.permit()
    office.tell(permit, "start", "2027-03-04 08:00")
    clock("2027-03-05 09:00")
    site_log.enter_village_rain(by=office.clerk, ended_at=when("2027-03-05 08:00"), inches=Decimal(1))
    owed_before = owing(permit)
    site_log.enter(permit, by=office.clerk, kind="rain", phase="Grading", findings="Another site's")
    assert due(permit, "of rain") == []
    clerk, log = office.browser(office.clerk), reverse("site_log", args=[permit.pk])
    press(clerk, log, "Remove this entry as a mistake", REASON)
    assert (owing(permit), len(mail("applicant", "removed from the site log"))) == (owed_before, 1)
    assert "Why it was removed:</strong> The wrong file" in clerk.read(log)


def test_an_old_permit_that_was_tracked_by_mistake_owes_nothing_and_gets_no_letter(office, clock, tmp_path):
    imported(tmp_path, "permits", LOG)
    permit = Permit.objects.get(number="E-26/7")
    clock("2027-06-20 09:00")
    track(permit, by=office.clerk)
    assert (bool(owing(permit)), Letter.objects.waiting().exists()) == (True, True)
    press(office.browser(office.clerk), permit.get_absolute_url(), "Stop tracking", REASON)
    assert (owing(permit), Letter.objects.waiting().exists()) == ({}, False)


def test_the_clerk_can_correct_the_days_that_a_reviewer_was_given(black_earth):
    review, _ = black_earth.forwarded()
    clerk, page = black_earth.browser(black_earth.clerk), reverse("correct_period", args=[review.pk])
    assert page in clerk.read(review.project.get_absolute_url())
    assert "number of days from 1 to" in clerk.send(page, {"days": "99"} | REASON).text
    clerk.send(page, {"days": "10"} | REASON)
    assert (dates(review), len(mail("works", "was corrected"))) == ({"decision": "2027-03-11"}, 1)
