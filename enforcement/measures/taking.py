"""Warning, giving notice and ordering."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from django.urls import reverse

from accounts.models import User
from enforcement import events
from enforcement.letters import letter
from enforcement.measures import moves
from enforcement.measures.models import PAPERS, Measure
from enforcement.measures.permitted import doubts
from enforcement.measures.telling import tell
from enforcement.violations.models import Violation
from ordinances import words
from records.act import Act
from records.mail.outbox import tell_staff
from records.papers.issuing import qr_code
from records.refusals import AsksFirst, Refusal

Kind = Measure.Kind


def warn_verbally(violation: Violation, *, by: User, text: str, at: datetime | None = None) -> Measure:
    with moves.WARN_VERBALLY.making(violation, by=by, at=at) as act:
        if act.day < violation.first_day:
            raise Refusal(f"The violation dates only from {words.day(violation.first_day)}.", "at")
        measure: Measure = Measure.objects.create(
            violation=violation, kind=Kind.VERBAL_WARNING, taken_at=act.at, by=by, text=text
        )
        act.record(events.TAKEN, number=violation.number, what="verbal warning given", reason=text)
        return measure


def warn(violation: Violation, *, by: User, text: str, due_on: date | None = None) -> Measure:
    with moves.WARN.making(violation, by=by) as act:
        return _take(act, violation, Kind.WARNING, text, due_on)


def give_notice(violation: Violation, *, by: User, remedies: Sequence[str], due_on: date) -> Measure:
    """With the violation's own description and the pack's list of what may follow, these make its four contents."""
    with moves.GIVE_NOTICE.making(violation, by=by) as act:
        if not remedies:
            raise Refusal("Say what must be done.", "remedies")
        if due_on == act.day:
            raise Refusal("That leaves no time for the notice to reach them.", "due_on")
        return _take(act, violation, Kind.NOTICE, words.numbered(remedies), due_on, items=remedies)


def stop_work(
    violation: Violation,
    *,
    by: User,
    ground: str,
    text: str,
    scope: str = "",
    attempt: str = "",
    confirmed: bool = False,
) -> Measure:
    with moves.STOP_WORK.making(violation, by=by) as act:
        rule = violation.powers.stop_work
        assert rule
        if ground not in rule.grounds:
            raise Refusal("The ordinance has no such ground.", "ground")
        if rule.attempt_first and not attempt:
            raise Refusal(
                f"First try to get voluntary compliance, or say why you could not ({rule.attempt_first}).", "attempt"
            )
        if not confirmed and (found := list(doubts(violation, ground))):
            raise AsksFirst(" ".join(["The order would say that the work has no permit.", *found]))
        appealing = qr_code(act.village.link(reverse("file_appeal", args=[act.project.pk])))
        said: dict[str, Any] = {
            "ground": rule.grounds[ground],
            "attempt": attempt,
            "qr_code": appealing,
            "periods": _periods(act, violation),
        }
        order = _take(act, violation, Kind.STOP_WORK, text, None, scope or rule.scope, **said)
        tell_staff(
            act, {*violation.rules.roles("enforce"), *violation.rules.roles("issue")}, "Stop-work order issued", text
        )
        return order


def notify(violation: Violation, *, by: User, text: str) -> Measure:
    with moves.NOTIFY.making(violation, by=by) as act:
        periods = _periods(act, violation)
        return _take(
            act, violation, Kind.NOTIFICATION, text, periods=periods, order=violation.standing(Kind.STOP_WORK)[-1]
        )


def _periods(act: Act, violation: Violation) -> dict[str, str]:
    rule = violation.powers.stop_work.notification if violation.powers.stop_work else None
    return {manner: act.village.period(violation.pack, clock) for manner, clock in rule.cure.items()} if rule else {}


def state_intent(violation: Violation, *, by: User, text: str) -> Measure:
    with moves.STATE_INTENT.making(violation, by=by) as act:
        return _take(act, violation, Kind.INTENT, text, order=violation.standing(Kind.STOP_WORK)[-1])


def forewarn(violation: Violation, *, by: User, text: str, due_on: date | None = None) -> Measure:
    with moves.FOREWARN.making(violation, by=by) as act:
        return _take(act, violation, Kind.FOREWARNING, text, due_on)


def suspend(violation: Violation, *, by: User, text: str) -> Measure:
    with moves.SUSPEND.making(violation, by=by) as act:
        return _sanction(act, violation, Kind.SUSPENSION, text)


def revoke(violation: Violation, *, by: User, text: str) -> Measure:
    with moves.REVOKE.making(violation, by=by) as act:
        return _sanction(act, violation, Kind.REVOCATION, text)


def _sanction(act: Act, violation: Violation, kind: Kind, text: str) -> Measure:
    permit, notice = violation.permit, violation.standing(Kind.FOREWARNING)[-1]
    assert permit
    if notice.due_on and act.day <= notice.due_on:
        raise Refusal(f"The village's notice gave them until {words.weekday(notice.due_on)}.")
    permit.suspend() if kind == Kind.SUSPENSION else permit.revoke()
    permit.save()
    return _take(act, violation, kind, text, notice=notice)


def _take(
    act: Act, violation: Violation, kind: Kind, text: str, due_on: date | None = None, scope: str = "", **context: Any
) -> Measure:
    assert act.by
    if due_on and due_on < act.day:
        raise Refusal("This date has passed.", "due_on")
    said = {"text": text, "due_on": due_on, "scope": scope, "permit": violation.permit}
    measure: Measure = Measure(violation=violation, kind=kind, taken_at=act.at, by=act.by, **said)
    first = next(iter(measure.addressees), None)
    paper = measure.paper = letter(act, violation, PAPERS + kind, kind.label, to=first, measure=measure, **context)
    measure.save()
    grounds = [context[name] for name in ("ground", "attempt") if context.get(name)]
    act.record(
        events.TAKEN,
        paper=paper,
        number=violation.number,
        what=f"{kind.label.lower()} issued",
        items=grounds,
        reason=text,
    )
    tell(act, measure)
    return measure
