"""A project's file leads with its next step, and groups its other links."""

from django.urls import reverse

from permits.changes import asking
from tests.enforcement import cases


def file_of(office, person, project):
    return office.browser(person).get(project.get_absolute_url())


def next_step(office, person, project):
    page = office.browser(person).read(project.get_absolute_url())
    return page.partition("<h2>Next step</h2>")[2].partition("<h2>Permits</h2>")[0]


def test_an_open_review_is_the_next_step(office):
    review = office.in_review()
    step = next_step(office, office.zoning, review.project)
    assert "March 15, 2027" in step
    assert f'href="{review.get_absolute_url()}"' in step


def test_after_the_permit_each_person_is_led_to_their_own_task(office):
    permit = office.permit()
    asking.request_extension(permit, by=office.applicant, days=9, text="Rain")
    offices = file_of(office, office.zoning, permit.project).context["next_task"]
    assert "extension" in offices.label
    step = next_step(office, office.zoning, permit.project)
    assert "Zoning administrator" in step
    assert f'href="{offices.page}"' in step
    assert f'href="{offices.page}"' not in next_step(office, office.trustee, permit.project)
    assert file_of(office, office.applicant, permit.project).context["next_task"].is_permittees


def test_an_applicant_is_never_shown_a_task_of_the_office(office):
    permit = office.permit()
    cases.stop(office, cases.violation(office, permit), posted=False)
    assert file_of(office, office.zoning, permit.project).context["next_task"].owners
    assert not file_of(office, office.applicant, permit.project).context["next_task"].owners


def test_links_are_grouped_and_a_group_with_nothing_to_offer_is_left_out(office):
    project = office.in_review().project

    def groups(person):
        shown = {}
        for group in file_of(office, person, project).context["link_groups"]:
            shown[group.heading] = [link.url for link in group.links]
        return shown

    zoning = groups(office.zoning)
    assert list(zoning) == ["The application", "Notes, letters and sharing", "Corrections", "Violations and appeals"]
    assert reverse("correct_details", args=[project.pk]) in zoning["Corrections"]
    assert list(groups(office.applicant)) == ["The application", "Sharing"]
    assert list(groups(office.trustee)) == ["The application"]
