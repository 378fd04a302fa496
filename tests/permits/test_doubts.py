"""What is typed about an application is held against what the village knows, and against common sense."""

import html
import re

from django.urls import reverse

from permits.applications import actions
from permits.applications.drafts import Draft
from permits.applications.models import Application
from records.money.models import Entry
from records.projects.details import Details
from records.projects.forms import as_typed
from records.projects.models import Project
from tests.asking import asked, tick
from tests.enforcement import cases
from tests.office import FACTS, LARGE, PAPER_FORM, PARTIES, SITE, fresh
from tests.reports.files import imported

PAPER = PAPER_FORM | {"day": "3/1/2027"}
IN_ACRES_BY_MISTAKE = {"site_sqft": "6", "disturbed_sqft": "5"}
NO_PAVING = {"total_impervious_sqft": "", "connected_impervious_sqft": ""}
CONSENT = {"entry": "on", "told_online": "on"}
COUNTY = 'PIN,Address,Owner,Acres\n615-0042-000,12 TEST ST,"APPLICANT, T",0.5\n615-0043-000,14 TEST ST,ZED,6'


def test_paper_entry_asks_about_each_kind_of_slip_and_about_nothing_else(office, tmp_path):
    imported(tmp_path, "parcels", COUNTY)
    clerk, page = office.browser(office.clerk), reverse("enter_paper")
    opened = clerk.get(page)
    slips = [
        (IN_ACRES_BY_MISTAKE, ["If you meant 6 acres", "If you meant 5 acres"]),
        ({"disturbed_sqft": "0.25"}, ["If you meant 0.25 acres"]),
        (
            {"site_sqft": "20,000", "site_sqft_unit": "acres"},
            ["more than a square mile", "the county has 21,780 sq ft"],
        ),
        ({"site_sqft": "200,000"}, ["the county has 21,780 sq ft (0.5 acres) for parcel 615-0042-000"]),
        ({"site_sqft": "2,000"}, ["the county has 21,780 sq ft"]),
        ({"work_starts": "5/3/2026", "work_ends": "8/31/2026"}, ["May 3, 2026 is already past", "August 31, 2026 is"]),
        ({"work_ends": "8/31/2072"}, ["which is 46 years from now"]),
        ({"day": "3/1/2026"}, ["March 1, 2026, which was 12 months ago"]),
        ({"amount": "$1,500", "method": "check"}, ["a payment of $1,500.00, but the fee is $150.00"]),
        ({"amount": "15", "method": "check"}, ["would wait for the rest"]),
        ({"address": "14 Test Street"}, ["at 12 TEST ST. The parcel at 14 TEST ST is 615-0043-000"]),
        ({"parcels": "615-0024-000"}, ["no parcel 615-0024-000. Check it against the tax bill. The parcel at 12 TEST"]),
        ({"applicant_name": "Some Buyer"}, ["the county lists APPLICANT, T for parcel 615-0042-000"]),
    ]
    for slip, expected in slips:
        questions = asked(clerk.send(page, PAPER | slip, opened))
        for words, question in zip(expected, questions, strict=True):
            assert words in question
    assert Application.objects.count() == 0

    # Five acres would not fit on this site, so five square feet is taken as meant.
    true = {"disturbed_sqft": "5", "address": "12 Test St., Testville", "work_starts": "2/20/2027"}
    paid = {"amount": "150", "method": "check", "reference": "1042"}
    assert clerk.send(page, PAPER | true | paid, opened).status_code == 302

    again = PAPER | paid | {"reference": "#01042"}
    answer = clerk.send(page, again)
    same_check, same_parcel = asked(answer)
    assert "already on a payment of $150.00, made on March 1, 2027 (Application 2027-0001" in same_check
    assert "already has EC-2027-0001 (“Detached garage”, not yet decided)" in same_parcel
    assert clerk.send(page, again | tick(answer), answer).status_code == 302
    assert Entry.objects.filter(kind="payment").count() == 2


def test_an_applicant_learns_only_that_a_strangers_application_exists_and_only_while_it_is_live(office):
    permit = office.permit(description="Secret cellar")
    draft = office.draft(by=office.neighbor)
    neighbor, check = office.browser(office.neighbor), reverse("check_answers", args=[draft.pk])
    answer = neighbor.send(check, CONSENT)
    [question] = asked(answer)
    assert "already has an application or a permit for this land" in question
    assert ("Secret" in answer.text, "2027-0001" in answer.text, fresh(draft).is_draft) == (False, False, True)

    own = reverse("section", args=[office.draft().pk, "site"])
    [question] = asked(office.browser(office.applicant).send(own, SITE))
    assert f"{permit.number} (“Secret cellar”, issued)" in question

    # Neither an expired permit, a withdrawn application nor somebody's draft is live.
    actions.withdraw(office.on_paper(details={"parcels": (SITE["parcels"],)}).application, by=office.clerk)
    type(permit).objects.update(last_day="2027-02-28")
    assert neighbor.send(check, CONSENT).url == reverse("submitted", args=[draft.pk])


