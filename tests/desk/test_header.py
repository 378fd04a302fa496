"""The header is short on a phone, and its menu works without JavaScript."""

import pytest
from playwright.sync_api import expect

from tests.journeys.conftest import DESKTOP, PHONE, launched
from tests.services import ROOT


@pytest.fixture(scope="module")
def chromium():
    with launched() as browser:
        yield browser


def test_the_links_fold_away_on_a_phone_and_stay_in_view_on_a_desktop(office, chromium, settings):
    settings.DEMO = True  # Its banner makes the header taller.
    style = (ROOT / "static" / "site.css").read_text()
    html = office.browser(office.clerk).read("/desk/").replace("</head>", f"<style>{style}</style></head>")
    page = chromium.new_page(viewport=PHONE, java_script_enabled=False)
    page.set_content(html)
    menu = page.locator("header summary")
    folded = [page.locator(f"header {part}") for part in ("nav", "[role=search]", "[data-sign-out]")]

    assert page.locator("header").bounding_box()["height"] <= 110
    for part in folded:
        expect(part).to_be_hidden()

    menu.press("Enter")
    for part in folded:
        expect(part).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    menu.press("Enter")
    page.set_viewport_size(DESKTOP)
    expect(menu).to_be_hidden()
    for part in folded:
        expect(part).to_be_visible()
