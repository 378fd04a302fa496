"""Corrects what was entered about an appeal: its details, the board's decision, or that this was carried out."""

from collections.abc import Mapping
from datetime import date, datetime

from accounts.models import User
from enforcement import events
from enforcement.appeals import deciding, filing, restoring
from enforcement.appeals.loose_ends import ACCUSING
from enforcement.appeals.models import Appeal, Outcome, State
from enforcement.measures.models import Measure
from ordinances import words
from ordinances.wisconsin import local_day
from permits.variances import ending as variances
from records.act import Act
from records.moves import Move
from records.papers.issuing import void
from records.projects.corrections import change_contact, changes_between, contact_in_words
from records.projects.details import Contact
from records.refusals import AsksFirst, Refusal

PUT_BACK = "The village will put right whatever was done under the mistaken record of this decision."


def _was_carried_out(appeal: Appeal) -> str:
    recorded = appeal.project.history.filter(code=events.CARRIED_OUT.code, data__number=appeal.number)
    if appeal.awaits_office or not recorded.exists():
        return "Nobody has recorded that this decision was carried out."
    return ""


CORRECT = Move[Appeal]("correct_appeal", "Correct the appeal's details or dates", ["intake"])
CORRECT_DECISION = Move[Appeal]("correct_decision", "Correct the vote or decision", ["intake"], [State.DECIDED])
UNDO_CARRY_OUT = Move[Appeal](
    "undo_carry_out",
    "Record that the decision was not carried out after all",
    ["review", "enforce"],
    [State.DECIDED],
    _was_carried_out,
)


def correct(
    appeal: Appeal,
    *,
    by: User,
    grounds: str,
    filed_at: datetime,
    reason: str,
    contact: Contact | None = None,
    by_permittee: bool | None = None,
    record_sent_on: date | None = None,
    first: date | None = None,
    second: date | None = None,
) -> None:
    """Correct who filed an appeal, when and why, the day its record was sent, and the two days of publication.

    A day that is left out is no longer on record. Whether the appeal was late is worked out again.
    """
    with CORRECT.making(appeal, by=by) as act:
        before = _details_in_words(appeal)
        if filed_at != appeal.filed_at.replace(second=0, microsecond=0):
            appeal.filed_at = filed_at
        if appeal.against:
            filing.require_made_by(appeal.against, appeal.filed_at)
            appeal.lateness = filing.lateness_of(act.village, appeal.against, local_day(appeal.filed_at))
            if contact:
                change_contact(act, appeal.appellant, contact)
            if by_permittee is not None:
                appeal.by_permittee = by_permittee
        _check_days(act, appeal, record_sent_on, first, second)
        appeal.grounds = grounds
        appeal.record_sent_on = record_sent_on
        appeal.published_on = [str(day) for day in (first, second) if day]
        changes = changes_between(before, _details_in_words(appeal))
        appeal.save()
        act.record(events.APPEAL_CORRECTED, number=appeal.number, items=changes, reason=reason)


def _check_days(act: Act, appeal: Appeal, sent_on: date | None, first: date | None, second: date | None) -> None:
    filed_on = local_day(appeal.filed_at)
    if appeal.filed_at > (appeal.hearing_at or act.at) or appeal.filed_at > act.at:
        raise Refusal("Enter a time that has passed, and is before any hearing.", "filed_at")
    if sent_on and not filed_on <= sent_on <= act.day:
        raise Refusal(f"Enter a date from {words.day(filed_on)} to today.", "record_sent_on")
    if (first or second) and not (first and second and filed_on <= first < second <= act.day):
        raise Refusal("Enter the two dates in order, from the day the appeal was filed to today.", "first")


def _details_in_words(appeal: Appeal) -> dict[str, str]:
    return contact_in_words(appeal.appellant) | {
        "Holds or applied for the permit": "yes" if appeal.by_permittee else "no",
        "Filed": words.moment(appeal.filed_at),
        "Grounds": " ".join(appeal.grounds.split()),
        "File sent to the board": words.day(appeal.record_sent_on) if appeal.record_sent_on else "",
        "Published": words.listed(words.day(date.fromisoformat(day)) for day in appeal.published_on),
    }


