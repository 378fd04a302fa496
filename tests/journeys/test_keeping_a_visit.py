"""A phone gives up a finished inspection only when the server says that it has that very visit."""

import pytest
from playwright.sync_api import expect

from inspections.visits.models import Visit
from records.village.models import Village
from tests.journeys.conftest import PHONE

pytestmark = pytest.mark.journey
NOT_AN_ACKNOWLEDGMENT = [
    {"status": 302, "headers": {"Location": "/desk/"}},
    {"content_type": "text/html", "body": "<h1>Welcome to the hotel's network</h1>"},
    {"json": {"filed": "0" * 32}},
]
NOTE_ASKING = "navigator.storage.persist = async () => (window.askedToPersist = true)"


def test_a_visit_is_kept_through_every_answer_but_its_acknowledgment(live_office, visit):
    permit = live_office.permit()
    inspector = visit("inspector", size=PHONE, service_workers="block")
    page, form = inspector.page, f"/inspections/permits/{permit.pk}/"
    page.add_init_script(NOTE_ASKING)
    inspector.go(form)
    assert page.evaluate("window.askedToPersist")
    inspector.tick("Under way")
    inspector.type_in({"at": "3/1/2027", "at_time": "8:30 am", "remarks": "All is well."})

    Village.objects.update(requires_second_step=True)
    page.get_by_role("button", name="Finish and issue").click()
    inspector.sees("Set one up to go on. The report is kept on this device")

    for answer in NOT_AN_ACKNOWLEDGMENT:
        page.route(f"**{form}", lambda route, _, answer=answer: route.fulfill(**answer), times=1)
        page.locator("[data-status]").evaluate("status => status.textContent = ''")
        page.evaluate("dispatchEvent(new Event('online'))")
        inspector.sees("The server did not say that it has the report")
    assert Visit.objects.count() == 0

    Village.objects.update(requires_second_step=False)
    inspector.reopen("/inspections/")
    expect(inspector.page.locator("header")).to_contain_text("has been sent")
    assert Visit.objects.get().remarks == "All is well."
