import html
import io
import re

import icalendar
import pytest
from django.urls import reverse
from python_calamine import CalamineWorkbook

from accounts.models import Grant
from desk import parties
from desk.places import places
from records.people.own_account import make_key
from records.projects.forms import SiteForm
from records.projects.models import Parcel, Party, Project
from records.search.index import FEWEST_FOR_THE_INDEX, found_by, newest_found_by
from records.search.words import indexed
from tests.enforcement import cases
from tests.office import SITE, day, fresh
from tests.reports.files import HEADINGS, LOG, geojson, imported

pytestmark = pytest.mark.both_databases


def test_a_project_is_found_however_its_number_parcel_address_or_name_is_typed(office, tmp_path):
    imported(tmp_path, "permits", LOG)
    number = office.submitted(address="140 N Mill St").number
    office.draft(address="14 Mill Street")
    old, new = "14 Mill Street", "140 N Mill St"
    asked = {
        "14 mill st.": [old],
        "Mill Street": [old, new],
        "north mill stre": [new],
        "jose pena": [old],
        "PEÑA": [old],
        "0615-0001-0001": [old],
        "0615 0001 0001": [old],
        "0615 0001": [old],
        "6150042": [new],
        "e-19-1": [old],
        number: [new],
        number[3:]: [new],
        "mill lee": [],
        "\"*' OR \0 & : (": [],
    }
    found = {query: Project.objects.filter(pk__in=found_by(Project, query)).order_by("id") for query in asked}
    assert {query: [one.address for one in projects] for query, projects in found.items()} == asked
    newest = {query: newest_found_by(Project, query, 20) for query in asked}
    assert newest == {query: [project.pk for project in projects.reverse()] for query, projects in found.items()}
    violation = cases.violation(office)
    assert "9 Elm Row" in office.browser(office.trustee).read(f"/search/?q={violation.number}")


@pytest.mark.parametrize("newer", [30, FEWEST_FOR_THE_INDEX + 30])
def test_an_old_address_is_found_however_many_newer_ones_share_its_house_number(db, newer):
    addresses = ["14 Mill Street", "140 Mill Street", "14 Miller Court", *["14 Elm Street"] * newer]
    made = Parcel.objects.bulk_create(
        Parcel(number=number, key=number, words=indexed([address])) for number, address in enumerate(addresses)
    )
    assert newest_found_by(Parcel, "14 mill", 20) == [made[2].pk, made[0].pk]
    assert newest_found_by(Parcel, "14 street", 2) == [made[-1].pk, made[-2].pk]


@pytest.mark.parametrize("sort", ["newest", "oldest", "number"])
def test_paging_gives_each_row_once_in_the_order_of_the_export(office, tmp_path, sort):
    rows = [
        f"P-{n * 7 % 60:02},EC,,{n} Elm,,,2020-01-0{1 + n % 3},,{'closed' if n % 10 else 'revoked'},,,"
        for n in range(60)
    ]
    imported(tmp_path, "permits", "\n".join([HEADINGS, *rows]))
    clerk, query, paged = office.browser(office.clerk), f"?status=closed&sort={sort}", []
    exported = b"".join(clerk.get(f"/permits/{query}&export=csv").streaming_content).decode()
    while query:
        page = clerk.read(f"/permits/{query}")
        paged += re.findall(r"P-\d\d", page)
        query = html.unescape("".join(re.findall(r'href="([^"]*)">Next page', page)))
    assert (paged, len(set(paged))) == (re.findall(r"P-\d\d", exported), 54)
    assert (paged == sorted(paged)) == (sort == "number")


def test_text_that_looks_like_a_formula_stays_text_in_both_exports(office):
    office.submitted(description="=1+1")
    as_csv, as_excel = (
        b"".join(office.browser(office.clerk).get(f"/projects/?export={form}").streaming_content)
        for form in ("csv", "xlsx")
    )
    assert ",'=1+1," in as_csv.decode()
    assert CalamineWorkbook.from_filelike(io.BytesIO(as_excel)).get_sheet_by_index(0).to_python()[1][1] == "=1+1"


