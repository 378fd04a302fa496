"""No page's queries grow with its rows."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from enforcement.complaints.actions import complain
from enforcement.complaints.models import Complaint
from permits.review import actions
from records.projects.actions import add_note
from tests.api.test_v1 import caller
from tests.enforcement import cases

LISTS = "desk projects permits register parcels parties visits visits_made enforcement practices public_practices"
LISTS += " instruments map print_queue outbox settings staff"


def queries(browser, paths):
    counts = {}
    for path in paths:
        with CaptureQueriesContext(connection) as made:
            assert browser.get(path).status_code == 200
        counts[path] = len(made)
    return counts


def one_of_everything(office):
    office.in_review(address="")
    office.submitted()
    actions.request_information(office.in_review(), by=office.zoning, items=["More"])
    actions.approve(office.on_paper(), by=office.zoning, judged=True)
    reviews = office.large()
    office.secured(reviews[1], 5000)
    permit, _ = office.permits(reviews)
    office.inspect(permit, fault_due="2027-03-05")
    order = cases.stop(office, cases.violation(office, permit))
    cases.appeal(office, order.paper)
    complain(address=None, place="x", text="x", photo=None)


def test_lists(office):
    counts = []
    for _ in range(2):
        one_of_everything(office)
        paths = [*map(reverse, LISTS.split()), reverse("search") + "?q=test", "/desk/?office"]
        paths += ["/reports/guarantees/", reverse("join_complaint", args=[Complaint.objects.first().pk])]
        api = [f"/api/v1/{name}/" for name in ("projects", "applications", "permits", "inspections", "deadlines")]
        counts.append(queries(office.browser(office.zoning), paths) | queries(caller(office.clerk), api))
    assert {path: (count, counts[1][path]) for path, count in counts[0].items() if counts[1][path] > count} == {}


def test_each_persons_desk(office):
    people = office.zoning, office.clerk, office.engineer, office.inspector
    counts = []
    for _ in range(2):
        one_of_everything(office)
        office.submitted(address="")
        office.in_review(address="")
        counts.append([queries(office.browser(person), ["/desk/?all=mine", "/desk/?all=news"]) for person in people])
    for before, after in zip(*counts, strict=True):
        assert [path for path in before if after[path] > before[path]] == []


@pytest.mark.parametrize("who", ["zoning", "applicant"])
def test_a_projects_file(office, who):
    review, counts = office.in_review(), []
    for _ in range(2):
        add_note(review.project, by=office.zoning, text="Seen", for_parties=True)
        office.pay(review, 1, confirmed=True)
        counts.append(queries(office.browser(getattr(office, who)), [review.project.get_absolute_url()]))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(("route", "query", "first"), [("desk", "?office", 4), ("enforcement", "", 10)])
def test_a_long_part_of_a_page_shows_its_first_rows_and_leads_to_the_rest(office, route, query, first):
    for number in range(11):
        complain(address=None, place="x", text=f"Mud on road {number}", photo=None)
    zoning = office.browser(office.zoning)
    short, whole = zoning.read(reverse(route) + query), zoning.read(reverse(route) + "?all=complaints")
    assert (short.count("Mud on road"), "?all=complaints#complaints" in short) == (first, True)
    assert (whole.count("Mud on road"), "There are more" in whole) == (11, False)
