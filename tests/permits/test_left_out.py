"""A paper application that leaves out a permit, or repeats another at the same address, is asked about."""

from django.urls import reverse

from permits.applications.models import Application
from tests.asking import asked, tick
from tests.office import LARGE, PAPER_FORM, text_of

FORM = PAPER_FORM | {"day": "3/1/2027"}


def test_a_permit_left_out_is_asked_about_and_then_is_on_the_receipt_and_the_desk(office):
    clerk, typed = office.browser(office.clerk), FORM | LARGE | {"disturbed_sqft": "200,000"}
    answer = clerk.send(reverse("enter_paper"), typed)
    [question] = asked(answer)
    assert "also needs the stormwater" in question
    clerk.send(reverse("enter_paper"), typed | tick(answer), answer)
    application = Application.objects.get()
    project = application.project
    assert "This site also needs the stormwater" in text_of(application.receipt)
    assert project.tasks.filter(label__startswith="The site also needs the stormwater").count() == 1

    clerk.send(reverse("enter_paper_again", args=[project.pk]), typed | {"permits": "stormwater"})
    assert "also needs" not in text_of(Application.objects.latest("id").receipt)
    assert not project.tasks.filter(label__startswith="The site also needs").exists()


def test_a_second_application_at_the_same_address_asks_though_its_parcel_differs(office):
    review, clerk = office.on_paper(), office.browser(office.clerk)
    typed = FORM | {"address": "9 ELM ROW, Testville", "parcels": "615-0098-000"}
    [question] = asked(clerk.send(reverse("enter_paper"), typed))
    assert f"This land already has {review.number}" in question
    assert clerk.send(reverse("enter_paper"), typed | {"address": "19 Elm Row"}).status_code == 302
    moved = reverse("correct_details", args=[Application.objects.latest("id").project_id])
    assert asked(clerk.send(moved, typed | {"reason": "A slip"})) == [question]
