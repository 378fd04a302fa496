import io
import json
import re

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from permits.applications import drafting
from permits.applications.drafts import Draft
from permits.review.models import Review
from records import jobs
from tests.office import PARTIES, PASSWORD, SITE

pytestmark = pytest.mark.journey
PHONE = {"width": 390, "height": 844}
# Where a spot on the ground is on the screen, by the lot's outline as it is drawn.
ON_SCREEN = """([x, y, lotWidth]) => {
    const lot = document.querySelector(".canvas .ground").getBoundingClientRect();
    return {x: lot.left + x * lot.width / lotWidth, y: lot.top + y * lot.width / lotWidth};
}"""


class Finger:
    """Real touches on the sketch page."""

    def __init__(self, page):
        self.page, self.screen = page, page.context.new_cdp_session(page)

    def add(self, name):
        self.page.get_by_role("group", name="Add to the sketch").get_by_role("button", name=name).first.tap()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).tap()

    def type(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        self.page.keyboard.press("Enter")

    def at(self, x, y):
        return self.page.evaluate(ON_SCREEN, [x, y, 80])

    def on(self, selector, place=0):
        box = self.page.locator(selector).nth(place).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def drag(self, start, end):
        for kind, points in ("touchStart", [start]), ("touchMove", [end]), ("touchEnd", []):
            self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def reads(self, name, text):
        expect(self.page.locator(f"#sketch-{name}")).to_have_text(text)


def test_from_the_home_page_and_no_account_to_a_submitted_garage_in_twelve_pages(live_office, smtp, visit):
    me = visit(size=PHONE, has_touch=True)
    pages = []
    me.page.on("domcontentloaded", lambda page: pages.append(page.url))
    me.go("/")
    me.click("Apply and draw your plan")
    me.fill({"Your full name": "Robin Tester", "E-mail address": "robin@example.org", "Choose a password": PASSWORD})
    me.click("Create the account")
    jobs.catch_up()
    me.go(re.search(r"/accounts/\S+", smtp.to("robin@example.org")[0].get_body().get_content())[0])
    me.click("Confirm")
    me.type_in(SITE)
    me.click("Save and continue")
    me.type_in({"applicant_address": PARTIES["applicant_address"], "applicant_is": "owner"})
    me.click("Save and continue")

    me.page.set_viewport_size(PHONE)
    finger = Finger(me.page)
    me.fill({"Lot width": "80", "Lot depth": "120"})
    finger.press("Draw on a blank lot")
    finger.add("New building")  # 24 feet square, in the middle of the lot.
    finger.drag(finger.at(40, 60), finger.at(40, 40))
    finger.drag(finger.at(52, 52), finger.at(54, 58))
    finger.reads("measure", "780 sq ft, 26 ft from the lot line")
    finger.press("Undo")
    finger.reads("building", "576 sq ft")
    finger.drag(finger.on(".handle.turn"), finger.at(70, 40))
    expect(me.page.get_by_label("Turn (°)")).to_have_value("90")
    finger.add("Disturbed area")
    finger.reads("disturbed", "1,296 sq ft")
    finger.drag(finger.at(58, 58), finger.at(58, 68))
    finger.reads("disturbed", "1,476 sq ft")
    finger.add("Slope arrow")
    finger.type("Slope (%)", "3")
    finger.add("Silt fence")
    finger.type("Length (ft)", "50")
    finger.add("Tracking pad")
    finger.type("Depth (ft)", "20")
    me.page.get_by_text("Type its position").tap()
    finger.type("From top (ft)", "2")
    finger.add("Inlet protection")
    finger.add("Stockpile")
    finger.add("Stockpile")
    finger.press("Delete")
    finger.reads("disturbed", "1,798 sq ft")
    for button in me.page.locator(".sketch button:visible").evaluate_all(
        "all => all.map(b => [b.offsetWidth, b.offsetHeight])"
    ):
        assert min(button) >= 44
    me.check()
    me.click("Save and continue")

    me.sees("It disturbs 1,798 sq ft")  # By the server's own measure.
    expect(me.page.get_by_label("How much ground will you disturb").first).to_have_value("1798")
    me.type_in({"activity": "addition", "work_starts": "5/3/2027", "work_ends": "8/31/2027"})
    me.click("Save and continue")
    me.answer_no()
    me.click("Save and continue")
    me.sees("Your sketch covers 10 items", "Which named stream or lake", "Owner's sketch.pdf")
    answers = {"ask_order": "usual", "ask_bare": "month", "ask_cover": "seed", "ask_pile": "tarp", "ask_mud": "pad"}
    answers |= {"ask_waste": "hauled", "ask_dust": "water", "ask_pumping": "never"}
    for name in me.page.locator("[value=none]").evaluate_all("all => all.map(radio => radio.name)"):
        answers[name] = "none"
    me.type_in(answers | {"is_soils": "answered", "at_soils": "Black dirt over clay", "is_groundwater": "unknown"})
    me.click("Save and continue")
    me.sees("9,600 sq ft", "1,798 sq ft", "576 sq ft")
    me.tick("I allow the entry", "I agree to be told")
    me.click("Submit the application")
    me.sees("Your number is 2027-0001")

    assert len(pages) == 12, pages
    review = Review.objects.get()
    assert [file.name for file in review.plan_files] == ["Owner's sketch.pdf"]
    drawn = {shape["kind"] for shape in review.plan.sketch["drawing"]["shapes"]}
    assert drawn == {"building", "disturbed", "slope", "fence", "pad", "inlet", "pile"}
    assert review.plan.items["soils"]["where"] == "Black dirt over clay"


def test_a_photo_is_scaled_and_drawn_on_by_keyboard_and_is_there_again_later(live_office, visit):
    draft = drafting.start(by=live_office.applicant, drawing=True)
    photo, file = Image.new("RGB", (800, 600), "ivory"), io.BytesIO()
    ImageDraw.Draw(photo).rectangle([80, 100, 720, 500], outline="black", width=3)
    photo.save(file, "JPEG")
    me = visit("applicant", size=PHONE, has_touch=True)
    me.go(f"/drafts/{draft.pk}/sketch/")
    finger, survey = Finger(me.page), me.page.get_by_label("A photo of your survey")
    survey.set_input_files({"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"Not a photo"})
    me.sees("“notes.jpg”")
    survey.set_input_files({"name": "survey.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()})
    me.page.get_by_text("Type where A and B are").click()
    finger.type("A, % across", "10")
    corner = me.page.locator(".canvas image").bounding_box()
    start = finger.on(".sight circle", 1)
    finger.drag(start, start | {"x": corner["x"] + 0.9 * corner["width"]})
    me.check()
    finger.type("From A to B (ft)", "160")
    for name in "Lot line", "Disturbed area":
        me.page.get_by_role("button", name=name).press("Enter")
    finger.type("Width (ft)", "-4")
    me.sees("Width (ft): enter a number from 1 to 5000")
    finger.type("Width (ft)", "10")
    me.page.get_by_role("application").press("Shift+ArrowRight")
    me.page.get_by_text("which way is north").click()
    finger.type("North, in degrees clockwise from the top", "30")
    me.sees("Saved at")
    me.reopen(f"/drafts/{draft.pk}/sketch/")
    Finger(me.page).reads("disturbed", "360 sq ft")
    drawing = Draft(draft).board.sketch.drawing
    assert drawing.ruler.photo_width == pytest.approx(200, abs=1)
    assert (drawing.north, drawing.shapes[1].points[0]) == (30, (105, 57))
    assert json.loads(me.page.locator("[name=drawing]").input_value())["photo"] == drawing.photo
    me.click("Save and continue")
    me.sees("It disturbs 360 sq ft")

    # Back, to a page that once showed an error, must not bring back the drawing of that moment.
    me.page.go_back()
    finger = Finger(me.page)
    finger.add("Slope arrow")
    me.click("Save and continue")
    me.sees("say how steep")
    me.page.get_by_label("What to change").select_option(index=3)
    finger.type("Slope (%)", "4")
    me.click("Save and come back later")
    me.page.go_back()
    expect(me.page.locator(".canvas")).to_contain_text("4%")

    me.page.get_by_label("What to change").select_option(index=2)
    me.page.get_by_text("Type its position").tap()
    finger.type("From left (ft)", "0")
    me.click("Save and continue")
    expect(me.page.get_by_text("is outside your lot")).to_be_in_viewport()