def correct_decision(
    appeal: Appeal,
    *,
    by: User,
    day: date,
    motion: str,
    votes: Mapping[str, str],
    reasons: str,
    reason: str,
    terms: str = "",
    confirmed: bool = False,
) -> None:
    """Replace a mistaken record of what the board decided, and send each party the right decision.

    A different outcome takes effect now. A notice, order or permit that a mistaken reversal ended is put back.
    Whatever else the mistake had done is left for staff.
    """
    with CORRECT_DECISION.making(appeal, by=by) as act:
        assert appeal.decision
        before = _decision_in_words(appeal)
        had_effect = appeal.outcome in (Outcome.REVERSED, Outcome.MODIFIED) and bool(appeal.effect)
        ended = restoring.restorable(appeal)
        members = [member for member, _ in appeal.roll_call]
        outcome, carried = deciding.take_vote(act, appeal, members, day, motion, votes, terms)
        deciding.write_down(appeal, outcome, reasons, terms)
        after = _decision_in_words(appeal)
        changes = changes_between(before, after)
        act.record(events.DECISION_CORRECTED, number=appeal.number, items=changes, reason=reason)
        if (before["Outcome"], before["Terms"]) != (after["Outcome"], after["Terms"]):
            if outcome == Outcome.REVERSED:
                ended = None
            if had_effect and not confirmed:
                raise AsksFirst(_what_follows(appeal, ended))
            _take_effect_afresh(act, appeal, reason, had_effect=had_effect, ended=ended)
        void(appeal.decision, f"It was recorded wrongly, and has been replaced: {reason}")
        deciding.issue_decision(act, appeal, Outcome(motion), carried)


def _what_follows(appeal: Appeal, ended: restoring.Restorable | None) -> str:
    done = f"The decision as first recorded has taken effect: “{appeal.effect}”"
    if ended:
        return (
            f"{done} {restoring.named(ended)} will stand again at once, with the dates that it had. Staff will get "
            "a task to put right anything else, such as a placard that was taken down or a charge that was dropped."
        )
    return (
        f"{done} Correcting the record does not undo that. "
        "Staff will get a task to put it right, as by issuing an order again."
    )


def _take_effect_afresh(
    act: Act, appeal: Appeal, reason: str, *, had_effect: bool, ended: restoring.Restorable | None
) -> None:
    if ended:
        restoring.restore(act, appeal, ended)
    if appeal.variance:
        obstacle = variances.cannot_reopen(appeal.variance)
        if obstacle:
            raise Refusal(f"The outcome and the terms can no longer be changed. {obstacle}")
        variances.reopen(act, appeal.variance, reason)
    if had_effect and appeal.outcome != Outcome.REVERSED:
        deciding.put_in_question(appeal, None)
    appeal.awaits_office = False
    deciding.put_into_effect(act, appeal)
    if had_effect:
        appeal.awaits_office = True
        if appeal.outcome in (Outcome.AFFIRMED, Outcome.DISMISSED):
            appeal.effect = ""  # It would say that the decision had ended, which only the mistake did.
        if ended:
            appeal.effect = f"{restoring.named(ended)} stands again. {appeal.effect}".strip()
        appeal.effect = f"{appeal.effect} {PUT_BACK}".strip()


def _decision_in_words(appeal: Appeal) -> dict[str, str]:
    assert appeal.decided_on
    return {
        "Voted on": words.day(appeal.decided_on),
        "Outcome": Outcome(appeal.outcome).label,
        "Votes": "; ".join(f"{member}: {vote.lower()}" for member, vote in appeal.roll_call),
        "Reasons": " ".join(appeal.reasons.split()),
        "Terms": " ".join(appeal.terms.split()),
    }


def undo_carry_out(appeal: Appeal, *, by: User, reason: str) -> None:
    """Put a decision back on the desk, because it was recorded as carried out by mistake."""
    with UNDO_CARRY_OUT.making(appeal, by=by) as act:
        appeal.awaits_office = True
        appeal.save()
        accused = Measure.objects.filter(paper=appeal.against_id, kind__in=ACCUSING)
        if appeal.outcome == Outcome.REVERSED and accused.exists():
            deciding.put_in_question(appeal, appeal.decided_on)
        act.record(events.NOT_CARRIED_OUT, number=appeal.number, reason=reason)
