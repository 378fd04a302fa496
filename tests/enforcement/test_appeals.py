from datetime import timedelta
from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from enforcement.appeals import deciding, filing, hearing
from enforcement.appeals.models import Appeal
from enforcement.measures import taking
from ordinances.appeals import WEEK, class_2_days, is_class_2, soonest_hearing
from permits.changes import asking
from permits.changes import deciding as changes
from permits.plans.actions import agree_fee_in_lieu, make_finding, require_more
from permits.plans.models import Finding
from permits.review import actions as reviews
from permits.screening.actions import issue_screening_letter
from permits.variances import actions as variances
from permits.variances.models import ANOTHER
from records.deadlines.sweep import sweep
from records.papers.models import Letter
from records.refusals import AsksFirst, Refusal
from records.village.models import Village
from tests.enforcement.cases import appeal, decide, serve, stop, violation
from tests.office import day, fresh, owing, text_of, when


@pytest.mark.parametrize(("filed", "late"), [("2027-03-16 23:59", False), ("2027-03-17 00:01", True)])
def test_black_earth_gives_15_days_and_flags_a_late_appeal_without_refusing_it(black_earth, clock, filed, late):
    order = stop(black_earth, violation(black_earth))
    assert "File by Tuesday, March 16, 2027" in text_of(order.paper)
    clock("2027-04-01 09:00")
    assert (
        bool(appeal(black_earth, order.paper, by=black_earth.clerk, on_paper=True, filed_at=when(filed)).lateness)
        == late
    )


def test_hales_corners_has_no_last_day_until_the_village_sets_one(office, clock):
    first = office.permit()
    assert "Ask the village office promptly how long" in text_of(first.paper)
    clock("2028-01-03 09:00")
    assert appeal(office, first.paper).lateness == ""
    Village.objects.update(appeal_days=30)
    assert "File by Wednesday, February 2, 2028" in text_of(office.permit().paper)


def test_a_stranger_can_appeal_only_what_is_public_and_sees_only_their_appeal(office):
    refused, permit = office.in_review(), office.permit()
    reviews.disapprove(refused, by=office.zoning, items=["No"])
    neighbor = office.browser(office.neighbor)
    for ask in neighbor.get, neighbor.post:
        answer = ask(reverse("file_appeal", args=[refused.project_id]), follow=True).text
        assert ("write to the village office" in answer, refused.project.address in answer) == (True, False)
    page = reverse("file_appeal", args=[permit.project_id])
    assert page in neighbor.read(permit.public_url)
    typed = {
        "against": permit.paper_id,
        "grounds": "It floods me.",
        "contact_name": "N",
        "contact_address": "1 Low Road",
    }
    assert "Appeal A-2027-0001" in neighbor.send(page, typed, follow=True).text
    assert neighbor.get(permit.project.get_absolute_url()).status_code == 404
    neighbor.send(reverse("withdraw_appeal", args=[Appeal.objects.get().pk]), {"reason": "Settled"})
    assert Appeal.objects.get().state == "withdrawn"
    with pytest.raises(PermissionDenied):
        filing.withdraw(appeal(office, permit.paper, by=office.neighbor), by=office.applicant, reason="Not mine")


def test_a_decision_that_has_not_gone_out_and_a_receipt_cannot_be_appealed(office):
    review = office.on_paper()
    reviews.disapprove(review, by=office.zoning, items=["No"])
    assert not filing.appealable(review.project, office.clerk).exists()


@given(st.dates(day("2020-01-01"), day("2040-01-01")), st.integers(0, 6))
def test_the_publication_days_are_the_last_that_make_a_class_2_notice(hearing_day, weekday):
    first, second = class_2_days(hearing_day, weekday)
    assert (second.weekday(), is_class_2(hearing_day, first, second)) == (weekday, True)
    assert not is_class_2(hearing_day, first + WEEK, second + WEEK)
    today, soonest = hearing_day, soonest_hearing(hearing_day, weekday)
    assert class_2_days(soonest - timedelta(1), weekday)[0] <= today < class_2_days(soonest, weekday)[0]


def test_setting_a_hearing_gives_the_dates_the_notice_and_the_letters_and_warns_if_too_soon(black_earth):
    Village.objects.update(newspaper_day=3)
    permit, _ = black_earth.permits()
    filed = appeal(black_earth, permit.paper, by=black_earth.neighbor)
    with pytest.raises(AsksFirst, match="soonest day is Thursday, March 18"):
        hearing.set_hearing(filed, by=black_earth.clerk, hearing_at=when("2027-03-17 18:00"), place="The hall")
    for moment in "2027-03-18 18:00", "2027-03-24 18:00":
        hearing.set_hearing(filed, by=black_earth.clerk, hearing_at=when(moment), place="The hall")
    notice = text_of(filed.hearing_papers.earliest("id"))
    assert ("March 24, 2027, at 6:00 pm" in notice, "Thursday, March 4, 2027 and Thursday, March 11" in notice) == (
        True,
        True,
    )
    letters = Letter.objects.waiting().filter(paper__kind="hearing_letter")
    assert sorted(letter.to.name for letter in letters) == ["Paper Applicant", "Test Applicant"]


