"""What keeps a small job's application short, and a large one's in order."""

import re

from django.urls import reverse

from permits.applications import actions, drafting
from permits.applications.drafts import Draft
from permits.applications.models import Answers, Application
from permits.plans import items
from records import jobs
from records.projects.models import Parcel
from tests.office import LARGE, PAPER_FORM, PARTIES, PASSWORD, SITE, pdf_file, text_in
from tests.permits.test_applying import section

GARAGE = {"disturbed_sqft": "5,000", "max_slope_percent": "3"}
CARRIED = "?activity=construction&disturbed_sqft=900"


def test_carried_answers_go_through_registration_straight_to_the_site(office, smtp):
    me, path = office.browser(), reverse("apply") + CARRIED
    register = me.get(path).url
    assert register.startswith(reverse("account_signup"))
    me.post(register, {"name": "Robin Tester", "email": "robin@example.org", "password1": PASSWORD})
    jobs.catch_up()
    link = re.search(r"/accounts/\S+", smtp.to("robin@example.org")[0].get_body().get_content())[0]
    landed = me.post(link, follow=True).redirect_chain[-1][0]
    application = Application.objects.get()
    assert landed == me.get(path).url == section(application, "site")

    me.send(section(application, "facts"), {"disturbed_sqft": "950"})
    assert me.get(path).url != landed
    assert Draft(application).typed["facts"] == {"disturbed_sqft": "950"}


def test_one_tick_and_a_file_on_one_page_finish_a_small_plan(office):
    application, me = office.draft(), office.browser(office.applicant)
    Draft(application).tray.remove()
    path = section(application, "plan-erosion")
    assert list(me.send(path).context["form"].errors) == ["in_files"]
    page = me.send(path, {"in_files": "on", "files-erosion_plan": pdf_file()})
    assert page.url == reverse("check_answers", args=[application.pk])
    said = Draft(application).plans["erosion"].contents().items
    assert {one["where"] for one in said.values()} == {items.IN_FILES}
    assert items.items_as_typed(said) == {"in_files": "on"}


def test_the_villages_form_answers_for_the_maintenance_agreement(office):
    plan = Draft(office.draft(**LARGE, part_agreement="")).plans["stormwater"]
    assert plan.items.done
    assert plan.contents().items["self_help"]["where"] == items.VILLAGES_FORM


def test_the_page_is_the_checklist_and_one_file_can_hold_the_other_items(black_earth):
    application, me = black_earth.draft(**GARAGE), black_earth.browser(black_earth.applicant)
    Draft(application).tray.remove()
    path = section(application, "plan-erosion")
    typed = {field.name: "Silt fence" for field in me.get(path).context["form"].questions()}
    me.send(path, typed | {"files-timetable": pdf_file("all.pdf")})
    holder = Draft(application).tray.uploads().get()
    inside = dict.fromkeys(["inside-cost_estimate", "inside-financial_responsibility"], holder.pk)
    me.send(path, typed | inside | {"tray": f"remove-{holder.pk}"})
    assert not Draft(application).tray.uploads().exists()

    me.send(path, typed | {"files-timetable": pdf_file("all.pdf")})
    inside = dict.fromkeys(inside, Draft(application).tray.uploads().get().pk)
    for _ in range(2):
        assert me.send(path, typed | inside).url == reverse("check_answers", args=[application.pk])
    actions.submit(application, by=black_earth.applicant, signature=PARTIES["applicant_name"])
    filed = {one.kind: one for one in application.documents.all()}
    assert application.documents.count() == 4
    assert filed["cost_estimate"].name == "Cost estimate, inside all.pdf"
    assert filed["cost_estimate"].file.read() == filed["timetable"].file.read()
    assert "Silt fence" in text_in(filed["erosion_plan"].file.read())


def test_the_figures_put_deciding_boxes_first_and_a_miss_names_its_box(office):
    application, me = office.draft(**LARGE), office.browser(office.applicant)
    figures, standards = (section(application, f"{page}-stormwater") for page in ("figures", "standards"))
    typed = Draft(application).typed["figures-stormwater"]
    Answers.objects.filter(section="figures-stormwater").delete()
    assert "Passes" not in me.read(standards)
    form = Draft(application).plans["stormwater"].figures.form
    assert set(form.rows.values()) == {1}
    entries = {entry["field"].name: entry for topic in form.topics() for entry in topic["entries"]}
    for box, hides, figure in ("no_infiltration", "ticked", "pretreated"), ("off_site", "unticked", "off_site_sized"):
        assert entries[box]["hides"] == hides
        assert figure in [entry["field"].name for entry in entries[box]["follow"]]
    peaks = section(application, "figures-stormwater--peak-flows")
    assert me.send(peaks, {"more_rows": "peaks", "peaks-1-point": ""}).context["form"].rows["peaks"] == 3

    opened = me.get(peaks)  # A form that was opened when the figures were on one page sends them all.
    assert me.send(figures, typed, opened).url == standards
    changes = {"pretreated": "", "infiltration_source": "parking_or_road", "separation_ft": "1"}
    page = me.send(figures, typed | changes | {"practices-0-practice_owner": ""}, opened, follow=True).text
    for words in (
        "before it is infiltrated” is not ticked",
        f"{figures}?figure=pretreated#figure-pretreated",
        "1 foot</span>",
    ):
        assert words in page
    assert Draft(application).plans["stormwater"].contents().figures["practices"][0]["practice_owner"]


def test_a_figure_that_is_needed_after_all_is_not_hidden(office):
    application = office.draft(**LARGE)
    typed = {"no_infiltration": "on", "infiltration_area_sqft": "500"}
    drafting.save_section(application, "figures-stormwater", typed, by=office.applicant)
    topics = Draft(application).plans["stormwater"].figures.form.topics()
    assert [e["hides"] for one in topics for e in one["entries"] if e["field"].name == "no_infiltration"] == [""]


def test_the_clerk_folds_what_is_optional_and_can_tick_a_missing_agreement(office):
    clerk, path = office.browser(office.clerk), reverse("enter_paper")
    page = clerk.send(path, {"common_plan_sqft": "", "common_plan_sqft_unit": "sqft"})
    assert not any(part["in_use"] for part in page.context["form"].layout() if part["group"].folded)
    typed = PAPER_FORM | LARGE | {"day": "3/1/2027", "permits": "stormwater", "missing": "maintenance_agreement"}
    clerk.send(path, typed | {"confirmed": "on"})  # It leaves out the erosion control permit.
    assert Application.objects.get().reviews.get().notice.items == ["Maintenance agreement"]


def test_a_parcel_is_offered_by_address_only_once_the_countys_list_is_in(office):
    me, path = office.browser(office.applicant), section(drafting.start(by=office.applicant), "site")
    page = me.send(path, SITE | {"parcels": ""})
    assert "property tax bill" in page.context["form"].errors["parcels"][0]
    assert "data-parcels" not in page.text
    Parcel.objects.create(key="1", number="1", address="1 Elm Row")
    assert "data-parcels" in me.read(path)
