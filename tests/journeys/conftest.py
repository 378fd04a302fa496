import os
import shutil
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.handlers.wsgi import WSGIHandler
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect, sync_playwright

from accounts.models import User
from tests.journeys.phone_signal import Signal
from tests.office import PASSWORD, pdf_file, text_in

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
AXE = Axe().axe_script
VIOLATIONS = """async () => (await axe.run({resultTypes: ["violations"]})).violations.flatMap(
    rule => rule.nodes.map(node => `${rule.help}: ${node.html}`))"""
# Axe is slow, so it sees each shape of page once: its route, and the kinds of element that it has.
SHAPE = """() => innerWidth + location.pathname.replace(/[0-9]+/g, "") + [...new Set(
    [...document.querySelectorAll("main *")].map(one => [one.tagName, one.classList, one.type].join()))].sort()"""
# In the page, because a call for each of a form's fifty fields is slow.
TYPE_IN = """answers => {
    for (const field of document.querySelectorAll("main [name]:not([type=hidden])")) {
        const answer = answers[field.name];
        // One that is not visible is folded, or an earlier answer has made it needless.
        if (answer === undefined || !field.checkVisibility()) continue;
        if (field.disabled) throw new Error(`${field.name} cannot be changed`);
        if (field.type === "radio") {
            if (field.value === answer) field.click();
        } else if (field.type === "checkbox") {
            if (field.checked !== (answer !== "no")) field.click();
        } else {
            field.value = answer;
            if (field.value !== answer) throw new Error(`${field.name} does not take ${answer}`);
            for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, {bubbles: true}));
        }
    }
}"""
CHOOSE_EACH = """radios => radios.forEach(radio => {
    if (radio.checked) return;
    if (!radio.checkVisibility()) throw new Error(`${radio.name} cannot be seen`);
    radio.click();
    if (!radio.checked) throw new Error(`${radio.name} cannot be chosen`);
})"""
IS_AUDIT = "SILTLINE_AUDIT" in os.environ
PASSED = set()
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]  # Imitating one costs more than drawing without.

PATIENCE = 20_000  # In milliseconds. On busy cores a drawing is slow, because it gives way to all other work.
expect.set_options(timeout=PATIENCE)


@contextmanager
def launched():
    # Playwright keeps an event loop running in this thread, which Django takes for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=program, args=QUIET + NO_GPU)


@pytest.fixture(scope="package")
def chromium():
    """One for all the journeys. A test outside this package uses `launched`, so that it ends with that test."""
    with launched() as browser:
        yield browser


def chosen(name, content=None):
    content = pdf_file(pages=2).read() if content is None else content
    return {"name": name, "mimeType": "application/pdf", "buffer": content}


class Visit:
    """One person's browser. Each page that it lands on must fit a phone, and under `scripts/audit` pass axe too.

    Set SILTLINE_SCREENSHOTS to a folder to keep a picture of each at both widths.
    """

    def __init__(self, context, name, size):
        self.context, self.name, self.size, self.checked, self.errors = context, name, size, 0, []
        self.open_tab()

    def open_tab(self):
        self.page = self.context.new_page()
        self.page.on("dialog", lambda leaving: leaving.accept())
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", lambda said: "Content Security Policy" in said.text and self.errors.append(said.text))

    def reopen(self, path):
        self.page.close()
        self.open_tab()
        self.go(path)

    def check(self):
        self.page.wait_for_load_state()
        self.checked += 1
        for size in [PHONE] + [DESKTOP] * (self.size == DESKTOP):
            self.page.set_viewport_size(size)
            assert self.page.evaluate("document.documentElement.scrollWidth") <= size["width"], self.page.url
            if folder := os.environ.get("SILTLINE_SCREENSHOTS"):
                self.page.screenshot(
                    path=Path(folder, f"{self.name}-{self.checked:02}-{size['width']}.png"), full_page=True
                )
        if IS_AUDIT and (shape := self.page.evaluate(SHAPE)) not in PASSED:
            self.page.evaluate(AXE)
            assert self.page.evaluate(VIOLATIONS) == [], self.page.url
            PASSED.add(shape)
        assert self.errors == []

    def go(self, path):
        self.page.goto(path)
        self.check()

    def click(self, name, **options):
        main = self.page.locator("body")
        target = main.get_by_role("link", name=name, **options).or_(main.get_by_role("button", name=name, **options))
        with self.page.expect_navigation():
            target.first.click()
        self.check()

    def open_menu(self):
        """On a phone, the header's links are behind it."""
        self.page.locator("header summary").click()

    def fill(self, answers, within=None):
        for label, text in answers.items():
            (self.page.get_by_role("group", name=within, exact=True) if within else self.page).get_by_label(
                label
            ).first.fill(text)

    def tick(self, *labels):
        for label in labels:
            self.page.get_by_label(label).first.check()

    def answer_no(self):
        self.page.get_by_label("No", exact=True).evaluate_all(CHOOSE_EACH)

    def attach(self, kind, *files):
        self.page.locator(f"#files-{kind}").set_input_files(files or chosen(f"{kind}.pdf"))

    def type_in(self, answers):
        """By the fields' names, for forms that are made from a pack's facts. Those not on the page are passed over."""
        self.page.evaluate(TYPE_IN, answers)

    def sees(self, *texts):
        for text in texts:
            expect(self.page.locator("main")).to_contain_text(text)

    def sign_in(self, who, password=PASSWORD):
        self.fill({"E-mail address": f"{who}@example.org", "Password": password})
        with self.page.expect_navigation():
            self.page.locator("main").get_by_role("button", name="Sign in").click()
        self.check()

    def pdf(self, link):
        response = self.page.request.get(self.page.get_by_role("link", name=link).first.get_attribute("href"))
        assert response.headers["content-type"] == "application/pdf"
        return text_in(response.body())


@pytest.fixture
def visit(chromium, live_server, committing, request):
    contexts = []
    # The site's own static files may be kept for a minute. A phone with no signal must manage without that.
    is_cached = "signal" not in request.fixturenames
    live_server.thread.httpd.set_app(WSGIHandler() if is_cached else StaticFilesHandler(WSGIHandler()))

    def open_browser(who=None, size=DESKTOP, **options):
        contexts.append(chromium.new_context(**{"base_url": live_server.url, "viewport": size} | options))
        contexts[-1].set_default_timeout(PATIENCE)
        person = Visit(contexts[-1], f"{request.node.name[5:30]}-{len(contexts)}-{who or 'visitor'}", size)
        if who:
            # As the sign-in page leaves them. The journeys that are about signing in go through it.
            signed_in = Client()
            signed_in.force_login(User.objects.get(email=f"{who}@example.org"))
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": signed_in.session.session_key}
            contexts[-1].add_cookies([cookie | {"url": options.get("base_url", live_server.url)}])
            person.go(reverse(settings.LOGIN_REDIRECT_URL))
        return person

    yield open_browser
    for context in contexts:
        context.close()


@pytest.fixture
def signal(live_server):
    with closing(Signal(live_server.url)) as relay:
        yield relay
