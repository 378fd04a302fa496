"""What is owed on a project's violations, and what they hold up."""

from collections.abc import Iterator
from datetime import date

from django.urls import reverse

from enforcement import in_force
from enforcement.abatement.models import State as WorkState
from enforcement.measures import moves
from enforcement.measures.cure import cure_of
from enforcement.measures.models import ORDERS, Measure
from enforcement.violations.models import State, Violation
from ordinances import words
from ordinances.clocks import last_day_with_grace
from ordinances.permit_rules import Step
from records.deadlines.duties import Duty, Running
from records.deadlines.reminders import CHECK, DUTY
from records.holds import Hold
from records.projects.models import Project
from records.village.models import Village

Kind = Measure.Kind


def duties(village: Village, project: Project) -> Iterator[Duty]:
    for violation in project.violations.order_by("id"):
        found = [*_serving(violation), *_work(village, violation)]
        if violation.state == State.OPEN:
            found += _pressing(village, violation)
            found = found or [_task(violation, "Decide the next step on this violation", "next")]
        elif violation.state == State.CORRECTED:
            found += [
                _task(violation, f"It is corrected: retract the {str(one).lower()}?", f"lift {one.pk}")
                for one in violation.standing(*ORDERS)
            ]
        yield from found


def _task(
    violation: Violation,
    label: str,
    name: str,
    *,
    step: Step = "enforce",
    page: str = "",
    due: Running | date | None = None,
    cite: str = "",
) -> Duty:
    page, owners = page or violation.get_absolute_url(), violation.rules.roles(step)
    return Duty(
        CHECK if due else DUTY,
        violation,
        label,
        cite or violation.powers.cite,
        page,
        due,
        owners,
        about=violation.number,
        name=name,
    )


def _serving(violation: Violation) -> Iterator[Duty]:
    for measure in violation.standing(*Kind):
        if violation.state != State.OPEN and not measure.is_order:
            continue
        page, what = reverse(moves.SERVE.route, args=[measure.pk]), str(measure).lower()
        if measure.kind == Kind.STOP_WORK and not measure.is_served:
            yield _task(
                violation,
                "Post the stop-work order, and record it with a photo",
                f"post {measure.pk}",
                step="inspect",
                page=page,
            )
        for party in measure.unserved:
            again = " again: it came back" * any(one.returned_on and one.party == party for one in measure.served)
            which = f" of {words.day(measure.taken_at)}" * (len(violation.standing(Kind(measure.kind))) > 1)
            yield _task(
                violation,
                f"Serve the {what}{which} on {party.name}{again}",
                f"serve {measure.pk} {party.pk}",
                step="intake",
                page=page,
            )
        for service in (one for one in measure.served if one.is_in_the_mail):
            label, page = (
                f"Record the delivery of the {what}, {service.particulars}",
                reverse(moves.TRACK.route, args=[service.pk]),
            )
            yield _task(violation, label, f"track {service.pk}", step="intake", page=page)


def _pressing(village: Village, violation: Violation) -> Iterator[Duty]:
    rule, cure = violation.powers.notice, cure_of(village, violation)
    if rule and rule.certified_mail and not violation.standing(Kind.NOTICE):
        page = reverse(moves.GIVE_NOTICE.route, args=[violation.pk])
        yield _task(violation, "Send the notice of violation by certified mail", "notice", page=page, cite=rule.cite)
    if violation.abatements.exclude(state=WorkState.CANCELLED).exists():
        return
    if cure and cure.governing:
        count = cure.governing.count
        due = Running(violation.pack, cure.governing.clock, count.start)
        yield _task(violation, "The time to correct ends: look at the site", "cure", due=due, cite=count.clock.cite)
    elif cure and not moves.has_posted_order(violation):
        order = violation.standing(Kind.STOP_WORK)[-1]
        if not any(one.pk > order.pk for one in violation.standing(Kind.NOTIFICATION)):
            yield _task(
                violation,
                moves.NOTIFY.label,
                "notify",
                step="issue",
                page=reverse(moves.NOTIFY.route, args=[violation.pk]),
            )
    dated = [one for one in violation.standing(*Kind) if one.due_on]
    if dated:
        last = dated[-1]
        yield _task(
            violation, f"The time in the {str(last).lower()} ends: look at the site", f"due {last.pk}", due=last.due_on
        )


def _work(village: Village, violation: Violation) -> Iterator[Duty]:
    for work in violation.abatements.order_by("id"):
        page, cite = work.get_absolute_url(), work.power.cite
        if work.state == WorkState.AUTHORIZED:
            yield _task(violation, "Finish the village's work, and bill it", f"bill {work.pk}", page=page, cite=cite)
        elif work.bill and work.due_on and work.bill.owed_today > 0:
            label, last_day = (
                "If the bill is still unpaid, put it on the tax roll",
                last_day_with_grace(work.due_on, village.calendar),
            )
            yield Duty(
                DUTY,
                work,
                "Pay the bill for the village's work",
                cite,
                page,
                last_day,
                party=work.bill.debtor,
                about=violation.number,
            )
            yield _task(
                violation,
                label,
                f"levy {work.pk}",
                step="intake",
                page=page,
                due=village.calendar.business_day(last_day, 1),
                cite=cite,
            )


def holds(project: Project) -> Iterator[Hold]:
    """An order stops all work on the site. An open violation only keeps its own permit from closing."""
    for violation in in_force.violations_reaching(project).order_by("id"):
        orders = in_force.stop_work_orders().filter(violation=violation).order_by("id")
        for order in orders:
            yield Hold(
                f"Stop-work order {violation} of {words.day(order.taken_at)} is in force. {order.scope}",
                stops_work=True,
            )
        if violation.state == State.OPEN and violation.permit and not orders:
            yield Hold(f"Violation {violation} is open.", violation.permit.number)
        for one in in_force.court_orders().filter(violation=violation):
            yield Hold(
                f"A court's {one.get_kind_display()} of {words.day(one.issued_on)} is in force.",
                stops_work=one.stops_work,
            )