def test_a_draft_asks_on_each_page_and_at_the_end_about_what_was_passed_over(office, tmp_path):
    imported(tmp_path, "parcels", COUNTY)
    draft, me = office.draft(), office.browser(office.applicant)
    size, people = (reverse("section", args=[draft.pk, key]) for key in ("facts", "parties"))
    assert "the county has 21,780 sq ft" in asked(me.send(size, FACTS | {"site_sqft": "200,000"}))[0]
    answer = me.send(size, FACTS | IN_ACRES_BY_MISTAKE)
    assert ["change the unit" in question for question in asked(answer)] == [True, True]
    assert Draft(draft).typed["facts"]["site_sqft"] == "6"

    past = FACTS | {"work_starts": "5/3/2026"}
    answer = me.send(size, past)
    assert me.send(size, past | tick(answer), answer).status_code == 302
    me.send(people, PARTIES | {"applicant_name": "Some Buyer", "later": ""})

    check = reverse("check_answers", args=[draft.pk])
    answer = me.send(check, CONSENT)
    [question] = asked(answer)  # The date has been confirmed already.
    assert "You named Some Buyer as the owner, but the county lists someone else" in question
    me.send(check, CONSENT | tick(answer), answer)
    assert not fresh(draft).is_draft


def test_the_public_questions_ask_about_the_unit_before_they_answer(office):
    visitor, page = office.browser(), reverse("questionnaire")
    typed = {
        "activity": "construction",
        "asked": "disturbed_sqft",
        "disturbed_sqft": "5",
        "disturbed_sqft_unit": "sqft",
    }
    answer = visitor.get(page, typed)
    assert "If you meant 5 acres" in asked(answer)[0]
    assert 'name="disturbed_sqft" value="5"' in answer.text
    assert asked(visitor.get(page, typed | {"disturbed_sqft_unit": "acres"})) == []
    assert asked(visitor.get(page, typed | {"disturbed_sqft": "6 x 8"})) == []

    # The tick travels on with the answers, and answers no later question.
    onward = visitor.get(page, typed | tick(answer))
    hidden = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', html.unescape(onward.text))
    assert (asked(onward), ("confirmed", tick(answer)["confirmed"]) in hidden) == ([], True)
    [question] = asked(visitor.get(page, typed | tick(answer) | {"site_sqft": "6"}))
    assert "If you meant 6 acres" in question


def test_a_correction_is_asked_only_about_what_it_brings(office, clock):
    office.submitted()
    project = office.on_paper().project
    clock("2028-03-01 09:00")
    clerk, page = office.browser(office.clerk), reverse("correct_details", args=[project.pk])
    on_file = as_typed(Details.of(project), office.village.pack()) | {"reason": "Mistyped"}
    assert len(asked(clerk.send(page, on_file | IN_ACRES_BY_MISTAKE | NO_PAVING))) == 2
    [question] = asked(clerk.send(page, on_file | {"parcels": SITE["parcels"]}))
    assert "already has EC-2027-0001" in question
    clerk.send(page, on_file | {"description": "Tool shed"})
    assert Project.objects.get(pk=project.pk).description == "Tool shed"


def test_a_share_typed_as_a_fraction_is_asked_about_on_its_own_page_of_figures(office):
    draft = office.draft(**LARGE)
    section = Draft(draft).sections["figures-stormwater"]
    [topic] = [topic for topic in section.topic_pages if "tss_reduction_percent" in topic.keys]
    page = reverse("section", args=[draft.pk, f"{section.key}--{topic.slug}"])
    me = office.browser(office.applicant)
    [question] = asked(me.send(page, section.typed | {"tss_reduction_percent": "0.85"}))
    assert "you entered 0.85%. If you meant 85%, enter 85" in question
    assert me.send(page, section.typed | {"tss_reduction_percent": "85%"}).status_code == 302


def test_a_site_with_no_application_is_held_against_the_county_too(office, tmp_path):
    imported(tmp_path, "parcels", COUNTY)
    page = reverse("correct_site", args=[cases.violation(office).project_id])
    moved = {"address": "14 Test Street", "parcels": SITE["parcels"], "reason": "Wrong lot"}
    [question] = asked(office.browser(office.zoning).send(page, moved))
    assert "The parcel at 14 TEST ST is 615-0043-000" in question
