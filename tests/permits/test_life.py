"""From issue to close-out: notices, the term, changes and closing."""

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from permits.changes import asking, deciding
from permits.issued import closing
from permits.issued.models import Permit
from permits.review import corrections
from permits.review.models import Notice
from permits.work import actions as work
from records.papers.models import Letter
from records.refusals import AsksFirst, Refusal
from tests.office import PAPER_APPLICANT, day, due, fresh, mail, on, owing, pdf_file, text_of, when


def extend(office, permit, days, **options):
    change = asking.request_extension(permit, by=office.applicant, days=days, text="Rain")
    deciding.decide(change, by=office.zoning, verdict="approved", **options)
    return change


@pytest.mark.parametrize(("told", "late"), [("2027-03-04 07:59", False), ("2027-03-04 08:01", True)])
def test_the_start_is_late_only_48_hours_after_it(office, clock, told, late):
    permit = office.permit()
    clock(told)
    assert bool(office.tell(permit, "start", "2027-03-02 08:00").lateness) == late


def test_a_sunday_is_left_out_before_a_notice_is_called_late(office, clock):
    permit = office.permit()
    clock("2027-03-08 07:00")
    assert office.tell(permit, "start", "2027-03-05 08:00").lateness == ""


@pytest.mark.parametrize(("start", "short"), [("2027-03-05", True), ("2027-03-08", False)])
def test_stormwater_work_needs_five_business_days_notice(office, start, short):
    _, permit = office.permits()
    lateness = office.tell(permit, "start", start).lateness
    assert ("may not begin before Monday, March 8, 2027" in lateness) == short


def test_the_permittee_is_reminded_before_the_planned_start_and_a_slip_is_no_default(office, clock):
    permit = office.permit()
    clock("2027-04-29 07:00")
    assert len(mail("applicant", "Before you start")) == 1
    clock("2027-06-01 09:00")
    assert (mail("applicant", "Overdue"), due(permit, "first disturb")) == ([], [None])


def test_work_that_the_village_sees_starts_the_clock_on_a_notice_never_given(office, clock):
    permit = office.permit()
    office.inspect(permit)
    assert due(permit, "first disturb") == ["2027-03-03"]
    clock("2027-03-03 09:01")
    assert len(mail("applicant", "Overdue")) == 1
    office.tell(permit, "start", "2027-03-01 07:00")
    assert due(permit, "first disturb") == []


def test_the_clerk_enters_a_paper_notice_with_its_true_day_and_no_file(black_earth, clock):
    _, permit = black_earth.permits()
    clock("2027-04-01 09:00")
    page = reverse("give_notice", args=[permit.pk, "completion"])
    refused = black_earth.browser(black_earth.applicant).send(page, {"happened_at": "3/15/2027"})
    assert "Add the drawings of the construction" in refused.text
    black_earth.browser(black_earth.clerk).send(page, {"happened_at": "3/15/2027", "at": "3/25/2027"})
    notice = permit.work_notices.get()
    assert (notice.received_at, notice.lateness) == (on("2027-03-25"), "")
    assert due(permit, "Final inspection") == ["2027-04-04"]


def test_a_struck_notice_counts_for_nothing_and_can_be_given_again(office):
    permit = office.permit()
    notice = office.tell(permit, "stabilization")
    with pytest.raises(Refusal, match="already received this notice"):
        office.tell(permit, "stabilization")
    work.strike(notice, by=office.zoning, reason="Half of it is bare.")
    with pytest.raises(Refusal, match="final stabilization"):
        closing.close(permit, by=office.zoning)
    office.tell(permit, "stabilization")
    closing.close(permit, by=office.zoning)
    assert "the village has closed it" in text_of(permit.project.papers.get(kind="close_out"))


def test_a_permit_warns_and_then_expires_at_its_own_midnight(office, clock):
    permit = office.permit()
    for moment, warnings in ("2027-07-28 23:00", 0), ("2027-07-29 07:00", 1), ("2027-08-21 07:00", 2):
        clock(moment)
        assert len(mail("applicant", "expires on August 28, 2027")) == warnings
    clock("2027-08-28 23:59")
    assert fresh(permit).in_force
    clock("2027-09-10 09:00")
    assert (fresh(permit).status, len(mail("zoning", "has expired"))) == ("Expired", 1)
    assert permit.project.history.get(code="permit.expired").when == "End of August 28, 2027"
    assert "expired before the work was finished" in office.browser(office.zoning).read("/desk/")


