"""Sending a plan to the board that decides it, and recording the vote. Approving or disapproving then issues it."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from django.utils import timezone

from accounts.models import User
from ordinances import words
from ordinances.permit_rules import PermitRules
from ordinances.wisconsin import local_day
from permits import events
from permits.board import waiting
from permits.board.models import Meeting, decision_in_words, meeting_on
from permits.review import clock
from permits.review.models import Review
from permits.review.prerequisites import has_begun
from permits.review.states import DECIDABLE, State
from permits.review.steps.base import ReviewPage
from records.act import Act
from records.mail.outbox import tell_staff
from records.moves import Move
from records.papers.issuing import notify
from records.refusals import Refusal
from ui import fields
from ui.forms import Form

Outcome = Meeting.Outcome
MOST_MEMBERS = 50


def board_decides(rules: PermitRules) -> bool:
    return bool(rules.board)


def _name(review: Review) -> str:
    assert review.rules.board
    return review.rules.board.body


def _not_before_receipt(review: Review, day: date) -> None:
    received_on = local_day(review.application.received_at or review.items_received_at)
    if day < received_on:
        raise Refusal(f"The application was not received until {words.day(received_on)}.", "day")


SET_MEETING = Move[Review](
    "set_meeting",
    "Set the board's meeting",
    steps=["review", "inform"],
    states=DECIDABLE,
    guard=has_begun,
    offered=board_decides,
)


def set_meeting(review: Review, *, by: User, day: date, advice: str = "") -> None:
    """It takes the place of any earlier meeting and vote. The `advice` is on record, so the board's packet has it."""
    with SET_MEETING.making(review, by=by) as act:
        _not_before_receipt(review, day)
        unvoted = {"day": day, "outcome": "", "ayes": 0, "noes": 0, "plan_version": 0}
        Meeting.objects.update_or_create(review=review, defaults=unvoted)
        act.record(events.MEETING_SET, number=review.number, board=_name(review), day=day, reason=advice)
        if day >= act.day:
            text = f"The {_name(review)} takes up your application on {words.weekday(day)}.\n\n{advice}"
            notify(act, f"The meeting on {review.number}", text.strip(), topic=review)


class MeetingForm(Form):
    day = fields.Day(label="Day of the meeting")
    advice = fields.Text(
        label="The reviewer's advice to the board",
        help_text="It goes into the board's packet, which you make on the project's page. The applicant reads it too.",
        max_length=4000,
        required=False,
    )


class SetMeeting(ReviewPage):
    move = SET_MEETING
    action = set_meeting
    form_class = MeetingForm
    lead = "The review period keeps running until the applicant is told of the decision."
    button = "Set the meeting"
    done = "The meeting is set."

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        yield from waiting.warnings_about(self.subject, answers["day"])
        if (meeting := meeting_on(self.subject)) and meeting.outcome:
            yield f"The record says that the {_name(self.subject)} {meeting.vote}. This removes that vote."


RECORD_VOTE = Move[Review](
    "record_vote",
    "Record the board's vote",
    steps=["review", "inform"],
    states=DECIDABLE,
    guard=has_begun,
    offered=board_decides,
)


def record_vote(review: Review, *, by: User, outcome: str, day: date, ayes: int, noes: int) -> None:
    """A later entry takes the place of an earlier one."""
    with RECORD_VOTE.making(review, by=by) as act:
        meeting = meeting_on(review) or Meeting(review=review)
        meeting.outcome, meeting.plan_version = outcome, review.plan.version
        _enter(act, meeting, day, ayes, noes)
        act.record(events.VOTED, number=review.number, board=_name(review), vote=meeting.vote)
        text = f"The {_name(review)} {meeting.vote}. Issue that decision now. {clock.in_words(review)}"
        tell_staff(act, review.rules.steps.review, f"The vote on {review.number}", text)


