"""An invented village office, with short ways to bring a case to the point that a test is about."""

import html
import io
import re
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
from inspections.visits import actions as visits
from inspections.visits import checklist
from ordinances.references import site_facts
from ordinances.roles import Role
from ordinances.wisconsin import TIME_ZONE, start_of
from permits.agreements import actions as agreements
from permits.agreements.models import Agreement
from permits.applications import actions, drafting
from permits.applications.answers import store
from permits.applications.drafts import Draft
from permits.changes import asking, deciding
from permits.guarantees import taking
from permits.issued.models import Permit
from permits.plans.actions import make_finding
from permits.plans.models import Finding
from permits.review import clock, through_the_clerk
from permits.review.actions import approve
from permits.work import actions as work
from records.act import moment_on
from records.deadlines.duties import owed
from records.deadlines.sweep import sweep
from records.mail.models import Message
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
from tests.sharing import shared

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
BUYER = Contact((), "Test Buyer", "", "3 Lot Lane\nTestville, WI 53000", email="buyer@example.org")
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
    """Its words, from its HTML. Where the PDF itself is the point, use `printed`."""
    return words_in(paper.html)


def words_in(page):
    body = re.sub(r'<body[^>]*\sdata-title="([^"]*)"\s+data-demo="([^"]*)">', r"\1 \2 ", page.partition("</head>")[2])
    apart = re.sub(r"</?(?:p|div|h\d|li|t[dh]|br)\b[^>]*>", " ", body)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", apart)).split())


def printed(paper):
    return text_in(pdf_of(paper))


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def dates(review):
    """The running deadlines, as {"decision": "2027-03-15", ...}."""
    return {kind.removeprefix("review."): str(one.due_on) for kind, one in clock.running(fresh(review)).items()}


def owing(permit, **filters):
    """Its open duties, as {label: date}. One with no date has None."""
    sweep()
    duties = owed(project=permit.project, about=permit.number, **filters)
    return {one.label: str(one.due_on) if hasattr(one, "due_on") else None for one in duties}


def due(permit, words):
    """The dates of the open duties that have these words."""
    return [date for label, date in owing(permit).items() if words in label]


