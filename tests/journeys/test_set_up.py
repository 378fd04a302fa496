import re

import pytest

from records.village import set_up
from tests.office import PASSWORD
from tests.services import MailServer

pytestmark = pytest.mark.journey


def test_setting_up_an_empty_village(visit, clock):
    admin = visit()
    admin.go("/")
    admin.sees("not set up yet")
    admin.go(set_up.link())
    admin.fill(
        {"Your full name": "First Admin", "Your e-mail address": "first@example.org", "Choose a password": PASSWORD}
    )
    admin.tick("Hales Corners", "Clerk")
    admin.click("Continue")
    admin.fill(
        {
            "Address of the office": "1 Hall Road\nTestville, WI",
            "Phone": "555-0100",
            "Web address of this site": "permits.example.org",
        }
    )
    admin.click("Save")
    admin.tick("Thanksgiving", "Christmas Day")
    admin.click("Save")
    for permit in "Erosion control permit", "Stormwater permit":
        admin.tick(permit)
        admin.fill({"Application fee": "$125"})
        admin.click("Set the fee")
    admin.click("Save")
    admin.sees("Choose one.")
    admin.tick("After five business days")
    admin.click("Save")
    admin.sees("No e-mail goes out", "Nobody has the role of zoning administrator")

    admin.click("Staff")
    admin.click("Invite someone")
    admin.fill({"Full name": "New Zoning", "E-mail address": "zoning@example.org"})
    admin.tick("Zoning administrator")
    admin.click("Invite this person")
    zoning = visit()
    zoning.go(re.search(r"http\S+/link/welcome/\S+/", admin.page.locator("main").inner_text())[0])
    zoning.fill({"Choose a password": PASSWORD})
    zoning.click("Save and sign in")
    zoning.sees("Nothing is waiting on you")
    admin.click("Name a designee")
    admin.page.get_by_role("group", name="Who needs a designee?").get_by_label("New Zoning").check()
    admin.page.get_by_role("group", name="Who may act").get_by_label("First Admin").check()
    admin.fill({"Who made the designation?": "The board"})
    admin.click("Record the designation")
    admin.sees("First Admin for New Zoning")

    server = MailServer()
    server.start()
    try:
        admin.go("/settings/mail/")
        admin.fill(
            {"Mail server": "127.0.0.1", "Port": str(server.port), "E-mail address to send from": "permits@example.org"}
        )
        admin.tick("None, for a mail server")
        admin.click("Save")
        admin.click("Send me a test message")
    finally:
        server.stop()
    assert len(server.to("first@example.org")) == 1
    admin.go("/settings/calendar/")
    admin.sees("Saturday, December 25, 2027: Christmas Day", "closed that day anyway")