def test_an_applicant_finds_a_parcel_by_its_address_and_never_by_its_owner(office, tmp_path):
    imported(tmp_path, "parcels", geojson(("1001", "12 TEST ST", "SECRET OWNER"), ("1002", "120 TEST ST", "B")))
    me, path = office.browser(office.applicant), reverse("parcel_suggestions")
    assert me.get(path, {"address": "12 Test Street, Testville"}).json() == {
        "parcels": [{"number": "1001", "address": "12 TEST ST"}]
    }
    assert me.get(path, {"address": "secret"}).json() == {"parcels": []}
    assert (
        "The county lists 1001 at 12 TEST ST."
        in SiteForm(SITE | {"parcels": ""}, pack=office.village.pack()).errors["parcels"]
    )


def test_a_merge_readdresses_waiting_letters_keeps_issued_papers_and_can_be_undone(office):
    paper, online = (
        office.on_paper(),
        office.submitted(applicant_name="Applicant, Paper", applicant_address="5 New Road"),
    )
    kept, other = online.project.applicant, paper.project.applicant
    clerk = office.browser(office.clerk)
    assert clerk.read("/parties/?show=duplicates").count("Applicant") == 2
    clerk.send(reverse("merge_party", args=[kept.pk]), {"others": [other.pk]})
    assert (list(parties.listed()), fresh(paper).project.applicant.address) == ([kept], "5 New Road")
    letter = paper.application.receipt.letters.get()
    assert ("5 New Road" in letter.cover.html, "5 New Road" in letter.paper.html) == (True, False)
    assert "Garden shed" in clerk.read(kept.get_absolute_url())
    assert office.browser(office.applicant).get(paper.project.get_absolute_url()).status_code == 404
    parties.separate(Party.objects.get(pk=other.pk), by=office.clerk)
    assert parties.listed().count() == 2


def test_the_map_places_things_by_parcel_until_they_are_pinned(office, tmp_path):
    permit, built = office.permits()
    cases.stop(office, cases.violation(office))
    imported(tmp_path, "parcels", geojson(("6150042000", "", "Test Applicant")))
    inspector, page = office.browser(office.inspector), reverse("pin_practice", args=[built.practices.get().pk])
    assert "not in Wisconsin" in inspector.send(page, {"latitude": "42.9", "longitude": "88"}).text
    assert "more than a mile from" in inspector.send(page, {"latitude": "42.9", "longitude": "-88"}).text
    inspector.send(page, {"latitude": "42.9", "longitude": "-88", "confirmed": "on"})
    assert [(one.kind, one.point) for one in places()] == [
        ("stop", None),
        ("site", (-88.049, 42.9405)),
        ("practice", (-88, 42.9)),
    ]
    near = inspector.get(reverse("map_outlines"), {"box": "-88.1,42.9,-88,43"}).json()["features"]
    assert [one["properties"]["name"] for one in near] == permit.project.parcel_numbers


def test_a_calendar_has_its_holders_dates_until_it_is_revoked_or_they_leave(office):
    review = office.in_review(address="1 Elm; END:VEVENT, x")
    links = {
        who: reverse("calendar_feed", args=[make_key(who, "calendar", "Phone")])
        for who in (office.zoning, office.works)
    }

    def events(who):
        return icalendar.Calendar.from_ical(office.browser().get(links[who]).content).walk("VEVENT")

    deemed = events(office.zoning)[-1]
    assert (deemed["dtstart"].dt, deemed["location"]) == (day("2027-03-15"), "1 Elm; END:VEVENT, x")
    assert (deemed["summary"], events(office.works)) == (f"{review}: last day before it is deemed approved", [])
    office.browser(office.admin).post(reverse("revoke_key", args=[office.zoning.keys.get().pk]))
    Grant.objects.filter(user=office.works).delete()
    assert [office.browser().get(link).status_code for link in links.values()] == [404, 404]


def test_a_party_is_found_behind_a_thousand_newer_records_that_were_merged_into_it(office):
    named = {"name": "Ada Lindqvist", "name_key": "ada lindqvist", "words": "ada lindqvist"}
    kept = Party.objects.create(**named)
    Party.objects.bulk_create(Party(same_as=kept, **named) for _ in range(1100))
    assert office.browser(office.clerk).get(reverse("search"), {"q": "lindq"}).context["people"] == [kept]