def _enter(act: Act, meeting: Meeting, day: date, ayes: int, noes: int) -> None:
    _not_before_receipt(meeting.review, day)
    if day > act.day:
        raise Refusal("That day has not come yet.", "day")
    if meeting.outcome == Outcome.APPROVED and ayes <= noes:
        raise Refusal("An approval needs more votes for it than against.", "ayes")
    if not ayes + noes:
        raise Refusal("Enter the votes that were cast.", "noes")
    meeting.day, meeting.ayes, meeting.noes = day, ayes, noes
    meeting.save()


class CountForm(Form):
    day = fields.Day(label="Day of the vote", past=True)
    ayes = fields.Count(label="Votes for approval", min_value=0, max_value=MOST_MEMBERS)
    noes = fields.Count(label="Votes against approval", min_value=0, max_value=MOST_MEMBERS)


class VoteForm(CountForm):
    outcome = fields.Radios(label="What did the board decide?", choices=Outcome.choices)
    field_order = ["outcome"]


class VotePage(ReviewPage):
    def initial(self) -> dict[str, Any]:
        meeting = meeting_on(self.subject)
        if meeting and meeting.outcome:
            return {"outcome": meeting.outcome, "day": meeting.day, "ayes": meeting.ayes, "noes": meeting.noes}
        if meeting and meeting.day <= timezone.localdate():
            return {"day": meeting.day}
        return {}


class RecordVote(VotePage):
    move = RECORD_VOTE
    action = record_vote
    form_class = VoteForm
    lead = "Copy it from the minutes. The reviewer then issues the permit or the disapproval in the board's name."
    button = "Record the vote"
    done = "The vote is recorded. The review period runs until the decision is issued and the applicant is told."

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        if answers["outcome"] == Outcome.DISAPPROVED and answers["ayes"] > answers["noes"]:
            yield "More members voted for approval than against, yet you say that the plan was disapproved."
        plan = self.subject.plan
        if plan.version > 1 and (came := local_day(plan.received_at)) > answers["day"]:
            yield (
                f"Version {plan.version} of the plan came in on {words.day(came)}, after that vote. "
                "Going on records that the board voted on this version."
            )


def _was_the_boards(review: Review) -> str:
    if decision_in_words(review, Outcome(review.state)):
        return ""
    return "This decision does not rest on a vote that is on record."


CORRECT_VOTE = Move[Review](
    "correct_vote",
    "Correct the board's vote",
    steps=["review", "inform"],
    states=[State.APPROVED, State.DISAPPROVED],
    guard=_was_the_boards,
    offered=board_decides,
)


def correct_vote(review: Review, *, by: User, day: date, ayes: int, noes: int, reason: str) -> None:
    """Correct the day or the count once the decision has issued. A permit's new edition follows by itself."""
    with CORRECT_VOTE.making(review, by=by) as act:
        meeting, notice = meeting_on(review), review.notice
        assert meeting
        assert notice
        if (day, ayes, noes) == (meeting.day, meeting.ayes, meeting.noes):
            raise Refusal("Nothing was changed.")
        if day > local_day(notice.paper.issued_at):
            raise Refusal(f"The decision was written on {words.day(notice.paper.issued_at)}, before that day.", "day")
        _enter(act, meeting, day, ayes, noes)
        act.record(events.VOTE_CORRECTED, number=review.number, board=_name(review), vote=meeting.vote, reason=reason)
        if review.state == State.DISAPPROVED:
            text = f"The {_name(review)} {meeting.vote}. The decision stands. {reason}"
            notify(act, f"Correction: the vote on {review.number}", text, topic=review)


class CorrectionForm(CountForm):
    reason = fields.Reason(help_text="The applicant can read this reason.")


class CorrectVote(VotePage):
    move = CORRECT_VOTE
    action = correct_vote
    form_class = CorrectionForm
    lead = "The decision has been issued, so it stands. This corrects the day and the count, and tells the applicant."
    button = "Make the correction"
    done = "The vote is corrected."
