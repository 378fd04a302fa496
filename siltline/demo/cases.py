"""Ways to bring an invented project to a given point, under any ordinance."""

from collections.abc import Mapping, Sequence
from datetime import datetime, time, timedelta
from itertools import count
from typing import Any

import time_machine
from django.utils import timezone

from accounts.models import User
from ordinances.permit_rules import Step
from ordinances.references import site_facts
from ordinances.wisconsin import TIME_ZONE
from permits.applications import actions as applications
from permits.applications import drafting
from permits.applications.drafts import Draft
from permits.applications.models import Application
from permits.plans import actions as plans
from permits.plans import versions
from permits.plans.models import Finding
from permits.review import actions as reviews
from permits.review.models import Review
from permits.screening.needs import needs
from records.money import actions as money
from records.money.ledger import Payment
from records.money.models import Bill, Method
from records.papers.actions import record_sent
from records.papers.models import Delivery, Letter
from records.projects.details import Contact, Details
from records.projects.fact_forms import facts_as_typed
from records.projects.forms import as_typed
from records.projects.models import Capacity
from records.village.models import Village
from siltline.demo import figures
from siltline.demo.plan import plan_file

MAILING = "{} Sample Avenue\nDemo, WI 53000"


def someone(name: str, *capacities: Capacity) -> Contact:
    return Contact(capacities or (Capacity.APPLICANT, Capacity.OWNER), name, "", MAILING.format(40), "(414) 555-0177")


class Cases:
    def __init__(self, people: dict[str, User]) -> None:
        self.people, self.applicant, self.clerk = people, people["applicant"], people["clerk"]
        self.village = Village.objects.get()
        self.pack, self.now, self.serial = self.village.pack(), timezone.now(), count(1)

    def ago(self, business_days: int) -> time_machine.travel:
        """That many business days before the next one, so that ten leaves a ten-day clock running out on it."""
        calendar = self.village.calendar
        day = calendar.business_day(calendar.business_day(self.now.astimezone(TIME_ZONE).date(), 1), -business_days)
        return time_machine.travel(min(datetime.combine(day, time(10, 20), TIME_ZONE), self.now - timedelta(minutes=1)))

    def who(self, permit: str, step: Step) -> User:
        roles = self.pack.permits[permit].roles(step)
        return next(person for role in roles for person in self.people.values() if role in person.own_roles)

    def details(self, work: str, address: str, sqft: int, *contacts: Contact, **more: Any) -> Details:
        starts = timezone.localdate() + timedelta(30)
        facts = figures.site(sqft) | {"work_starts": str(starts), "work_ends": str(starts + timedelta(120))} | more
        asked = {
            key: facts.get(key, False)
            for key in site_facts(self.pack)
            if key in facts or self.pack.facts[key].kind == "yes_no"
        }
        return Details(work, address, (f"000-{next(self.serial):04}-000",), contacts, asked)

    def draft(
        self,
        work: str,
        address: str,
        sqft: int,
        owner: Contact | None = None,
        inputs: Mapping[str, str] | None = None,
        **more: Any,
    ) -> Application:
        capacities = (Capacity.APPLICANT, Capacity.CONTRACTOR if owner else Capacity.OWNER)
        me = Contact(capacities, self.applicant.name, "", MAILING.format(12), "(414) 555-0142", self.applicant.email)
        application = drafting.start(by=self.applicant)
        typed = facts_as_typed(self.pack.known(figures.site(sqft), figures.PLAN, more))
        typed |= as_typed(self.details(work, address, sqft, me, *filter(None, [owner]), **more), self.pack)
        typed |= inputs or {}
        for rules in self.pack.permits.values():
            typed |= {f"part_{part.key}": "Sheet C-1" if part.key == "map" else "Sheet C-2" for part in rules.plan}
        explained = {one.key: figures.EXPLANATION for rules in self.pack.permits.values() for one in rules.standards}
        filled = {"permits"}
        while left := [key for key in Draft(application).sections if key not in filled]:
            for key in left:
                answers = explained if key.startswith("standards") else typed
                drafting.save_section(application, key, answers, by=self.applicant)
            filled.update(left)
        return application

    def online(self, work: str, address: str, sqft: int, *, paid: bool = True, **more: Any) -> list[Review]:
        application = self.draft(work, address, sqft, **more)
        tray = Draft(application).tray
        for key, kind in tray.kinds.items():
            if kind.required:
                tray.add(plan_file(f"{key.replace('_', '-')}.pdf"), kind=key, by=self.applicant)
        applications.submit(application, by=self.applicant, signature=self.applicant.name)
        bill = Bill.objects.get(application=application)
        if paid:
            money.record_payment(bill, Payment(bill.balance, Method.CHECK, "1042"), by=self.clerk)
        return list(application.reviews.order_by("id"))

    def on_paper(self, work: str, address: str, sqft: int, name: str) -> Review:
        details = self.details(work, address, sqft, someone(name))
        wanted = [need.permit for need in needs(None, self.pack, self.pack.known(details.facts))][:1]
        application = applications.receive_on_paper(details, wanted, by=self.clerk)
        bill = Bill.objects.get(application=application)
        money.record_payment(bill, Payment(bill.balance, Method.CASH), by=self.clerk)
        for letter in Letter.objects.waiting().filter(paper__project=application.project):
            record_sent(letter, by=self.clerk, how=Delivery.HAND)
        return application.reviews.get()

    def answer(self, review: Review, replies: Sequence[str], **revised: Any) -> None:
        section = versions.revision(review, in_office=False).figures
        plans.save_revision(review, section.key, {**section.initial, **revised}, by=self.applicant)
        check = versions.revision(review, in_office=False).explanations
        plans.save_revision(review, check.key, check.initial, by=self.applicant)
        kind = next(iter(review.rules.files))
        reviews.answer_tray(review, self.applicant).add(plan_file("plan-revision-1.pdf"), kind=kind, by=self.applicant)
        reviews.answer(review, replies, by=self.applicant)

    def approve(self, review: Review, *conditions: str) -> None:
        reviewer = self.who(review.permit_kind, "review")
        for line in review.lines:
            if not (line.is_resolved or line.awaits_judgment):
                plans.make_finding(review, line.key, Finding.Kind.MET, by=reviewer, reasons="Checked against the plan.")
        inspections = 3 if review.rules.cites.inspections else None
        reviews.approve(review, by=reviewer, judged=True, conditions=conditions, inspections=inspections)

    def empty_queue(self) -> None:
        for letter in Letter.objects.waiting().filter(informs=False, paper__issued_at__lte=timezone.now()):
            record_sent(letter, by=self.clerk, how=Delivery.MAIL)
