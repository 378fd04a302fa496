"""Recording the board's vote and its decision."""

from collections.abc import Mapping, Sequence
from datetime import date

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from enforcement import events, paper_kinds
from enforcement.appeals import effects
from enforcement.appeals.ending import why_moot
from enforcement.appeals.loose_ends import loose_ends
from enforcement.appeals.models import MOTIONS, Appeal, Outcome, State, Vote, violation_behind
from enforcement.letters import letter
from enforcement.violations.models import FOUNDED
from ordinances import words
from ordinances.appeals import has_quorum
from ordinances.wisconsin import local_day
from records.act import Act
from records.moves import Move
from records.papers.issuing import notify_one, send_to
from records.papers.models import Letter
from records.refusals import AsksFirst, Refusal
from records.village.models import Village


def _can_vote(appeal: Appeal) -> str:
    if appeal.hearing_at and local_day(appeal.hearing_at) > timezone.localdate():
        return f"The hearing is not until {words.weekday(appeal.hearing_at)}."
    if not Village.objects.get().board_members:
        return "First name the board's members, under Settings."
    return ""


def _awaits_office(appeal: Appeal) -> str:
    if not appeal.awaits_office:
        return "Nothing in this decision is waiting to be carried out."
    undone = [f"{end.label}." for end in loose_ends(appeal) if not end.may_stand]
    if undone:
        return " ".join(["The decision has not been carried out yet.", *undone])
    return ""


DECIDE = Move[Appeal](
    "decide_appeal", "Record the vote and decision", ["intake"], transition=Appeal.decide, guard=_can_vote
)
CARRY_OUT = Move[Appeal](
    "carry_out",
    "Record that the decision was carried out",
    ["review", "enforce"],
    [State.DECIDED],
    _awaits_office,
)


def decide(
    appeal: Appeal,
    *,
    by: User,
    day: date,
    motion: str,
    votes: Mapping[str, str],
    reasons: str,
    terms: str = "",
    confirmed: bool = False,
) -> None:
    """Record the board's vote, put its decision into effect, and send the written decision to each party.

    The pack's `appeals` says what majority a motion needs. If a motion to change something fails, nothing changes:
    the village's decision is affirmed, or the variance is denied.
    """
    with DECIDE.making(appeal, by=by) as act:
        outcome, carried = take_vote(act, appeal, act.village.board_members, day, motion, votes, terms)
        unsent = Letter.objects.waiting().filter(paper__in=appeal.hearing_papers.all())
        if not confirmed:
            _ask_if_in_doubt(appeal, outcome, carried, unsent)
        unsent.update(cancelled=True)

        appeal.decide()
        write_down(appeal, outcome, reasons, terms)
        put_into_effect(act, appeal)
        issue_decision(act, appeal, Outcome(motion), carried)


def take_vote(
    act: Act, appeal: Appeal, members: Sequence[str], day: date, motion: str, votes: Mapping[str, str], terms: str
) -> tuple[Outcome, bool]:
    """Check a vote, and note it on the appeal. Return the outcome, and whether the motion carried."""
    assert appeal.hearing_at
    if not local_day(appeal.hearing_at) <= day <= act.day:
        raise Refusal(f"Enter a date from the hearing, on {words.day(appeal.hearing_at)}, to today.", "day")
    if motion not in appeal.motions:
        raise Refusal(f"{why_moot(appeal)} Choose one of these motions.".strip(), "motion")
    carried, appeal.tally = _count(act.village, appeal, members, votes)
    outcome = _outcome(appeal, Outcome(motion), carried)
    if outcome in (Outcome.MODIFIED, Outcome.GRANTED) and not terms:
        raise Refusal("Enter the terms that the board set.", "terms")
    appeal.decided_on = day
    appeal.roll_call = [[member, Vote(votes[member]).label] for member in members]
    return outcome, carried


def write_down(appeal: Appeal, outcome: Outcome, reasons: str, terms: str) -> None:
    appeal.outcome = outcome
    appeal.reasons = reasons
    appeal.terms = terms
    if outcome == appeal.motions[0]:  # Nothing changes, so there are no terms.
        appeal.terms = ""


def put_into_effect(act: Act, appeal: Appeal) -> None:
    effect = effects.take(act, appeal)
    appeal.effect = effect or ""
    if effect is None:  # Siltline cannot carry this outcome out, so the staff must.
        appeal.awaits_office = True


