"""After every action, the bills for later steps are made to agree with the steps that are on record."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet

from ordinances import words
from permits import events, paper_kinds
from permits.applications.fees import take_off
from permits.fees.models import StepFee
from permits.fees.steps import SOURCES, For, Step, steps_of
from permits.follow_ups.endings import WITHDRAWN
from permits.review.models import Review
from permits.review.states import State
from records.access import CASHIER
from records.act import Act
from records.deadlines.duties import Duty
from records.deadlines.reminders import DUTY
from records.events import CHARGE_VOIDED
from records.money.actions import changed, void_waiver
from records.money.ledger import charge, enter, notify_debtor, where_to_pay
from records.money.models import ZERO, Bill, Entry
from records.papers.issuing import drop_news, issue, send, send_to, void
from records.presence import OF_REVIEW, has_any
from records.projects.models import Party, Project
from records.projects.responsible import responsible_for
from records.village import schedule
from records.village.models import Fee, Village
from ui.paths import path_to
from ui.prebuilt import Gap, Prebuilt

_charged_for = Prebuilt(lambda: Fee.objects.order_by().values_list("purpose", flat=True).distinct())
_any_step = Prebuilt(lambda project, purpose: SOURCES[purpose]().filter(of_project=project).values_list("pk")[:1])


def _has_work(project: Project) -> bool:
    """Most villages charge for no later step, and then no step is looked for."""
    if has_any(StepFee, project, OF_REVIEW):
        return True
    return any(_any_step(project, purpose=purpose) for purpose in _charged_for() if purpose in SOURCES)


@Prebuilt
def _billed(project: Gap) -> QuerySet[StepFee]:
    return StepFee.objects.filter(review__application__project=project).select_related("bill").order_by("id")


def follow(act: Act) -> None:
    """No review period, permit or closing waits for any of these fees."""
    if not _has_work(act.project):
        return
    lines = schedule.standing_lines(act.village)
    reviews = list(Review.objects.filter(application__project=act.project.pk).select_related("application"))
    billed = {(row.purpose, row.step_id): row for row in _billed(act.project)}
    for purpose in SOURCES:
        for step in steps_of(act.project.pk, reviews, purpose):
            row = billed.pop((purpose, step.pk), None)
            if row is None and step.fee(lines):
                bill = Bill.objects.create(project=act.project, title=_title(step), purpose=purpose)
                row = StepFee.objects.create(review=step.review, purpose=purpose, step_id=step.pk, bill=bill)
            if row:
                _follow_step(act, row, step, lines)
    for row in billed.values():
        _cancel(act, row, f"The record no longer has a chargeable {row.purpose} for it.")


def _title(step: Step) -> str:
    """It ends with the number that a payer quotes."""
    return f"Fee for the {step.purpose} of {words.day(step.day)}, under {step.review.number}"


def _follow_step(act: Act, row: StepFee, step: Step, lines: list[Fee]) -> None:
    row.review, bill = step.review, row.bill
    line, fee = step.line(lines), step.fee(lines)
    if not (line and fee):
        _cancel(act, row, f"By the fee schedule, this {row.purpose} is free.")
        return
    working = [f"{step.purpose.capitalize()} {step.number} of this permit", line.in_words(step.review.pack)]
    if line.authority:
        working.append(f"Set by {line.authority}")

    payer = _payer(act, row)
    was = row.amount, bill.title, bill.debtor
    if row.amount and payer != bill.debtor:
        notify_debtor(act, bill, "A fee is no longer yours to pay", f"{bill}: the permit's holder is billed instead.")
    if was != (fee, _title(step), payer):
        bill.title, bill.debtor = _title(step), payer
        bill.save()
        _set_price(act, row, fee, "The fee was worked out again.", working)
    _follow_withdrawal(act, row)
    if was != (fee, bill.title, payer):
        _send_bill(act, row, working)
    elif row.paper and bill.balance <= 0:
        row.paper.letters.waiting().update(cancelled=True)


def _payer(act: Act, row: StepFee) -> Party | None:
    """None is the applicant. A bill on which nothing has been paid goes with the permit to its new holder."""
    bill = row.bill
    if row.purpose == For.RESUBMITTAL or bill.held or (row.amount and bill.balance <= 0):
        return bill.debtor
    responsible = responsible_for(act.project, row.review.number)
    return None if responsible.is_applicants else responsible.holder


def _set_price(act: Act, row: StepFee, fee: Decimal, why: str, working: list[str]) -> None:
    """Put one charge in place of the last. What the clerk waived stays waived, as far as there is a fee to waive."""
    bill = row.bill
    if fee == row.amount:
        return
    if row.amount:
        last = [entry for entry in bill.ledger if entry.kind == Entry.Kind.CHARGE and not entry.is_added][-1]
        enter(act, bill, Entry.Kind.CHARGE_VOID, last.amount, memo=why, reverses=last)
        act.record(CHARGE_VOIDED, amount=last.amount, reason=why)
    if fee:
        memo = f"{row.review.rules.name} {row.purpose} fee"
        charge(act, bill, fee, memo, permit_kind=row.review.permit_kind, working=working)
    waivers = bill.standing_waivers
    if sum(waiver.amount for waiver in waivers) > bill.charged:
        for waiver in waivers:
            void_waiver(act, waiver, why)
        take_off(act, bill, bill.charged, waivers[-1].memo)
    row.amount = fee
    row.save()
    changed(act, bill)


def _follow_withdrawal(act: Act, row: StepFee) -> None:
    """Like the application's own fee, what is unpaid comes off, and is owed again if the withdrawal is undone."""
    is_withdrawn = row.review.state == State.WITHDRAWN
    if is_withdrawn == row.is_withdrawn:
        return
    if is_withdrawn:
        take_off(act, row.bill, row.bill.balance, WITHDRAWN)
    else:
        for waiver in row.bill.standing_waivers:
            if waiver.memo == WITHDRAWN:
                void_waiver(act, waiver, "The application was not withdrawn.")
    row.is_withdrawn = is_withdrawn
    row.save()
    changed(act, row.bill)


