"""An ordinance under which a board decides, or the neighbors are told first."""

import pytest
from django.utils import timezone

from permits.neighbors.nearby import Neighbor
from permits.review.actions import disapprove
from permits.review.steps.notifying import notify_neighbors
from permits.review.steps.voting import record_vote, set_meeting
from records.deadlines.duties import owed
from records.deadlines.sweep import sweep
from records.papers.actions import drop_letter, record_sent
from records.papers.mending import correct_sending, unsend
from records.papers.models import Delivery, Letter
from records.projects.models import Parcel
from records.refusals import Refusal
from tests.office import day, fresh, mail, text_of, words_in
from tests.villages import office_under

pytestmark = pytest.mark.usefixtures("db", "clock")
SITE = {"disturbed_sqft": "5,000"}
BOARD = {"board": "Plan Commission"}
NEXT_DOOR = Neighbor("Test Next Door", "14 Test Street")


def card(office, review, person):
    return words_in(office.browser(person).read(review.project.get_absolute_url()))


def refused(office, review, words):
    with pytest.raises(Refusal, match=words):
        office.approve(fresh(review))


def notices():
    return list(Letter.objects.filter(paper__kind="neighbor_notice").order_by("id"))


def test_a_board_decides_and_the_permit_issues_in_its_name_and_follows_a_corrected_vote(tmp_path, clock):
    engineer = {"role": "engineer", "title": "village engineer"}
    office = office_under(tmp_path, ["erosion"], deems=True, erosion_review=BOARD, office=engineer)
    review, other, forgotten = (office.in_review(**SITE, address=f"{number} Test Street") for number in (1, 2, 3))
    clerk, here = office.browser(office.clerk), f"/reviews/{review.pk}"
    refused(office, review, "Plan Commission decides this application")
    assert office.browser(office.inspector).get(f"{here}/vote/").status_code == 403
    assert "when the plan is deemed approved" in clerk.send(f"{here}/meeting/", {"day": "4/6/2027"}).text
    assert clerk.send(f"{here}/meeting/", {"day": "3/9/2027", "advice": "It meets the code."}).status_code == 302
    assert "Its meeting: Tuesday, March 9" in card(office, review, office.applicant)
    assert "It meets the code." in mail("applicant", "The meeting on")[0].body
    assert ["record the vote" in task.label for task in owed(project=review.project, about=review.number)] == [True]
    set_meeting(forgotten, by=office.clerk, day=day("2027-04-06"))
    assert "does not stop the clock" in card(office, forgotten, office.clerk)

    clock("2027-03-10 09:00")
    vote = {"outcome": "approved", "day": "3/9/2027", "ayes": "4", "noes": "1"}
    assert "more votes for it than against" in clerk.send(f"{here}/vote/", vote | {"noes": "4"}).text
    clerk.send(f"{here}/vote/", vote | {"outcome": "disapproved", "ayes": "0"})
    refused(office, review, "disapproved the plan on March 9")
    assert "disapproved" not in card(office, review, office.applicant)
    clerk.send(f"{here}/vote/", vote)
    with pytest.raises(Refusal, match="Commission approved the plan"):
        disapprove(fresh(review), by=office.engineer, items=["No."])
    office.approve(review)
    permit = text_of(fresh(review).permit.paper)
    assert "Test Engineer, Village Engineer, for the Plan Commission" in permit
    assert "The Plan Commission approved the plan on March 9, 2027, with 4 for approval and 1 against" in permit
    clerk.send(f"{here}/correct-vote/", vote | {"ayes": "5", "reason": "The minutes."})
    assert "with 5 for approval" in text_of(fresh(review).permit.paper)

    revised = other.plan
    revised.pk, revised._state.adding, revised.version, revised.received_at = None, True, 2, timezone.now()
    revised.save()
    assert "came in on March 10, 2027, after that vote" in clerk.send(f"/reviews/{other.pk}/vote/", vote).text
    other = fresh(other)
    record_vote(other, by=office.clerk, outcome="disapproved", day=day("2027-03-09"), ayes=2, noes=3)
    disapprove(other, by=office.engineer, items=["The ditch is not protected."])
    assert "The Plan Commission disapproved the plan on March 9" in text_of(fresh(other).notice.paper)
    clock("2027-03-30 09:00")
    sweep()
    assert fresh(forgotten).state == "deemed_approved"
    assert not [task for task in owed(project=forgotten.project) if "vote" in task.label]


