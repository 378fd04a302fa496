import re

import pytest
from django.urls import reverse

from accounts.models import User
from api.v1 import api
from permits.review import actions as reviews
from records.people.own_account import make_key
from tests.enforcement import cases
from tests.office import Person

LISTS = ["projects", "applications", "permits", "inspections", "deadlines"]
QUESTION = {"ordinance": "village", "clock": "erosion.decision", "from": "2027-03-01"}


def caller(user, kind="api"):
    return Person(headers={"Authorization": f"Bearer {make_key(user, kind, 'Test')}"})


def test_every_route_needs_a_live_api_token_and_a_sign_in_is_none(office):
    described = Person().get("/api/v1/openapi.json").json()["paths"]
    assert len(described) == len(api.urls[0]) - 2  # The root, and the description itself.
    revoked, gone = caller(office.clerk), caller(office.works)
    office.clerk.keys.all().delete()
    User.objects.filter(pk=office.works.pk).update(is_active=False)
    for client in Person(), office.browser(office.admin), caller(office.zoning, "calendar"), revoked, gone:
        for path, methods in described.items():
            ask = getattr(client, next(iter(methods)))
            assert ask(path.format(pk=1, number=1, kind="deadline")).status_code == 401


def test_a_token_reads_only_what_its_holder_can_see(office):
    permit, paper = office.permit(), office.on_paper()
    office.inspect(permit, fault_due="2027-03-05")
    office.draft()
    staff, mine, stranger = (caller(one) for one in (office.trustee, office.applicant, office.neighbor))
    for name in LISTS:
        every, own = (client.get(f"/api/v1/{name}/").json()["items"] for client in (staff, mine))
        assert {one.get("project", one["id"]) for one in own} == {permit.project_id}
        assert {one.get("project", one["id"]) for one in every} <= {permit.project_id, paper.project_id}
        assert mine.get(f"/api/v1/{name}/{own[0]['id']}/").json() == own[0]
        assert stranger.get(f"/api/v1/{name}/").json() == {"items": [], "next": None}
        assert stranger.get(f"/api/v1/{name}/{own[0]['id']}/").status_code == 404
    assert ["Re-check" in client.get("/api/v1/deadlines/").text for client in (staff, mine)] == [True, False]
    assert [mine.get(f"/api/v1/{path}").status_code for path in ("map.geojson", "parcels/1/zoning/")] == [403, 403]


def test_a_decision_that_has_not_gone_out_is_not_shown_to_the_applicant(office):
    review = office.on_paper()
    review.project.members.add(office.applicant)
    reviews.disapprove(review, by=office.zoning, items=["No"])
    states = [
        caller(one).get("/api/v1/applications/").json()["items"][0]["reviews"][0]["state"]
        for one in (office.clerk, office.applicant)
    ]
    assert states == ["not_yet_informed", "in_review"]


def test_lists_are_paged_by_key(office):
    ids, client = [office.on_paper().project_id for _ in range(3)], caller(office.clerk)
    first = client.get("/api/v1/projects/", {"limit": 2}).json()
    rest = client.get("/api/v1/projects/", {"limit": 2, "after": first["next"]}).json()
    assert ([one["id"] for one in first["items"] + rest["items"]], rest["next"]) == (ids, None)
    assert client.get("/api/v1/projects/", {"limit": 201}).status_code == 422


def test_a_zoning_permit_waits_for_the_permits_and_for_any_order(black_earth):
    client = caller(black_earth.zoning)

    def may_issue():
        return client.get("/api/v1/parcels/6150042-000/zoning/").json()["may_issue"]

    assert may_issue() is None
    waiting = black_earth.forwarded()
    assert may_issue() is False
    permit, _ = black_earth.permits(waiting)
    assert may_issue() is True
    cases.stop(black_earth, cases.violation(black_earth, permit))
    assert may_issue() is False
    assert client.get("/api/v1/map.geojson").json()["features"][0]["properties"]["kind"] == "stop"


@pytest.mark.parametrize("ordinance", ["ordinances/packs/hales-corners", "/etc", 7])
def test_calculate_answers_for_the_village_and_reads_no_folder(office, ordinance):
    client, questions = caller(office.neighbor), [QUESTION, QUESTION | {"ordinance": ordinance}]
    good, bad = client.post("/api/v1/calculate/deadline/", questions, content_type="application/json").json()
    assert (good["due"], bad["error"]["field"]) == ("2027-03-15", "ordinance")
    assert (
        client.post("/api/v1/calculate/deadline/", [QUESTION] * 51, content_type="application/json").status_code == 422
    )


def test_the_reference_page_has_every_route_and_field_of_the_schema_and_loads_nothing_from_elsewhere(office):
    schema = Person().get("/api/v1/", follow=True).json()
    assert 'href="/api/v1/docs"' in office.browser(office.applicant).read(reverse("account"))
    page = Person(headers={"Accept": "text/html"}).read("/api/v1/")
    assert [path for path in schema["paths"] if f" {path}</code>" not in page] == []
    for record in schema["components"]["schemas"].values():
        assert [field for field in record["properties"] if f"<code>{field}</code>" not in page] == []
    assert set(re.findall(r'href="#(r[\w-]+)"', page)) == set(re.findall(r'id="((?:route|record)-\w+)"', page))
    assert ("At most 200. Default: 50." in page, re.findall(r'(?:src|href)="(?:http|//)', page)) == (True, [])