def test_extensions_come_to_180_days_in_all_and_outlast_a_reissue(office):
    permit = office.permit()
    change = extend(office, permit, 100, conditions=["Mulch the slope."])
    with pytest.raises(Refusal, match="1 to 80 more days"):
        extend(office, permit, 81)
    extend(office, permit, 80)
    with pytest.raises(Refusal, match="all 180 days"):
        extend(office, permit, 1)
    assert "through Monday, December 6, 2027" in text_of(change.paper)
    corrections.reissue(fresh(permit.review), by=office.zoning, reason="A typo")
    permit = fresh(permit)
    assert (permit.last_day, due(permit, "Finish the work")) == (day("2028-02-24"), ["2028-02-24"])
    assert "Mulch the slope." in text_of(permit.paper)


def test_extending_a_lapsed_permit_asks_first(office, clock):
    permit = office.permit()
    clock("2027-09-10 09:00")
    change = asking.request_extension(permit, by=office.applicant, days=30, text="Rain")
    with pytest.raises(Refusal, match="which has passed"):
        deciding.decide(change, by=office.zoning, verdict="approved", days=5)
    with pytest.raises(AsksFirst):
        deciding.decide(change, by=office.zoning, verdict="approved")
    deciding.decide(change, by=office.zoning, verdict="approved", confirmed=True)
    assert (fresh(permit).last_day, fresh(permit).in_force) == (day("2027-09-27"), True)


def test_an_older_form_cannot_undo_an_extension_and_says_what_changed(office):
    permit, zoning = office.permit(), office.browser(office.zoning)
    page = reverse("reissue", args=[permit.review_id])
    older = zoning.get(page)
    extend(office, permit, 30)
    answer = zoning.send(page, {"reason": "My typed reason"}, opened=older)
    assert ("extension approved" in answer.text, "My typed reason" in answer.text) == (True, True)
    assert fresh(permit).last_day == day("2027-09-27")


def test_an_order_to_amend_is_owed_until_an_amendment_meets_it(office):
    permit = office.permit()
    order = asking.order_amendment(permit, by=office.zoning, text="Add a trap.", due_on=day("2027-03-20"))
    assert due(permit, "Add a trap") == ["2027-03-20"]
    first = asking.request_amendment(permit, by=office.applicant, text="No trap")
    assert due(permit, "Add a trap") == []
    with pytest.raises(Refusal, match="reasons"):
        deciding.decide(first, by=office.zoning, verdict="denied")
    deciding.decide(first, by=office.zoning, verdict="denied", reasons="It needs one.", meets_order=True)
    assert due(permit, "Add a trap") == ["2027-03-20"]

    asking.amendment_tray(permit, office.applicant).add(pdf_file("trap.pdf"), kind="erosion_plan", by=office.applicant)
    second = asking.request_amendment(permit, by=office.applicant, text="A trap")
    assert fresh(permit.review).plan.version == 1
    deciding.decide(second, by=office.zoning, verdict="approved", meets_order=True)
    assert (fresh(order).state, fresh(permit.review).plan.documents.latest("id").name) == ("met", "trap.pdf")


def test_only_a_hales_corners_stormwater_change_can_go_without_approval(office):
    erosion, stormwater = (asking.request_amendment(one, by=office.applicant, text="x") for one in office.permits())
    with pytest.raises(Refusal, match="needs approval"):
        deciding.decide(erosion, by=office.zoning, verdict="noted")
    deciding.decide(stormwater, by=office.zoning, verdict="must_wait", reasons="It moves the outlet.")
    assert (stormwater.state, deciding.verdicts(stormwater)) == ("open", ["approved", "denied"])


def test_in_black_earth_each_plans_own_reviewer_decides_and_nothing_is_extended(black_earth):
    erosion, _ = black_earth.permits()
    change = asking.request_amendment(erosion, by=black_earth.applicant, text="Start in June")
    for person in black_earth.engineer, black_earth.clerk:
        with pytest.raises(PermissionDenied):
            deciding.decide(change, by=person, verdict="approved")
    deciding.decide(change, by=black_earth.works, verdict="approved")
    with pytest.raises(Refusal, match="Approved"):
        deciding.decide(change, by=black_earth.works, verdict="denied", reasons="No")
    with pytest.raises(PermissionDenied):
        asking.request_extension(erosion, by=black_earth.applicant, days=1, text="x")