def mail(to, words=""):
    sweep()
    return list(Message.objects.filter(to=f"{to}@example.org", subject__contains=words).order_by("id"))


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
        self._open(ordinance)
        for user in User.objects.all():
            setattr(self, user.email.partition("@")[0], user)

    @shared
    def _open(self, ordinance):
        admin = set_up(ordinance, name="Test Admin", email="admin@example.org", password=PASSWORD, roles=set())
        for key in [*STAFF, "applicant", "neighbor"]:
            self.person(key, STAFF.get(key))
        Village.objects.update(
            backups_kept=None,
            address="1 Hall Road\nTestville, WI 53000",
            phone="(414) 555-0100",
            public_url="https://permits.example.org",
            office_calendar={"closed_yearly": ["thanksgiving", "day_after_thanksgiving"]},
        )
        for permit in self.village.pack().permits:
            set_fee(permit, FEE, date(2025, 1, 1), by=admin)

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

    @shared
    def draft(self, by=None, explained=None, **typed):
        """What is not `typed` is filled in with figures that meet every standard."""
        by, pack = by or self.applicant, self.village.pack()
        application = drafting.start(by=by)
        answers = facts_as_typed(pack.known(figures.site(900), figures.PLAN))
        answers |= {key: "no" for key in site_facts(pack) if pack.facts[key].kind == "yes_no"}
        answers |= {f"part_{part.key}": "Sheet C-1" for rules in pack.permits.values() for part in rules.plan}
        answers |= SITE | PARTIES | FACTS | typed
        filled = set() if any(name.startswith("permit_") for name in typed) else {"permits"}
        with drafting.drafting(application, by=by):
            while left := {key: one for key, one in Draft(application).sections.items() if key not in filled}:
                for key, section in left.items():
                    fields = section.form.fields
                    own = {
                        name: text
                        for name, text in answers.items()
                        if name.removesuffix("_unit").split("-")[0] in fields
                    }
                    own = (explained or {}) if key.startswith("standards") else answers if key == "questions" else own
                    store(application, key, own, by=by, seen=None, form="")
                filled.update(left)
        tray = Draft(application).tray
        for key in (key for key, kind in tray.kinds.items() if kind.required):
            tray.add(pdf_file(), kind=key, by=by)
        return application

    @shared
    def submitted(self, **typed):
        """The first of its reviews."""
        application = self.draft(**typed)
        actions.submit(application, by=self.applicant, signature=PARTIES["applicant_name"])
        return application.reviews.earliest("id")

    @shared
    def large_draft(self):
        return self.draft(**LARGE)

    @shared
    def large(self, **typed):
        """The erosion and stormwater reviews of one paid application."""
        review = self.submitted(**LARGE | typed)
        self.pay(review, bill_of(review).balance)
        return list(review.application.reviews.order_by("id"))

    @shared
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
        agreement = Agreement.objects.get(review__application=review.application)
        agreements.record(agreement, by=self.clerk, number="5550001", day=timezone.localdate())

    def pay(self, review, amount=FEE, paid=None, **options):
        at = moment_on(day(paid)) if paid else None
        return record_payment(bill_of(review), Payment(Decimal(amount), Method.CHECK), by=self.clerk, at=at, **options)

    @shared
    def in_review(self, **typed):
        review = self.submitted(**typed)
        self.pay(review)
        return fresh(review)

    @shared
    def on_paper(self, received=None, details=None, **options):
        options = {"payment": Payment(FEE, Method.CASH), "at": on(received) if received else None} | options
        details = replace(PAPER_DETAILS, **details or {})
        return actions.receive_on_paper(details, ["erosion"], by=self.clerk, **options).reviews.get()

    @shared
    def permit(self, **typed):
        """Hales Corners' erosion permit for a small site."""
        review = self.in_review(**typed)
        self.approve(review)
        return Permit.objects.get(review=review)

    @shared
    def permits(self, reviews=None):
        """The erosion and stormwater permits of one site, in either village."""
        by_clerk = self.village.pack().permits["erosion"].steps.issue
        reviews = reviews or (self.forwarded() if by_clerk else self.large())
        for review in reviews:
            self.approve(review)
        if by_clerk:
            self.record(reviews[0])
            for review in reviews:
                through_the_clerk.issue_permit(review, by=self.clerk)
        return [Permit.objects.get(review=review) for review in reviews]

    def tell(self, permit, key, happened=None, **options):
        rule = permit.life.notice(key)
        if rule.files:
            work.tray(permit, rule, self.applicant).add(pdf_file(), kind=key, by=self.applicant)
        happened_at = when(happened) if happened else None
        return work.give_notice(
            permit, key, by=self.applicant, happened_at=happened_at, certifier="A. Tester", **options
        )

    def sell(self, permit, contact=BUYER, extent="all"):
        """An approved transfer, by assignment."""
        told = {"text": "The land", "buyer_told_on": timezone.localdate(), "buyer_told": "It complies."}
        change = asking.request_transfer(
            fresh(permit), by=self.clerk, contact=contact, arrangement="subpermittee", extent=extent, **told
        )
        deciding.decide(change, by=User.objects.holding(permit.rules.steps.review).get(), verdict="approved")
        return change

    def inspect(self, subject, kind="site", fault_due=None, **said):
        """All is in order, unless the first thing looked at has a fault that is due by a date."""
        items = checklist.items(subject)
        findings = {one.key: visits.Finding("corrected" if one.earlier else "sound") for one in items}
        if fault_due:
            findings = {one.key: findings[one.key] for one in items if one.label != items[0].label}
            findings[items[0].key] = visits.Finding("deficient", "Mend it.", day(fault_due))
        said = {"stage": {"final": "finished", "maintenance": ""}.get(kind, "under_way")} | said
        return visits.inspect(subject, findings, by=self.inspector, kind=kind, **said)

    def secured(self, review, construction, maintenance=0, face=None, **particulars):
        """A guarantee that is required, and given by one bond."""
        by = User.objects.holding(review.rules.roles("secure")).first()
        amounts = {"construction": Decimal(construction), "maintenance": Decimal(maintenance)}
        guarantee = taking.demand(review, by=by, basis="The estimate", **amounts)
        bond = {"kind": "Surety bond", "issuer": "Test Surety", "number": f"B-{review.pk}", "kept_at": "The safe"}
        taking.receive(guarantee, by=by, amount=Decimal(face or guarantee.required), **bond | particulars)
        return guarantee