def test_approval_waits_for_the_neighbors_time_from_the_last_mailing_as_corrected(tmp_path, clock):
    office = office_under(tmp_path, ["erosion"], erosion_review={"neighbor_days": 21})
    review = office.in_review(**SITE)
    review.project.parcels.update(latitude=43, longitude=-88, owner="Test Applicant", mailing_address="Here")
    for key, north in ("NEAR", 43.0005), ("FAR", 43.1):
        Parcel.objects.create(key=key, number=key, owner=key, mailing_address="1 Elm", latitude=north, longitude=-88)
    refused(office, review, "No notice has been written yet")
    clerk, page = office.browser(office.clerk), f"/reviews/{review.pk}/neighbors/"
    assert clerk.get(page).context["form"].fields["parcels"].choices == [("NEAR", "NEAR: NEAR, about 180 ft")]
    assert "has no address under it" in clerk.send(page, {"typed": "Test Renter"}).text
    clerk.send(page, {"parcels": ["NEAR"], "typed": "<b>Test</b>\r\n2 Elm\r\n\r\nTest Stranger\r\n3 Elm"})
    assert "who has no letter yet" in clerk.send(page, {"parcels": ["NEAR"]}).text
    near, typed, stranger = notices()
    assert "<b>Test</b> 2 Elm" in text_of(typed.paper)
    assert "It must give you 21 days" in text_of(near.paper)
    assert office.browser(office.applicant).get(near.paper.get_absolute_url()).status_code == 404
    record_sent(near, by=office.clerk, how=Delivery.MAIL)
    drop_letter(stranger, by=office.clerk, reason="Too far off.")
    refused(office, review, "Not mailed yet: 1 letter")

    clock("2027-03-04 09:00")
    record_sent(typed, by=office.clerk, how=Delivery.MAIL)
    assert "has ended, on Thursday, March 25" in card(office, review, office.applicant)
    correct_sending(typed, by=office.clerk, how=Delivery.MAIL, day=day("2027-03-02"), reason="The postmark.")
    clock("2027-03-23 16:00")
    refused(office, review, "Tuesday, March 23")
    clock("2027-03-24 08:00")
    office.approve(review)
    assert "had not had their full notice" not in card(office, review, office.clerk)
    unsend(near, by=office.clerk, reason="It was in the drawer.")
    assert "had not had their full notice" in card(office, review, office.clerk)


def test_a_notice_that_outlasts_a_deemed_approval_is_warned_of_and_a_vote_within_it_approves_nothing(tmp_path, clock):
    office = office_under(tmp_path, ["erosion"], deems=True, erosion_review=BOARD | {"neighbor_days": 21})
    rules = words_in(office.browser(office.trustee).read("/settings/ordinance/current/rules/"))
    assert "on the reviewer's advice § 12-8 Its name: Plan Commission" in rules
    assert "Days that approval waits after the last mailing: 21" in rules
    assert "The Plan Commission, at a meeting" in office.browser().read("/")
    review, late = (office.in_review(**SITE, address=f"{number} Test Street") for number in (1, 2))
    notify_neighbors(review, by=office.clerk, neighbors=[NEXT_DOOR])
    record_sent(notices()[0], by=office.clerk, how=Delivery.MAIL)
    assert "all the same" not in card(office, review, office.clerk)
    clock("2027-03-23 09:00")
    record_vote(review, by=office.clerk, outcome="approved", day=day("2027-03-22"), ayes=3, noes=0)
    refused(office, review, "It must vote again")
    assert "deemed approved after Monday, March 29, 2027 all the same" in card(office, late, office.clerk)
    notify_neighbors(late, by=office.clerk, neighbors=[NEXT_DOOR])
    clock("2027-03-30 09:00")
    sweep()
    assert (fresh(late).state, notices()[1].cancelled) == ("deemed_approved", True)