def test_each_arrangement_of_a_transfer_needs_what_the_ordinance_says(black_earth):
    (permit, _), (buyers_own, _) = black_earth.permits(), black_earth.permits()

    def ask(arrangement):
        told = {"buyer_told_on": day("2027-03-01"), "buyer_told": "It complies."}
        return asking.request_transfer(
            permit, by=black_earth.applicant, contact=PAPER_APPLICANT, text="Lot 3", arrangement=arrangement, **told
        )

    def approve(change, **options):
        deciding.decide(change, by=black_earth.works, verdict="approved", **options)
        return text_of(change.paper)

    new_plan, surety, assigned = ask("new_plan"), ask("surety"), ask("subpermittee")
    with pytest.raises(Refusal, match="buyer's own"):
        approve(new_plan, buyers_permit=permit.number)
    with pytest.raises(AsksFirst, match="does not name Paper Applicant"):
        approve(new_plan, buyers_permit=buyers_own.number)
    assert buyers_own.number in approve(new_plan, buyers_permit=buyers_own.number, confirmed=True)
    with pytest.raises(Refusal, match="guarantee"):
        approve(surety)
    black_earth.secured(fresh(permit.review), 9000)
    assert "holds $9,000.00" in approve(surety, confirmed=True)
    assert "It complies." in approve(assigned)
    assert Letter.objects.waiting().filter(paper=assigned.paper, to=assigned.buyer).exists()
    closing.close_transferred(permit, by=black_earth.works, reason="All sold")
    assert "passed to a buyer" in text_of(permit.project.papers.get(kind="close_out"))


def test_a_stormwater_permit_closes_only_with_as_builts_and_a_passed_final(office):
    _, permit = office.permits()
    steps = [
        ("the practices are complete", lambda: office.tell(permit, "completion")),
        ("as-built plans", lambda: office.tell(permit, "as_builts")),
        ("final inspection", lambda: office.inspect(permit, "final", fault_due="2027-03-10")),
        ("not seen this corrected: pond 1", lambda: office.inspect(permit, "recheck", stage="finished")),
        ("final inspection", lambda: office.inspect(permit, "final")),
    ]
    for lack, supply in steps:
        with pytest.raises(Refusal, match=lack):
            closing.close(permit, by=office.zoning)
        supply()
    assert "Close the permit" in owing(permit)
    closing.close(permit, by=office.zoning)
    assert "has not been recorded" in text_of(permit.project.papers.get(kind="close_out"))
    assert "It was closed on" in office.browser().read(permit.public_url)
    with pytest.raises(Refusal, match="Closed"):
        office.tell(permit, "as_builts")


def test_a_permit_can_be_closed_unbuilt_only_if_work_never_began(office):
    erosion, stormwater = office.permits()
    office.inspect(erosion)
    with pytest.raises(Refusal, match="work began"):
        closing.close_unbuilt(erosion, by=office.zoning, reason="Sold")
    with pytest.raises(AsksFirst, match="has begun on this site"):
        closing.close_unbuilt(stormwater, by=office.zoning, reason="Sold")
    closing.close_unbuilt(stormwater, by=office.zoning, reason="Sold", confirmed=True)
    assert (owing(stormwater), stormwater.practices.get().retired) == ({}, True)


def test_a_permit_that_is_written_but_not_sent_has_no_page_and_owes_nothing(office):
    office.approve(office.on_paper())
    permit = Permit.objects.get()
    assert (office.browser(office.clerk).get(permit.get_absolute_url()).status_code, owing(permit)) == (404, {})


def test_what_was_filed_under_a_deemed_approval_outlasts_its_correction(office, clock):
    review = office.in_review()
    clock("2027-03-17 09:00")
    mail("applicant")
    notice = office.tell(fresh(review).permit, "start", "2027-03-17 08:00")
    told = {"day": day("2027-03-10"), "how": "phone", "kind": Notice.Kind.APPROVAL}
    corrections.correct_late_entry(review, by=office.zoning, reason="Forgot", **told)
    permit = fresh(review).permit
    assert (permit.deemed, permit.started_at, notice.permit_id) == (False, when("2027-03-17 08:00"), permit.pk)


def test_a_free_form_letter_is_on_the_letterhead_and_its_text_stays_text(office):
    project = office.on_paper().project
    typed = {"to": project.applicant.pk, "subject": "Your fence", "text": "<b>Mend</b> it & call."}
    office.browser(office.inspector).send(reverse("write_letter", args=[project.pk]), typed)
    text = text_of(Letter.objects.waiting().get(paper__title="Your fence").paper)
    assert [words in text for words in ("1 Hall Road", "<b>Mend</b> it & call.", "Test Inspector, Inspector")] == [
        True
    ] * 3
