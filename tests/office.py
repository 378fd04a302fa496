"""An invented village office, with short ways to bring a case to the point that a test is about."""

import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from threading import Barrier

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.utils import timezone
from pypdf import PdfReader, PdfWriter

from accounts.models import Grant, User
from accounts.signing_in import vouch_for
from ordinances.references import site_facts
from ordinances.roles import Role
from ordinances.wisconsin import TIME_ZONE, start_of
from permits.applications import actions, drafting
from permits.applications.drafts import Draft
from permits.plans.actions import make_finding
from permits.plans.models import Finding
from permits.review import clock, through_the_clerk
from permits.review.actions import approve
from permits.review.models import Review
from records.act import moment_on
from records.money.actions import record_payment
from records.money.ledger import Payment
from records.money.models import Bill, Method
from records.papers.rendering import pdf_of
from records.projects.details import Contact, Details
from records.projects.fact_forms import facts_as_typed
from records.projects.models import Capacity
from records.village.actions import set_fee, set_up
from records.village.models import Village
from siltline.demo import figures

PASSWORD = "silt fence upright"
FEE = Decimal("150.00")
STAFF = {
    "zoning": Role.ZONING_ADMINISTRATOR,
    "clerk": Role.CLERK,
    "works": Role.PUBLIC_WORKS_SUPERVISOR,
    "engineer": Role.ENGINEER,
    "inspector": Role.INSPECTOR,
    "trustee": Role.READ_ONLY,
}
SITE = {"description": "Detached garage", "address": "12 Test Street", "parcels": "615-0042-000"}
PARTIES = {
    "applicant_name": "Test Applicant",
    "applicant_address": "12 Test Street\nTestville, WI 53000",
    "applicant_email": "applicant@example.org",
    "applicant_is": "owner",
}
FACTS = {
    "activity": "construction",
    "site_sqft": "20,000",
    "disturbed_sqft": "900",
    "work_starts": "5/3/2027",
    "work_ends": "8/31/2027",
}
# A site that needs both permits in either village.
LARGE = {"site_sqft": "200,000", "disturbed_sqft": "100,000"} | dict.fromkeys(
    ["added_impervious_sqft", "total_impervious_sqft", "connected_impervious_sqft"], "50,000"
)
PAPER_APPLICANT = Contact((Capacity.APPLICANT, Capacity.OWNER), "Paper Applicant", "", "9 Elm Row\nTestville, WI 53000")
PAPER_DETAILS = Details(
    "Garden shed",
    "9 Elm Row",
    ("615-0099-000",),
    (PAPER_APPLICANT,),
    figures.site(200) | {"site_sqft": "9000", "work_starts": "2027-05-03", "work_ends": "2027-06-01"},
)
PAPER_FORM = SITE | PARTIES | FACTS | {"applicant_email": "", "permits": "erosion"}


def when(text):
    return datetime.fromisoformat(text).replace(tzinfo=TIME_ZONE)


def day(text):
    return date.fromisoformat(text)


def on(text):
    return start_of(day(text))


def pdf_file(name="plan.pdf", pages=1, password=None):
    writer, output = PdfWriter(), io.BytesIO()
    for _ in range(pages):
        writer.add_blank_page(1224, 792)
    if password:
        writer.encrypt(password)
    writer.write(output)
    return SimpleUploadedFile(name, output.getvalue())


def text_in(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages).split())


def text_of(paper):
    return text_in(pdf_of(paper))


def fresh(review):
    return Review.objects.get(pk=review.pk)


def dates(review):
    """The running deadlines, as {"decision": "2027-03-15", ...}."""
    return {kind.removeprefix("review."): str(one.due_on) for kind, one in clock.running(fresh(review)).items()}


def codes(review):
    return list(review.project.history.order_by("id").values_list("code", flat=True))


def bill_of(review):
    return Bill.objects.get(application=review.application)


def together(*jobs):
    """Run each in its own thread and connection, released at once. An exception is returned as the result."""
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            return job()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


class Person(Client):
    def send(self, path, data=None, opened=None, **options):
        """Post a form as a browser would, with the hidden fields of the page as it was `opened`."""
        page = (opened or self.get(path)).context["page"]
        return self.post(path, {"token": page.token, "seen": page.seen} | (data or {}), **options)

    def read(self, path):
        response = self.get(path, follow=True)
        assert response.status_code == 200
        return " ".join(response.text.split())


