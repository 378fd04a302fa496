"""Receiving an application, and withdrawing one."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import transaction

from accounts.models import User
from ordinances import loading, words
from ordinances.pack import Pack
from permits import events
from permits.applications.drafting import drafting, new_application, to_follow
from permits.applications.drafts import Draft
from permits.applications.models import Application
from permits.applications.offer import advice
from permits.review import clock, notices
from permits.review.models import OPEN, Review
from records.access import CASHIER, Who
from records.act import Act, lock
from records.acting import acting_on
from records.deadlines.models import Deadline
from records.documents.trays import Tray
from records.mail.outbox import tell_staff
from records.money.ledger import Payment, charge, take_payment
from records.money.models import ZERO, Bill
from records.papers.issuing import issue, notify, send
from records.papers.models import Letter
from records.projects.details import Details
from records.projects.models import Project
from records.refusals import Refusal
from records.village.models import Counter


def intake(pack: Pack) -> Who:
    return Who(sorted({role for rules in pack.permits.values() for role in rules.steps.intake}))


def submit(application: Application, *, by: User, seen: int | None = None) -> None:
    """`seen` is the draft's revision when the answers were checked."""
    with drafting(application, by=by) as act:
        draft = Draft(application)
        if draft.unfinished:
            raise Refusal(f"Finish {words.listed(f'“{task.title}”' for task in draft.unfinished)} first.")
        if seen not in (None, draft.revision):
            raise Refusal("The draft was changed after you opened this page. Check the answers again.")
        if act.project.applications.submitted().exists() and not to_follow(act.project):
            raise Refusal("Another application for this project has been received since you began this one.")
        _receive(act, application, draft.details(), draft.tray, {key: draft.plan(key) for key in application.permits})


def receive_on_paper(
    details: Details,
    *,
    by: User,
    at: datetime | None = None,
    scans: Tray | None = None,
    has_plan: bool = True,
    payment: Payment | None = None,
    project: Project | None = None,
    confirmed: bool = False,
) -> Application:
    """With a `project`, it follows that project's disapproved or withdrawn application."""
    with transaction.atomic():
        who = intake(lock().pack())
        with acting_on(project or Project.objects.create(), by=by, who=who, at=at, confirmed=confirmed) as act:
            follows = to_follow(act.project)
            if project and not follows:
                raise Refusal("This project already has an application that is open or approved.")
            if payment:
                CASHIER.require(by)
            application = new_application(act.village, act.project, follows)
            application.online = False
            _receive(act, application, details, scans, {}, has_plan=has_plan, payment=payment)
            return application


def _receive(
    act: Act,
    application: Application,
    details: Details,
    tray: Tray | None,
    plans: Mapping[str, Any],
    *,
    has_plan: bool = True,
    payment: Payment | None = None,
) -> None:
    try:
        application.pack = pack = act.village.pack(act.day)
    except loading.PackError as error:
        raise Refusal(str(error), "day") from error
    details.store_in(act.project)
    application.number = f"{act.day.year}-{Counter.next(f'application-{act.day.year}'):04}"
    application.received_at, application.pack_version = act.at, pack.effective
    application.facts, application.as_submitted = details.facts, details.spelled(pack)
    application.bill = bill = Bill.objects.create(project=act.project, title=f"Application {application.number}")
    application.save()
    application.documents.set(tray.file(act) if tray else [])
    reviews = [
        Review.objects.create(
            application=application,
            permit_kind=key,
            plan=plans.get(key, {}),
            items_received_at=act.at,
            received_on_paper=not application.online,
        )
        for key in application.permits
    ]

    act.record(events.RECEIVED, number=application.number, how="online" if application.online else "on paper")
    for key, rules in application.rules.items():
        if fee := act.village.fee(key, act.day):
            charge(act, bill, fee, f"{rules.name} application fee")
    if payment:
        application.payment = take_payment(act, bill, payment)
    for review in reviews:
        if has_plan:
            clock.keep_time(act, review)
        else:
            notices.note_missing(act, review, [f"The {review.rules.plan_name.lower()}"])
    acknowledge(act, application)
    roles = {role for review in reviews for role in review.rules.steps.review}
    tell_staff(act, roles, f"New application {application.number}", "\n".join(map(clock.in_words, reviews)))


def acknowledge(act: Act, application: Application) -> None:
    reviews = list(application.reviews.order_by("id"))
    pack, said = application.pack, advice(act.village, application, application.facts)
    rows = [(review, clock.hear_by(review), act.village.period(pack, review.round.decision)) for review in reviews]
    title = f"Receipt for application {application.number}"
    paper = issue(act, "application_receipt", title, application=application, reviews=rows, advice=said)
    application.receipt = paper
    application.save()
    act.record(events.ACKNOWLEDGED, paper=paper)
    owed = application.bill.balance if application.bill else ZERO
    fee = f" The review begins when the fee of {words.money(owed)} is paid. The receipt says how." if owed > 0 else ""
    send(act, paper, f"The village has received your application. Its number is {application.number}.{fee}")


def withdrawers(application: Application) -> Who:
    return Who(intake(application.pack).roles, members=True)


def withdraw(application: Application, *, by: User, reason: str = "") -> None:
    with acting_on(application.project, application, by=by, who=withdrawers(application)) as act:
        reviews = list(application.reviews.filter(state__in=OPEN))
        if not reviews:
            raise Refusal("There is nothing left to withdraw: the review has ended.")
        for review in reviews:
            notices.drop_unsent(act, review)
            clock.stop(review, Deadline.Outcome.CANCELLED)
            Letter.objects.waiting().filter(paper__notice__review=review).update(cancelled=True)
            review.withdraw()
            review.save()
        act.record(events.WITHDRAWN, number=application.number, reason=reason)
        subject, text = (
            f"Application {application.number} withdrawn",
            "It will not be reviewed, and no work may begin under it.",
        )
        Letter.objects.waiting().filter(paper=application.receipt).update(cancelled=True)
        notify(act, subject, text)
        tell_staff(act, {role for review in reviews for role in review.rules.steps.review}, subject, text)