def _outcome(appeal: Appeal, motion: Outcome, carried: bool) -> Outcome:
    if carried:
        return motion
    if motion in (Outcome.AFFIRMED, Outcome.DENIED, Outcome.DISMISSED) or appeal.earlier_reversal:
        raise Refusal(f"{appeal.tally} That decides nothing. Record the motion that settled the appeal.", "motion")
    return appeal.motions[0]


def _ask_if_in_doubt(appeal: Appeal, outcome: Outcome, carried: bool, unsent: QuerySet[Letter]) -> None:
    """A decision takes effect at once, so the clerk confirms a failed motion or a gap in the notice of the hearing."""
    doubts = []
    untold = words.listed(waiting.to.name for waiting in unsent.order_by("id"))
    if untold:
        doubts.append(f"The letter about the hearing is not recorded as sent to {untold}.")
    if not carried:
        doubts.append(f"{appeal.tally} So {outcome.label}.")
    if appeal.procedure.class_2 and not appeal.published_on:
        doubts.append("No publication of the notice is on record.")
    if doubts:
        raise AsksFirst(" ".join(doubts))


def issue_decision(act: Act, appeal: Appeal, motion: Outcome, carried: bool) -> None:
    """Write the decision, save the appeal with it, and send it to each party."""
    appeal.decision = letter(
        act,
        appeal,
        paper_kinds.BOARD_DECISION,
        "Decision on appeal",
        to=appeal.appellant,
        motion=MOTIONS[motion].lower(),
        carried=carried,
    )
    appeal.save()
    outcome = Outcome(appeal.outcome).label
    act.record(
        events.DECIDED,
        paper=appeal.decision,
        number=appeal.number,
        outcome=outcome,
        items=[appeal.tally],
        reason=appeal.effect,
    )
    for party in appeal.parties:
        send_to(act, appeal.decision, party, f"{outcome.capitalize()}. {appeal.effect}", by_letter=True)


def _count(village: Village, appeal: Appeal, members: Sequence[str], votes: Mapping[str, str]) -> tuple[bool, str]:
    """Whether the motion carried, and the tally in words."""
    if set(votes) != set(members) or not set(votes.values()) <= set(Vote):
        raise Refusal("Record a vote for each member of the board.")
    cast = list(votes.values())
    seats = village.board_seats or len(members)
    present = len(cast) - cast.count(Vote.ABSENT)
    if not has_quorum(seats, present):
        raise Refusal(f"There was no quorum: {present} of {seats} were present. Set another hearing.")

    rule = appeal.procedure
    ayes = cast.count(Vote.FOR)
    noes = cast.count(Vote.AGAINST)
    needed = rule.votes_needed(seats, present)
    carried = ayes >= needed
    result = "carried" if carried else "failed"
    if rule.majority_of == "members":
        majority = f"a majority of the board's {seats} seats"
    else:
        majority = f"a majority of the {present} present"
    return carried, f"The motion {result}, {ayes} to {noes}: it needed {needed}, {majority} ({rule.majority_cite})."


def carry_out(appeal: Appeal, *, by: User, reason: str, why_it_stands: str = "") -> None:
    """Record that staff have done the part of the board's decision that Siltline could not do by itself.

    Whatever rested on a reversed notice or order must have been undone, or else be explained by `why_it_stands`.
    """
    with CARRY_OUT.making(appeal, by=by) as act:
        standing = loose_ends(appeal)
        items = []
        if standing:
            if not why_it_stands:
                left = " ".join(f"{end.label}." for end in standing)
                raise Refusal(f"{left} Undo each of these first, or say why it stands.", "why_it_stands")
            items.append(f"What rested on the reversed decision stands: {why_it_stands}")
        if any(end.name == "violation" for end in standing):
            put_in_question(appeal, None)
        appeal.awaits_office = False
        appeal.save()
        act.record(events.CARRIED_OUT, number=appeal.number, items=items, reason=reason)
        if standing:
            subject = f"After the decision on appeal {appeal}"
            text = f"The village has looked again at what rested on the reversed decision. It stands: {why_it_stands}"
            for party in appeal.parties:
                notify_one(act, party, subject, text)


def put_in_question(appeal: Appeal, day: date | None) -> None:
    """Stop the count of days on the violation behind an appeal at this day, or with None let it run again."""
    violation = appeal.against and violation_behind(appeal.against)
    if violation and violation.state in FOUNDED:
        violation.questioned_on = day and max(day, violation.first_day)
        violation.save()