class Office:
    def __init__(self, ordinance="hales-corners"):
        self.admin = set_up(ordinance, name="Test Admin", email="admin@example.org", password=PASSWORD, roles=set())
        for key in [*STAFF, "applicant", "neighbor"]:
            setattr(self, key, self.person(key, STAFF.get(key)))
        Village.objects.update(
            address="1 Hall Road\nTestville, WI 53000",
            phone="(414) 555-0100",
            public_address="https://permits.example.org",
            office_calendar={"closed_yearly": ["thanksgiving", "day_after_thanksgiving"]},
        )
        for permit in self.village.pack().permits:
            set_fee(permit, FEE, date(2025, 1, 1), by=self.admin)

    @property
    def village(self):
        return Village.objects.get()

    def person(self, key, role=None):
        user = User(name=f"Test {key.title()}", email=f"{key}@example.org")
        user.set_password(PASSWORD)
        user.save()
        vouch_for(user)
        if role:
            Grant.objects.create(user=user, role=role)
        return user

    def browser(self, user=None, **options):
        client = Person(**options)
        if user:
            client.force_login(user)
        return client

    def draft(self, by=None, explained=None, **typed):
        """What is not `typed` is filled in with figures that meet every standard."""
        by, pack = by or self.applicant, self.village.pack()
        application = drafting.start(by=by)
        answers = facts_as_typed(pack.known(figures.site(900), figures.PLAN))
        answers |= {key: "no" for key in site_facts(pack) if pack.facts[key].kind == "yes_no"}
        answers |= {f"part_{part.key}": "Sheet C-1" for rules in pack.permits.values() for part in rules.plan}
        answers |= SITE | PARTIES | FACTS | typed
        filled = set() if any(name.startswith("permit_") for name in typed) else {"permits"}
        while left := {key: one for key, one in Draft(application).sections.items() if key not in filled}:
            for key, section in left.items():
                fields = section.form.fields
                own = {name: text for name, text in answers.items() if name.removesuffix("_unit") in fields}
                own = (explained or {}) if key.startswith("standards") else answers if key == "questions" else own
                drafting.save_section(application, key, own, by=by)
            filled.update(left)
        tray = Draft(application).tray
        for key in (key for key, kind in tray.kinds.items() if kind.required):
            tray.add(pdf_file(), kind=key, by=by)
        return application

    def submitted(self, **typed):
        """The first of its reviews."""
        application = self.draft(**typed)
        actions.submit(application, by=self.applicant, signature=PARTIES["applicant_name"])
        return application.reviews.earliest("id")

    def large(self, **typed):
        """The erosion and stormwater reviews of one paid application."""
        review = self.submitted(**LARGE | typed)
        self.pay(review, bill_of(review).balance)
        return list(review.application.reviews.order_by("id"))

    def forwarded(self, **typed):
        reviews = self.large(**typed)
        through_the_clerk.verify(reviews[0], 30, by=self.clerk)
        return list(map(fresh, reviews))

    def approve(self, review):
        """By whoever reviews it, finding every open standard met."""
        by = User.objects.holding(review.rules.steps.review).get()
        for line in fresh(review).lines:
            if not (line.is_resolved or line.awaits_judgment):
                make_finding(review, line.key, Finding.Kind.MET, by=by, reasons="Checked")
        approve(review, by=by, judged=True, inspections=2 if review.rules.cites.inspections else None)

    def record(self, review):
        through_the_clerk.record_recording(review, by=self.clerk, number="5550001", day=timezone.localdate())

    def pay(self, review, amount=FEE, paid=None, **options):
        at = moment_on(day(paid)) if paid else None
        return record_payment(bill_of(review), Payment(Decimal(amount), Method.CHECK), by=self.clerk, at=at, **options)

    def in_review(self, **typed):
        review = self.submitted(**typed)
        self.pay(review)
        return fresh(review)

    def on_paper(self, received=None, details=None, **options):
        options = {"payment": Payment(FEE, Method.CASH), "at": on(received) if received else None} | options
        details = replace(PAPER_DETAILS, **details or {})
        return actions.receive_on_paper(details, ["erosion"], by=self.clerk, **options).reviews.get()
