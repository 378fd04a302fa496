"""The desk is the person's own: what they must do next, and what is new to them."""

from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from desk import news
from enforcement.complaints.actions import complain
from records.projects.actions import add_note
from tests.enforcement import cases


def to_do(office, person, path="/desk/"):
    return office.browser(person).get(path).context["to_do"]


def new_notes(office, person):
    events = office.browser(person).get("/desk/?all=news").context["news"]
    return [event.data["reason"] for event in events if event.code == "project.note"]


def note(review, by, text):
    add_note(review.project, by=by, text=text, for_parties=False)


def test_each_role_has_its_own_work_with_a_link_to_where_it_is_done(office):
    review, unpaid = office.on_paper(), office.submitted()
    complaint = complain(address=None, place="The ditch", text="Mud", photo=None)
    expected = {
        office.zoning: [complaint.get_absolute_url(), review.get_absolute_url()],
        office.clerk: [reverse("print_queue"), reverse("record_payment", args=[unpaid.application.bill_id])],
        office.engineer: [review.get_absolute_url()],
        office.inspector: [complaint.get_absolute_url()],
        office.trustee: [],
    }
    for person, pages in expected.items():
        assert [row.url for row in to_do(office, person)] == pages, person
        for page in pages:
            office.browser(person).read(page)


def test_the_engineer_is_asked_to_advise_on_open_reviews(office):
    assert "Nothing is waiting on you" in office.browser(office.engineer).read("/desk/")
    office.in_review()
    desk = office.browser(office.engineer).read("/desk/")
    assert "Look at the plan and advise" in desk
    assert "The zoning administrator decides" in desk
    assert "Nothing is waiting on you" not in desk


def test_the_inspectors_desk_shows_no_fees(office):
    office.submitted()
    office.in_review()
    assert "$" not in office.browser(office.inspector).read("/desk/?all=news")
    assert "Record the fee of $" in office.browser(office.clerk).read("/desk/")


def test_a_review_and_a_task_are_ordered_by_their_dates(office):
    permit, review = office.permit(), office.in_review()
    office.inspect(permit, fault_due="2027-03-02")
    rows = [row for row in to_do(office, office.zoning) if row.deadline]
    assert [row.number for row in rows] == [permit.number, review.number]


def test_a_flood_of_complaints_does_not_hide_a_review(office):
    review = office.in_review()
    for number in range(12):
        complain(address=None, place="x", text=f"Mud on road {number}", photo=None)
    assert [row.number for row in to_do(office, office.zoning)] == ["", "", "", review.number]
    assert "?all=mine#mine" in office.browser(office.zoning).read("/desk/")
    assert len(to_do(office, office.zoning, "/desk/?all=mine")) == 13


def test_the_rest_of_the_office_is_one_link_away(office):
    office.in_review()
    office.submitted()
    cases.stop(office, cases.violation(office))
    trustee = office.browser(office.trustee)
    desk, rest = trustee.read("/desk/"), trustee.read("/desk/?office")
    assert 'href="/desk/?office"' in desk
    for heading in "Reviews with other staff", "Stop-work orders in force", "Submitted, fee not recorded":
        assert (heading in desk, heading in rest) == (False, True)


def test_news_is_what_others_did_since_the_last_visit_and_outlasts_a_reload(office, clock):
    review = office.in_review()
    clock("2027-03-02 09:00")
    note(review, office.clerk, "Before the first visit")
    assert new_notes(office, office.zoning) == ["Before the first visit"]

    clock("2027-03-02 12:00")
    note(review, office.clerk, "At noon")
    note(review, office.zoning, "My own")
    for time in "13:00", "13:01", "13:25", "13:50":
        clock(f"2027-03-02 {time}")
        assert new_notes(office, office.zoning) == ["At noon"]

    clock("2027-03-02 15:00")
    assert new_notes(office, office.zoning) == []


def test_news_includes_what_time_did_and_leaves_out_drafts(office, clock):
    review, zoning = office.in_review(), office.browser(office.zoning)
    zoning.read("/desk/")
    clock("2027-03-16 09:00")
    office.draft()
    events = office.browser(office.zoning).get("/desk/").context["news"]
    assert {(event.project, event.by) for event in events} == {(review.project, None)}


def test_reloading_the_desk_writes_nothing_to_the_account(office):
    clerk = office.browser(office.clerk)
    clerk.read("/desk/")
    with CaptureQueriesContext(connection) as queries:
        clerk.read("/desk/")
    assert [query for query in queries if query["sql"].startswith('UPDATE "accounts_user"')] == []


def test_the_desk_opens_when_the_visit_cannot_be_noted(office, monkeypatch):
    def full_disk():
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(news, "writing", full_disk)
    assert "What to do next" in office.browser(office.admin).read("/desk/")