def _send_bill(act: Act, row: StepFee, working: list[str]) -> None:
    bill = row.bill
    drop_news(act.project, bill)
    if row.paper:
        void(row.paper, "A corrected bill was issued.")
    to = bill.debtor or act.project.addressee
    data: dict[str, Any] = {"review": row.review, "bill": bill, "working": working, "replaces": row.paper}
    row.paper = issue(act, paper_kinds.STEP_BILL, bill.title, to=to, **data)
    row.save()
    act.record(events.STEP_BILLED, paper=row.paper, title=bill.title, amount=row.amount)
    summary = f"The fee is {words.money(row.amount)}. {_standing(bill)}{where_to_pay(act.village, bill)}"
    if bill.debtor:
        send_to(act, row.paper, bill.debtor, summary)
    else:
        send(replace(act, about=""), row.paper, summary)


def _standing(bill: Bill) -> str:
    if bill.overpaid:
        return f"You have overpaid {words.money(bill.overpaid)}, which the village owes you."
    if bill.balance:
        return f"Please pay {words.money(bill.balance)}. The bill says how."
    return "Nothing is owed."


def _cancel(act: Act, row: StepFee, why: str) -> None:
    if not row.amount:
        return
    text = f"{row.bill}: the {words.money(row.amount)} is no longer charged. {why}"
    _set_price(act, row, ZERO, why, [])
    if row.paper:
        void(row.paper, why)
    notify_debtor(act, row.bill, "A fee was cancelled", f"{text}\n\n{_standing(row.bill)}", topic=row.bill)


def duties(village: Village, project: Project) -> Iterator[Duty]:
    """The desk and the payer have a task until the fee is paid or waived. The desk has one to refund an excess."""
    if not has_any(StepFee, project, OF_REVIEW):
        return
    for row in _billed(project):
        bill = row.bill
        if not bill.balance:
            continue
        amount = words.money(abs(bill.balance))
        cite = row.review.rules.cites.fee or ""
        label, page = f"{bill}: collect {amount}, or waive it", path_to("record_payment", bill.pk)
        if bill.overpaid:
            label, page = f"{bill}: refund the {amount} that is overpaid", path_to("refund", bill.pk)
        else:
            to_pay = f"{bill}: pay {amount}"
            payer = bill.debtor or project.addressee
            yield Duty(DUTY, row, to_pay, cite, project.get_absolute_url(), party=payer, name=to_pay)
        yield Duty(DUTY, bill, label, cite, page, owners=CASHIER.roles, about=row.review.number, name=label)
