"""A plan's figures, one topic to a page."""

import re

import pytest
from django.urls import reverse

from permits.applications.drafts import Draft
from permits.applications.models import Answers
from permits.plans import versions
from tests.office import LARGE, fresh


def page_of(application, topic=""):
    key = "figures-stormwater"
    if topic:
        key += f"--{topic}"
    return reverse("section", args=[application.pk, key])


def figures_of(application):
    return Draft(application).plans["stormwater"].contents().figures


def names_on(page):
    """The fields that a browser would send from this page."""
    names = set(re.findall(r'<(?:input|select|textarea)[^>]* name="([^"]+)"', page.text))
    return names - {"csrfmiddlewaretoken", "token", "seen"}


def walk(browser, path, typed):
    """Fill in page after page. Return the fields that each page had, and the address that came after the last."""
    pages = []
    path = browser.get(path).url
    while "--" in path:
        opened = browser.get(path)
        pages.append(names_on(opened))
        path = browser.send(path, {name: typed[name] for name in pages[-1] & set(typed)}, opened).url
    return pages, path


@pytest.mark.parametrize("village", ["office", "black_earth"])
def test_figures_saved_on_one_page_open_on_short_pages_and_none_is_lost(request, village):
    office = request.getfixturevalue(village)
    application, me = office.draft(**LARGE), office.browser(office.applicant)
    before, whole = figures_of(application), Draft(application).plans["stormwater"].figures.form
    pages, end = walk(me, page_of(application), whole.as_typed())
    assert end == reverse("section", args=[application.pk, "standards-stormwater"])
    assert max(len([name for name in names if "-" not in name]) for names in pages) <= 12
    shown = [name for names in pages for name in names]
    assert len(shown) == len(set(shown))
    assert set(whole.fields) - set(whole.rows) <= set(shown)
    assert figures_of(application) == before
    assert 'value="83"' in me.read(page_of(application, "sediment"))


def test_a_page_changes_and_judges_only_its_own_figures(office):
    application, me = office.draft(**LARGE, legal_description=""), office.browser(office.applicant)
    before, sediment = figures_of(application), page_of(application, "sediment")
    page = me.send(sediment, {"tss_reduction_percent": "much"})
    assert list(page.context["form"].errors) == ["tss_reduction_percent"]
    assert me.send(sediment, {"tss_reduction_percent": "90"}).url == page_of(application, "peak-flows")
    assert figures_of(application) == before | {"tss_reduction_percent": "90"}
    last = page_of(application, "fueling-and-roads")
    assert me.send(last).url == page_of(application, "the-property")


def test_a_page_of_needless_figures_is_passed_over(office):
    application, me = office.draft(**LARGE), office.browser(office.applicant)
    Answers.objects.filter(section="figures-stormwater").delete()
    infiltration = page_of(application, "infiltration")
    assert me.send(infiltration).url == page_of(application, "limits-on-infiltration")
    assert me.send(infiltration, {"no_infiltration": "on"}).url == page_of(application, "waters-and-wetlands")


def test_a_box_on_a_page_that_nobody_has_opened_is_not_taken_for_no(office):
    application, me = office.draft(**LARGE), office.browser(office.applicant)
    Answers.objects.filter(section="figures-stormwater").delete()
    sediment = page_of(application, "sediment")
    me.send(sediment, {"tss_reduction_percent": "90"})
    assert figures_of(application)["tss_reduction_percent"] == "90"
    assert "fueling_area" not in figures_of(application)
    assert "Save and skip" not in me.read(sediment)

    me.send(page_of(application, "fueling-and-roads"))
    assert figures_of(application)["fueling_area"] is False
    assert figures_of(application)["tss_reduction_percent"] == "90"


def test_a_link_to_a_figure_finds_its_page_and_a_short_form_stays_whole(office):
    application, me = office.draft(**LARGE), office.browser(office.applicant)
    assert me.get(f"{page_of(application)}?figure=pretreated").url == page_of(application, "limits-on-infiltration")
    assert me.get(page_of(application, "nothing")).status_code == 404
    assert me.get(reverse("section", args=[application.pk, "figures-erosion"])).status_code == 200


def test_rows_that_a_colleague_added_are_not_overwritten_unseen(office):
    application, me = office.draft(**LARGE), office.browser(office.applicant)
    peaks = page_of(application, "peak-flows")
    opened = me.get(peaks)
    me.send(peaks, {"peaks-0-point": "South", "peaks-1-point": "North"})
    page = me.send(peaks, {"peaks-0-point": "South"}, opened)
    assert [text for _, text in page.context["differences"]] == ["North"]


def test_the_office_changes_one_page_and_the_other_figures_stay(office):
    (_, review), zoning = office.large(), office.browser(office.zoning)
    before, revision = review.plan.figures, reverse("revision", args=[review.pk])
    key = versions.revision(review, in_office=True).figures.key
    assert "Peak flows" in zoning.read(revision)
    sediment = reverse("revision_section", args=[review.pk, f"{key}--sediment"])
    assert "Save and skip to the standards check" in zoning.read(sediment)
    assert "standards" in zoning.send(sediment, {"tss_reduction_percent": "90", "finish": ""}).url
    zoning.send(revision)
    assert fresh(review).plan.figures == before | {"tss_reduction_percent": "90"}
