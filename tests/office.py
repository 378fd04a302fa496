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
from pypdf import PdfReader, PdfWriter

from accounts.models import Grant, User
from accounts.signing_in import vouch_for
from ordinances.roles import Role
from ordinances.wisconsin import TIME_ZONE, start_of
from permits.applications import actions, drafting
from permits.applications.drafts import Draft
from permits.review import clock
from permits.review.models import Review
from records.act import moment_on
from records.money.actions import record_payment
from records.money.ledger import Payment
from records.money.models import Bill, Method
from records.papers.rendering import pdf_of
from records.projects.details import Contact, Details
from records.projects.models import Capacity
from records.village.actions import set_fee, set_up
from records.village.models import Village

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
FACTS = {"site_sqft": "20,000", "disturbed_sqft": "900", "work_starts": "5/3/2027", "work_ends": "8/31/2027"}
PLAN = dict.fromkeys(["part_narrative", "part_map", "part_practices", "part_large_site"], "Sheet C-1")
PAPER_APPLICANT = Contact((Capacity.APPLICANT, Capacity.OWNER), "Paper Applicant", "", "9 Elm Row\nTestville, WI 53000")
PAPER_DETAILS = Details(
    "Garden shed",
    "9 Elm Row",
    ("615-0099-000",),
    (PAPER_APPLICANT,),
    {"site_sqft": "9000", "disturbed_sqft": "200", "work_starts": "2027-05-03", "work_ends": "2027-06-01"},
)
PAPER_FORM = SITE | PARTIES | FACTS | {"applicant_email": "", "has_plan": "yes"}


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

    def draft(self, by=None, **typed):
        by = by or self.applicant
        application = drafting.start(by=by)
        for key, answers in {"site": SITE, "parties": PARTIES, "facts": FACTS, "plan-erosion": PLAN}.items():
            own = {name: text for name, text in typed.items() if name in Draft(application).form(key).fields}
            drafting.save_section(application, key, answers | own, by=by)
        Draft(application).tray.add(pdf_file(), kind="erosion_plan", by=by)
        return application

    def submitted(self, **typed):
        application = self.draft(**typed)
        actions.submit(application, by=self.applicant)
        return application.reviews.get()

    def pay(self, review, amount=FEE, paid=None, **options):
        at = moment_on(day(paid)) if paid else None
        return record_payment(bill_of(review), Payment(Decimal(amount), Method.CHECK), by=self.clerk, at=at, **options)

    def in_review(self, **typed):
        review = self.submitted(**typed)
        self.pay(review)
        return fresh(review)

    def on_paper(self, received=None, details=None, **options):
        options = {"payment": Payment(FEE, Method.CASH), "at": on(received) if received else None} | options
        return actions.receive_on_paper(replace(PAPER_DETAILS, **details or {}), by=self.clerk, **options).reviews.get()
