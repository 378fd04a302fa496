"""Recording the board's vote and its decision."""

from collections.abc import Mapping
from datetime import date

from django.utils import timezone

from accounts.models import User
from enforcement import events, paper_kinds
from enforcement.appeals import effects
from enforcement.appeals.models import MOTIONS, Appeal, Outcome, State, Vote
from enforcement.letters import letter
from ordinances import words
from ordinances.appeals import has_quorum
from ordinances.wisconsin import local_day
from records.moves import Move
from records.papers.issuing import send_to
from records.papers.models import Letter
from records.refusals import AsksFirst, Refusal
from records.village.models import Village


def _can_vote(appeal: Appeal) -> str:
    if appeal.hearing_at and local_day(appeal.hearing_at) > timezone.localdate():
        return f"The hearing is not until {words.weekday(appeal.hearing_at)}."
    return "" if Village.objects.get().board_members else "First name the board's members, under Settings."


DECIDE = Move[Appeal](
    "decide_appeal", "Record the vote and decision", ["intake"], transition=Appeal.decide, guard=_can_vote
)
CARRY_OUT = Move[Appeal](
    "carry_out",
    "Record that it was carried out",
    ["review", "enforce"],
    [State.DECIDED],
    lambda one: "Nothing waits." * (not one.awaits_office),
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
    """A motion that lacks its majority changes nothing: the decision stands, or the variance is denied."""
    with DECIDE.making(appeal, by=by) as act:
        assert appeal.hearing_at
        if not local_day(appeal.hearing_at) <= day <= act.day:
            raise Refusal(f"It must be from the hearing, on {words.day(appeal.hearing_at)}, to today.", "day")
        if motion not in appeal.motions:
            raise Refusal("Choose one of these.", "motion")
        carried, appeal.tally = _count(act.village, appeal, votes)
        if not carried and motion in (Outcome.AFFIRMED, Outcome.DENIED, Outcome.DISMISSED):
            raise Refusal(f"{appeal.tally} That decides nothing. Record the motion that settled it.", "motion")
        outcome = Outcome(motion) if carried else appeal.motions[0]
        if outcome in (Outcome.MODIFIED, Outcome.GRANTED) and not terms:
            raise Refusal("Say on what terms.", "terms")
        unsent = Letter.objects.waiting().filter(paper__in=appeal.hearing_papers.all())
        untold = words.listed(one.to.name for one in unsent.order_by("id"))
        doubts = {
            f"The letter about the hearing is not recorded as sent to {untold}.": untold,
            f"{appeal.tally} So {outcome.label}.": not carried,
            "No publication of the notice is on record.": appeal.procedure.class_2 and not appeal.published_on,
        }
        if any(doubts.values()) and not confirmed:
            raise AsksFirst(" ".join(doubt for doubt, holds in doubts.items() if holds))
        unsent.update(cancelled=True)
        appeal.decide()
        appeal.decided_on, appeal.outcome, appeal.reasons = day, outcome, reasons
        appeal.roll_call = [[member, Vote(votes[member]).label] for member in act.village.board_members]
        appeal.terms = terms if outcome != appeal.motions[0] else ""
        effect = effects.take(act, appeal)
        appeal.effect, appeal.awaits_office = effect or "", appeal.awaits_office or effect is None
        appeal.decision = letter(
            act,
            appeal,
            paper_kinds.BOARD_DECISION,
            "Decision on appeal",
            to=appeal.appellant,
            motion=MOTIONS[Outcome(motion)].lower(),
            carried=carried,
        )
        appeal.save()
        act.record(
            events.DECIDED,
            paper=appeal.decision,
            number=appeal.number,
            outcome=outcome.label,
            items=[appeal.tally],
            reason=appeal.effect,
        )
        for party in appeal.parties:
            send_to(act, appeal.decision, party, f"{outcome.label.capitalize()}. {appeal.effect}", by_letter=True)


def _count(village: Village, appeal: Appeal, votes: Mapping[str, str]) -> tuple[bool, str]:
    if set(votes) != set(village.board_members) or not set(votes.values()) <= set(Vote):
        raise Refusal("Record a vote for each member of the board.")
    cast, seats, rule = list(votes.values()), village.board_seats or len(village.board_members), appeal.procedure
    present, ayes = len(cast) - cast.count(Vote.ABSENT), cast.count(Vote.FOR)
    if not has_quorum(seats, present):
        raise Refusal(f"There was no quorum: {present} of {seats} were present. Set another hearing.")
    needed = rule.votes_needed(seats, present)
    of = f"the board's {seats} seats" if rule.majority_of == "members" else f"the {present} present"
    result = "carried" if ayes >= needed else "failed"
    tally = f"The motion {result}, {ayes} to {cast.count(Vote.AGAINST)}: it needed {needed}"
    return ayes >= needed, f"{tally}, a majority of {of} ({rule.majority_cite})."


def carry_out(appeal: Appeal, *, by: User, reason: str) -> None:
    with CARRY_OUT.making(appeal, by=by) as act:
        appeal.awaits_office = False
        appeal.save()
        act.record(events.CARRIED_OUT, number=appeal.number, reason=reason)