@pytest.mark.parametrize(
    ("village", "votes", "outcome"),
    [
        ("black_earth", "FFF--", "reversed"),
        ("black_earth", "FFA--", "affirmed"),
        ("black_earth", "FFAA-", "affirmed"),
        ("office", "FFA--", "reversed"),
        ("office", "FFAB-", "affirmed"),
    ],
)
def test_the_vote_is_held_against_the_majority_that_each_board_needs(request, village, votes, outcome):
    office = request.getfixturevalue(village)
    order = stop(office, violation(office))
    filed = appeal(office, order.paper, by=office.neighbor)
    with pytest.raises(Refusal, match="no quorum"):
        decide(office, filed, "reversed", "FF---")
    with pytest.raises(Refusal, match="decides nothing"):
        decide(office, filed, "affirmed", "FAAAA")
    decide(office, filed, "reversed", votes)
    assert (filed.outcome, fresh(order).stands) == (outcome, outcome == "affirmed")
    assert "Member E Absent" in text_of(filed.decision)


def test_a_modified_order_stands_on_the_boards_terms_and_a_reversed_revocation_restores_the_permit(office):
    permit = office.permit()
    order = stop(office, found := violation(office, permit))
    decide(office, appeal(office, order.paper), "modified", terms="Only the east half.")
    assert "Only the east half." in office.browser().read(permit.public_url)
    serve(office, taking.forewarn(found, by=office.zoning, text="Stop"))
    decide(office, appeal(office, taking.revoke(found, by=office.zoning, text="x").paper), "reversed")
    assert fresh(permit).state == "active"


@pytest.mark.parametrize("on_paper", [False, True])
def test_a_reversed_disapproval_issues_the_permit(office, on_paper):
    review = office.on_paper() if on_paper else office.in_review()
    reviews.disapprove(review, by=office.zoning, items=["No"])
    if on_paper:
        reviews.record_informed(review, by=office.clerk, how="mail")
    decide(
        office,
        appeal(office, review.notice.paper, by=office.clerk, on_paper=True),
        "modified",
        terms="Fence the ditch.",
    )
    permit = fresh(review).permit
    assert (permit.in_force, permit.added_conditions) == (True, ["Fence the ditch."])
    assert "recording the decision of the Board of Appeals" in text_of(permit.paper)


def test_a_permit_that_a_neighbor_has_reversed_is_not_in_force_and_can_be_applied_for_again(office):
    permit = office.permit()
    decide(office, appeal(office, permit.paper, by=office.neighbor), "reversed")
    assert "It is reversed on appeal" in office.browser().read(permit.public_url)
    assert "Apply again" in office.browser(office.applicant).read(permit.project.get_absolute_url())


def test_a_neighbor_can_have_a_deemed_approval_reversed(office, clock):
    review = office.in_review()
    clock("2027-03-16 09:00")
    sweep()
    permit = fresh(review).permit
    assert (permit.deemed, "If you disagree" in text_of(permit.paper)) == (True, True)
    decide(office, filed := appeal(office, permit.paper, by=office.neighbor), "reversed")
    assert (fresh(permit).state, filed.awaits_office) == ("reversed", False)


def test_a_screening_letter_a_stricter_requirement_and_a_fee_in_lieu_can_be_appealed(office):
    _, review = office.large()
    issue_screening_letter(review.project, by=office.clerk)
    require_more(review, by=office.zoning, text="Hold the ten-year storm.", reason="The road floods.")
    agree_fee_in_lieu(review, Decimal(9000), by=office.zoning, reason="The north pond")
    fee, stricter, screening = filing.appealable(review.project, office.applicant)
    assert [one.appealable_under for one in (fee, stricter, screening)] == ["stormwater", "stormwater", "erosion"]
    assert "$9,000.00 must be paid" in text_of(fresh(fee))
    decide(office, filed := appeal(office, stricter), "reversed")
    assert list(owing(filed)) == ["Carry out the board's decision on: A stricter requirement for SW-2027-0001"]


def test_a_decision_that_cannot_take_effect_by_itself_waits_on_the_desk(office):
    change = asking.request_extension(office.permit(), by=office.applicant, days=9, text="Rain")
    changes.decide(change, by=office.zoning, verdict="denied", reasons="No")
    decide(office, filed := appeal(office, change.paper), "reversed")
    assert list(owing(filed)) == ["Carry out the board's decision on: Decision on extension EC-2027-0001"]
    deciding.carry_out(filed, by=office.zoning, reason="Extended")
    assert owing(filed) == {}


def ask(office, review, standard="tss"):
    return variances.request(review, by=office.applicant, standard=standard, hardship="Bedrock", alternative="Filters")


def resolved(review):
    return next(line for line in fresh(review).lines if line.key == "tss").is_resolved


