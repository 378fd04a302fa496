"""Makes the manual's pictures from the demo, its state diagrams from the code, and its table of corrections."""

import io
import shutil
import tempfile

from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.timing import throwaway_site
from tests.services import ROOT

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
# Each picture: who looks, from where, by which links, and on what.
PICTURES = {
    "desk": ("zoning", "/desk/", [], DESKTOP),
    "review": ("zoning", "/desk/", ["Review and decide"], DESKTOP),
    "plan-room": (
        "zoning",
        "/search/?q=700+Example",
        ["700 Example Street", "Review the plan", "Compare versions", "Sheet C-3"],
        DESKTOP,
    ),
    "questions": (None, "/", ["Find out which permits you need"], DESKTOP),
    "applications": ("applicant", "/mine/", [], DESKTOP),
    "print-queue": ("clerk", "/print-queue/", [], DESKTOP),
    "inspection": ("inspector", "/inspections/", ["Inspect "], PHONE),
    "settings": ("admin", "/settings/", [], DESKTOP),
}


def keep(name, picture):
    picture.convert("RGB").quantize(128).save(ROOT / "docs" / "pictures" / f"{name}.png", optimize=True)


def snap(name, page):
    page.wait_for_load_state("networkidle")
    page.evaluate("scrollTo(0, 0)")
    with Image.open(io.BytesIO(page.screenshot())) as picture:
        keep(name, picture)


def take_pictures(site, browser):
    from tests.journeys.conftest import Visit
    from tests.manual import first_application

    def opened_by(who, size=DESKTOP):
        person = Visit(browser.new_context(base_url=site, viewport=size), who, size)
        if who:
            person.go("/accounts/login/")
            person.sign_in(who, "demo password")
        return person

    for name, (who, path, links, size) in PICTURES.items():
        page = opened_by(who, size).page
        page.goto(path)
        for link in links:
            page.locator("main").get_by_role("link", name=link).first.click()
        snap(name, page)
    first_application.take_pictures(opened_by("clerk"), opened_by("zoning"), snap, keep)


if __name__ == "__main__":
    with throwaway_site(), tempfile.TemporaryDirectory() as folder:
        from tests.manual import corrections, states
        from tests.siltline.test_commands import serving

        (ROOT / "docs" / "states.md").write_text(states.page())
        (ROOT / "docs" / "corrections.md").write_text(corrections.page())
        with serving(folder, "--demo") as (_, site), sync_playwright() as playwright:
            program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
            take_pictures(site, playwright.chromium.launch(executable_path=program))
