"""One invented project in each state, and one of every paper."""

from datetime import datetime, time, timedelta
from decimal import Decimal
from itertools import count

import time_machine
from django.utils import timezone

from accounts.models import User
from ordinances.wisconsin import TIME_ZONE
from permits.applications import actions as applications
from permits.applications import drafting
from permits.applications.drafts import Draft
from permits.applications.models import Application
from permits.review import actions as reviews
from permits.review import corrections
from permits.review.models import Notice, Review
from records.deadlines.sweep import sweep
from records.money import actions as money
from records.money.ledger import Payment
from records.money.models import Bill, Method
from records.papers.actions import record_sent
from records.papers.models import Delivery, Letter
from records.projects.actions import add_note
from records.projects.details import Contact, Details
from records.projects.forms import as_typed
from records.projects.models import Capacity
from records.village.models import Village
from siltline.demo.office import FEE
from siltline.demo.plan import plan_file

MAILING = "{} Sample Avenue\nDemo, WI 53000"


class Cases:
    def __init__(self, people: dict[str, User]) -> None:
        self.applicant, self.clerk, self.zoning = people["applicant"], people["clerk"], people["zoning"]
        self.village = Village.objects.get()
        self.now = timezone.now()
        self.serial = count(1)

    def ago(self, business_days: int) -> time_machine.travel:
        """That many business days before the next one, so that ten leaves a clock running out on it."""
        calendar = self.village.calendar
        day = calendar.business_day(calendar.business_day(self.now.astimezone(TIME_ZONE).date(), 1), -business_days)
        return time_machine.travel(min(datetime.combine(day, time(10, 20), TIME_ZONE), self.now - timedelta(minutes=1)))

    def details(self, work: str, address: str, sqft: int, *contacts: Contact) -> Details:
        starts = timezone.localdate() + timedelta(30)
        facts = {
            "site_sqft": max(2 * sqft, 15_000),
            "disturbed_sqft": sqft,
            "work_starts": starts,
            "work_ends": starts + timedelta(120),
        }
        parcels = (f"000-{next(self.serial):04}-000",)
        return Details(work, address, parcels, contacts, {key: str(value) for key, value in facts.items()})

    def draft(self, work: str, address: str, sqft: int, owner: Contact | None = None) -> Application:
        capacity = Capacity.CONTRACTOR if owner else Capacity.OWNER
        me = Contact(
            (Capacity.APPLICANT, capacity),
            self.applicant.name,
            "",
            MAILING.format(12),
            "(414) 555-0142",
            self.applicant.email,
        )
        application = drafting.start(by=self.applicant)
        typed = as_typed(self.details(work, address, sqft, me, *filter(None, [owner])), application.pack)
        for rules in application.rules.values():
            typed |= {f"part_{part.key}": "Sheet C-1" if part.key == "map" else "Sheet C-2" for part in rules.plan}
        for key in Draft(application).sections:
            own = {name: typed[name] for name in Draft(application).form(key).fields if name in typed}
            drafting.save_section(application, key, own, by=self.applicant)
        return application

    def online(
        self, work: str, address: str, sqft: int, *, paid: Decimal = FEE, owner: Contact | None = None
    ) -> Review:
        application = self.draft(work, address, sqft, owner)
        tray = Draft(application).tray
        for key, kind in tray.kinds.items():
            if kind.required:
                tray.add(plan_file("erosion-control-plan.pdf"), kind=key, by=self.applicant)
        applications.submit(application, by=self.applicant)
        if paid:
            money.record_payment(self.bill(application), Payment(paid, Method.CHECK, "1042"), by=self.clerk)
        return application.reviews.get()

    def on_paper(self, work: str, address: str, sqft: int, name: str) -> Review:
        owner = Contact((Capacity.APPLICANT, Capacity.OWNER), name, "", MAILING.format(40), "(414) 555-0177")
        details = self.details(work, address, sqft, owner)
        review = applications.receive_on_paper(details, by=self.clerk, payment=Payment(FEE, Method.CASH)).reviews.get()
        self.empty_queue(Delivery.HAND)
        return review

    def bill(self, application: Application) -> Bill:
        return Bill.objects.get(application=application)

    def empty_queue(self, how: Delivery = Delivery.MAIL) -> None:
        for letter in Letter.objects.waiting().filter(informs=False, paper__issued_at__lte=timezone.now()):
            record_sent(letter, by=self.clerk, how=how)

    def act_out(self) -> None:
        self.closed_cases()
        self.open_cases()
        self.draft("Garden shed", "27 Example Court", 250)
        sweep()

    def closed_cases(self) -> None:
        with self.ago(150):
            expired = self.online("In-ground pool", "5 Specimen Road", 2_400)
            reviews.approve(expired, by=self.zoning)
        with self.ago(30):
            owner = Contact((Capacity.OWNER,), "Pat Placeholder", "", MAILING.format(7))
            approved = self.online("New house", "310 Example Street", 14_000, owner=owner)
            corrected = self.on_paper("Front porch", "66 Sample Avenue", 300, "Sam Specimen")
        with self.ago(27):
            reviews.request_information(approved, by=self.zoning, items=["Show where the topsoil will be piled."])
        with self.ago(25):
            reviews.answer_tray(approved, self.applicant).add(
                plan_file("plan-revision-1.pdf"), kind="erosion_plan", by=self.applicant
            )
            reviews.answer(approved, ["It is now on sheet C-1, north-east of the house."], by=self.applicant)
        with self.ago(23):
            conditions = [
                "Put a second row of silt fence along the south lot line.",
                "Keep equipment off the septic field.",
            ]
            reviews.approve(approved, by=self.zoning, conditions=conditions)
            self.empty_queue()
            told_on = timezone.localdate()
        with self.ago(18):
            reason = "I approved it at the counter and forgot to enter it. The office diary has the visit."
            corrections.correct_late_entry(
                corrected, by=self.zoning, day=told_on, how=reviews.BY_PHONE, reason=reason, kind=Notice.Kind.APPROVAL
            )
            withdrawn = self.online("Tennis court", "88 Specimen Road", 9_000)
            disapproved = self.online("Regrading a back slope", "19 Example Court", 6_500)
        with self.ago(15):
            applications.withdraw(withdrawn.application, by=self.applicant, reason="The project is put off for a year.")
            money.refund(self.bill(withdrawn.application), FEE, by=self.clerk, reason="Withdrawn before any review.")
            reasons = ["Nothing keeps sediment out of the ditch along the east line.", "The site map has no contours."]
            reviews.disapprove(disapproved, by=self.zoning, items=reasons)
            self.online("Driveway and culvert", "402 Sample Avenue", 3_200)  # Nobody answers, so it is deemed approved.

    def open_cases(self) -> None:
        with self.ago(10):
            last_day = self.online("Dental clinic and parking lot", "1200 Example Street", 61_000)
            add_note(last_day.project, "The culvert under the drive was replaced last spring.", by=self.zoning)
        with self.ago(7):
            unsent = self.on_paper("Detached garage", "9 Placeholder Lane", 900, "Lee Example")
            asked = self.online("Eight-lot subdivision", "", 190_000)
        with self.ago(5):
            items = [
                "Give the soil loss calculations for the months of grading.",
                "Show how the pond's outlet is protected.",
            ]
            reviews.request_information(asked, by=self.zoning, items=items)
            incomplete = self.online("Retaining wall", "73 Placeholder Lane", 1_100)
        with self.ago(3):
            reviews.find_incomplete(incomplete, by=self.zoning, items=["A site map. The file holds only the notes."])
            self.online("Sunroom addition", "154 Specimen Road", 480)
            self.online("Warehouse addition", "2500 Sample Avenue", 28_000, paid=Decimal(0))
        with self.ago(2):
            reviews.approve(unsent, by=self.zoning)