def test_hales_corners_variance_is_the_boards_and_resolves_the_miss(office):
    _, review = office.large(tss_reduction_percent="74", explained={"tss": "Bedrock"})
    with pytest.raises(Refusal, match="none has been granted"):
        make_finding(review, "tss", Finding.Kind.VARIANCE, by=office.zoning, reasons="I say so")
    variance = ask(office, review)
    with pytest.raises(PermissionDenied):
        variances.decide(variance, by=office.zoning, findings={})
    decide(office, variance.appeal, "granted", terms="74% will do.")
    assert (fresh(variance).state, resolved(review)) == ("granted", True)


def test_a_variance_can_be_from_a_provision_that_is_no_standard(office):
    review, applicant = office.in_review(), office.browser(office.applicant)
    page, typed = reverse("request_variance", args=[review.pk]), {"hardship": "Far", "alternative": "Monthly"}
    assert "Name the section." in applicant.send(page, typed | {"standard": ANOTHER}).text
    typed |= {"standard": ANOTHER, "provision": "§ 445-6.10E(7)"}
    applicant.send(page, typed)
    assert "already been asked for" in applicant.send(page, typed).text
    filed = Appeal.objects.get()
    decide(office, filed, "granted", terms="Monthly in winter.")
    assert "a variance from § 445-6.10E(7). The site" in text_of(filed.hearing_papers.earliest("id"))
    assert "the variance from § 445-6.10E(7) was granted" in applicant.read(review.project.get_absolute_url())


@pytest.mark.parametrize(("standard", "needed"), [("tss", 8), ("oil_and_grease", 8), ("peak_10yr", 8), ("outlets", 7)])
def test_black_earth_needs_seven_findings_and_an_eighth_for_sediment_oil_and_rate(black_earth, standard, needed):
    assert len(ask(black_earth, black_earth.forwarded()[1], standard).findings) == needed


def test_black_earths_variance_needs_the_conservationist_and_every_finding_and_can_be_appealed(black_earth):
    _, review = black_earth.forwarded(tss_reduction_percent="74", explained={"tss": "Bedrock"})
    variance = ask(black_earth, review)
    findings = {one.key: (one.key != "all_use", "Shown.") for one in variance.findings}
    with pytest.raises(Refusal, match="county conservationist"):
        variances.decide(variance, by=black_earth.engineer, findings=findings, terms="74%")
    consulted = {"consulted": "A. Tester", "consulted_on": day("2027-03-01"), "advice": "No objection"}
    variances.decide(variance, by=black_earth.engineer, findings=findings, terms="74%", **consulted)
    assert (variance.state, resolved(review), "Not found." in text_of(variance.paper)) == ("denied", False, True)
    for filed in [
        appeal(black_earth, variance.paper, by=one, on_paper=one.is_staff)
        for one in (black_earth.applicant, black_earth.clerk)
    ]:
        decide(black_earth, filed, "reversed")
    assert (fresh(variance).state, resolved(review)) == ("granted", True)


def test_a_revocation_is_reconsidered_when_the_order_before_it_is_reversed(office):
    found = violation(office, permit := office.permit())
    order = stop(office, found)
    serve(office, taking.forewarn(found, by=office.zoning, text="Obey it"))
    taking.revoke(found, by=office.zoning, text="They went on")
    mine = office.browser(office.applicant).read(reverse("my_applications"))
    assert ("Work must stop" in mine, "first disturb" in mine) == (True, False)
    decide(office, filed := appeal(office, order.paper), "reversed")
    assert "reconsider the revocation" in filed.effect
    assert (filed.awaits_office, fresh(permit).state) == (True, "revoked")


def test_the_boards_terms_show_where_the_time_to_correct_does(black_earth):
    found = violation(black_earth, black_earth.permits()[0])
    stop(black_earth, found)
    notification = taking.notify(found, by=black_earth.clerk, text="Sweep")
    decide(black_earth, appeal(black_earth, notification.paper), "modified", terms="Ten more days.")
    assert "Ten more days." in black_earth.browser(black_earth.clerk).read(found.get_absolute_url())


def test_a_hearing_letter_that_never_went_is_asked_about_and_leaves_the_queue(office, clock):
    filed = appeal(office, office.permit().paper)
    hearing.set_hearing(filed, by=office.clerk, hearing_at=when("2027-03-02 18:00"), place="Hall", confirmed=True)
    with pytest.raises(Refusal, match="not until Tuesday, March 2"):
        decide(office, filed, "reversed")
    clock("2027-03-02 20:00")
    with pytest.raises(AsksFirst, match="not recorded as sent to Paper Applicant"):
        decide(office, filed, "affirmed", confirmed=False)
    decide(office, filed, "reversed", "FFAAB")
    assert not Letter.objects.waiting().filter(paper__kind="hearing_letter").exists()
    assert "to reverse the decision failed, so the decision stands" in text_of(filed.decision)
