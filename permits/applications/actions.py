"""Receiving an application, and withdrawing one."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from accounts.models import User
from ordinances import loading, words
from ordinances.known import Known
from ordinances.pack import Pack
from permits import events, paper_kinds
from permits.agreements.models import Agreement
from permits.applications import checklists
from permits.applications.drafting import drafting, new_application
from permits.applications.drafts import Draft
from permits.applications.forms import OWNERS_SIGNATURE
from permits.applications.models import Application
from permits.applications.offer import advice, review_period
from permits.plans.pages import Contents
from permits.plans.versions import file_plan
from permits.review import clock, notices
from permits.review.models import Review
from permits.review.states import OPEN
from permits.screening.actions import refer
from permits.screening.needs import available, known_of, with_earlier_projects
from records.access import CASHIER, Who
from records.act import Act
from records.acting import acting_on
from records.deadlines.models import Deadline
from records.documents.trays import Tray
from records.locking import locked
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


def submit(
    application: Application,
    *,
    by: User,
    seen: int | None = None,
    signature: str = "",
    printed: checklists.Printed | None = None,
) -> None:
    """`seen` is the draft's revision when the answers were checked.

    Making the checklist's PDF is slow, so a caller that holds the lock must have it `printed` beforehand.
    """
    printed = printed or checklists.print_out(Draft(application))
    with drafting(application, by=by) as act:
        draft = Draft(application)
        if draft.unfinished:
            raise Refusal(f"Finish {words.listed(f'“{task.title}”' for task in draft.unfinished)} first.")
        if seen not in (None, draft.revision) or printed.revision != draft.revision:
            raise Refusal("The draft was changed after you opened this page. Check the answers again.")
        details = draft.details()
        if owner_signs(draft):
            owner = details.contacts[0].name
            if signature.casefold() != owner.casefold():
                raise Refusal(f"The owner must sign as “{owner}”.", "signature")
            application.signed_by = signature
        for kind, file in printed.files.items():
            draft.tray.add(file, kind=kind, by=by)
        _receive(act, application, details, draft.tray, {key: plan.contents() for key, plan in draft.plans.items()})


def owner_signs(draft: Draft) -> str | None:
    """The section under which the owner must sign here. Anyone else sends the owner's statement instead."""
    return draft.pack.procedure.owner_signs if draft.known.value("applicant_is_owner") else None


def receive_on_paper(
    details: Details,
    permits: Sequence[str],
    *,
    by: User,
    at: datetime | None = None,
    scans: Tray | None = None,
    missing: Collection[str] = (),
    payment: Payment | None = None,
    project: Project | None = None,
    confirmed: bool = False,
) -> Application:
    """`missing` names the kinds of file that did not come with it. With no `project`, it starts one."""
    with locked() as village:
        pack = village.pack()
        with acting_on(project or Project.objects.create(), by=by, who=intake(pack), at=at, confirmed=confirmed) as act:
            if not permits or not set(permits) <= set(available(act.project, pack)):
                raise Refusal("Choose permits that are neither under review nor granted for this project.", "permits")
            if payment:
                CASHIER.require(by)
            application = new_application(act.village, act.project)
            application.online = False
            details = replace(details, facts=with_earlier_projects(pack, details.facts, details.parcels, act.project))
            _receive(act, application, details, scans, dict.fromkeys(permits, Contents()), missing, payment)
            return application


def _receive(
    act: Act,
    application: Application,
    details: Details,
    tray: Tray | None,
    plans: Mapping[str, Contents],
    missing: Collection[str] = (),
    payment: Payment | None = None,
) -> None:
    try:
        application.pack = pack = act.village.pack(act.day)
    except loading.PackError as error:
        raise Refusal(str(error), "day") from error
    if unknown := set(plans) - set(pack.permits):
        raise Refusal(f"The ordinance had no {min(unknown)} permit on that day.", "day")
    details.store_in(act.project)
    application.project = act.project  # Its own copy was read before the details were stored.
    known = known_of(act.project, pack)
    application.number = _next_number(act, pack)
    application.received_at, application.pack_version = act.at, pack.effective
    application.as_submitted = details.spelled(pack)
    application.screening = {key: result.as_json() for key, result in pack.screen(known).items()}
    application.bill = bill = Bill.objects.create(project=act.project, title=f"Application {application.number}")
    application.save()
    documents = tray.file(act) if tray else []
    application.documents.set(documents)
    act.record(events.RECEIVED, number=application.number, how="online" if application.online else "on paper")

    reviews = []
    for key, contents in plans.items():
        reviews.append(
            Review.objects.create(
                application=application,
                permit_kind=key,
                items_received_at=act.at,
                received_on_paper=not application.online,
            )
        )
        file_plan(act, reviews[-1], contents, documents)
        if reviews[-1].rules.life.agreement:
            Agreement.objects.create(review=reviews[-1])
        _charge_fee(act, bill, reviews[-1], known)
    if payment:
        application.payment = take_payment(act, bill, payment)
    for review in reviews:
        items = {key: kind.label for key, kind in pack.files_for([review.permit_kind]).items()} | {
            OWNERS_SIGNATURE: "The landowner's signature"
        }
        if lacking := [label for key, label in items.items() if key in missing]:
            notices.note_missing(act, review, lacking)
        else:
            clock.keep_time(act, review)
    acknowledge(act, application)
    refer(act)
    roles = {role for review in reviews for role in review.rules.roles("verify")}
    tell_staff(act, roles, f"New application {application.number}", "\n".join(map(clock.in_words, reviews)))


def _next_number(act: Act, pack: Pack) -> str:
    """It passes over any that the old log has used."""
    while True:
        number = f"{act.day.year}-{Counter.next(f'application-{act.day.year}'):04}"
        if not Application.objects.filter(
            number__in=[number, *(f"{one.prefix}-{number}" for one in pack.permits.values())]
        ).exists():
            return number


def _charge_fee(act: Act, bill: Bill, review: Review, known: Known) -> None:
    line = act.village.fee_line(review.permit_kind, act.day)
    fee = line.for_site(known) if line else ZERO
    if line and fee is None:
        raise Refusal(f"The fee turns on this: {line.in_words(review.pack)}.", line.per_fact)
    if fee:
        charge(act, bill, fee, f"{review.rules.name} application fee", refundable=review.rules.fee_is_refundable)


def acknowledge(act: Act, application: Application) -> None:
    reviews = list(application.reviews.order_by("id"))
    pack, said = application.pack, advice(act.village, application.pack, application.permits, reviews[0].site)
    rows = [
        (review, clock.hear_by(review), review_period(act.village, pack, review.rules, review.round))
        for review in reviews
    ]
    title = f"Receipt for application {application.number}"
    paper = issue(act, paper_kinds.APPLICATION_RECEIPT, title, application=application, reviews=rows, advice=said)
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
