"""Recording the board's vote and its decision."""

from collections.abc import Mapping
from datetime import date

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from enforcement import events, paper_kinds
from enforcement.appeals import effects
from enforcement.appeals.models import MOTIONS, Appeal, Outcome, State, Vote
from enforcement.letters import letter
from ordinances import words
from ordinances.appeals import has_quorum
from ordinances.wisconsin import local_day
from records.act import Act
from records.moves import Move
from records.papers.issuing import send_to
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
        assert appeal.hearing_at
        if not local_day(appeal.hearing_at) <= day <= act.day:
            raise Refusal(f"Enter a date from the hearing, on {words.day(appeal.hearing_at)}, to today.", "day")
        if motion not in appeal.motions:
            raise Refusal("Choose one of these motions.", "motion")
        carried, appeal.tally = _count(act.village, appeal, votes)
        outcome = _outcome(appeal, Outcome(motion), carried)
        if outcome in (Outcome.MODIFIED, Outcome.GRANTED) and not terms:
            raise Refusal("Enter the terms that the board set.", "terms")
        unsent = Letter.objects.waiting().filter(paper__in=appeal.hearing_papers.all())
        if not confirmed:
            _ask_if_in_doubt(appeal, outcome, carried, unsent)
        unsent.update(cancelled=True)

        appeal.decide()
        appeal.decided_on = day
        appeal.outcome = outcome
        appeal.reasons = reasons
        appeal.roll_call = [[member, Vote(votes[member]).label] for member in act.village.board_members]
        appeal.terms = terms
        if outcome == appeal.motions[0]:  # Nothing changes, so there are no terms.
            appeal.terms = ""
        effect = effects.take(act, appeal)
        appeal.effect = effect or ""
        if effect is None:  # Siltline cannot carry this outcome out, so the staff must.
            appeal.awaits_office = True
        _issue_decision(act, appeal, Outcome(motion), carried)


def _outcome(appeal: Appeal, motion: Outcome, carried: bool) -> Outcome:
    if carried:
        return motion
    if motion in (Outcome.AFFIRMED, Outcome.DENIED, Outcome.DISMISSED):
        raise Refusal(f"{appeal.tally} That decides nothing. Record the motion that settled the appeal.", "motion")
    return appeal.motions[0]


def _ask_if_in_doubt(appeal: Appeal, outcome: Outcome, carried: bool, unsent: QuerySet[Letter]) -> None:
    """A decision cannot be undone, so the clerk confirms a failed motion or a gap in the notice of the hearing."""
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


def _issue_decision(act: Act, appeal: Appeal, motion: Outcome, carried: bool) -> None:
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


def _count(village: Village, appeal: Appeal, votes: Mapping[str, str]) -> tuple[bool, str]:
    """Whether the motion carried, and the tally in words."""
    if set(votes) != set(village.board_members) or not set(votes.values()) <= set(Vote):
        raise Refusal("Record a vote for each member of the board.")
    cast = list(votes.values())
    seats = village.board_seats or len(village.board_members)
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


def carry_out(appeal: Appeal, *, by: User, reason: str) -> None:
    """Record that staff have done the part of the board's decision that Siltline could not do by itself."""
    with CARRY_OUT.making(appeal, by=by) as act:
        appeal.awaits_office = False
        appeal.save()
        act.record(events.CARRIED_OUT, number=appeal.number, reason=reason)
