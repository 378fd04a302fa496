"""Correcting the print queue's record: a letter that never went, went on another day, or should go after all."""

from collections.abc import Callable
from datetime import date, datetime
from typing import Any

from django.utils import timezone

from accounts.models import User
from ordinances import words
from ordinances.wisconsin import local_day, start_of
from records import events
from records.access import FRONT_OFFICE
from records.act import Act
from records.acting import acting_on
from records.papers.envelopes import ServiceRule, service_rule
from records.papers.models import Delivery, Letter, VoidMark
from records.projects.forms import StaffReasonForm
from records.refusals import Refusal
from records.step_page import StepPage
from ui import fields
from ui.forms import Form, Group

# A higher app that acts when a letter is sent adds here how to undo or move that. It is given the letter as it now
# stands, and the time at which it had been recorded as sent.
WHEN_SENDING_CORRECTED: list[Callable[[Act, Letter, datetime], None]] = []

NOT_SENT = "This letter is not recorded as sent."
NEVER_WENT, WENT_OTHERWISE = "unsent", "otherwise"


def unsend(letter: Letter, *, by: User, reason: str, confirmed: bool = False) -> None:
    """Put a letter that never went out back in the queue. Whatever its sending did in law is undone."""
    with acting_on(letter.paper.project, letter, by=by, who=FRONT_OFFICE, confirmed=confirmed) as act:
        was_sent_at = letter.sent_at
        if not was_sent_at:
            raise Refusal(NOT_SENT)
        letter.sent_at = None
        letter.sent_how = letter.reference = ""
        letter.printed_at = None  # Or the next batch would tick it again.
        letter.cancelled = _is_void(letter)
        letter.save()
        title, name = letter.paper.title, letter.to.name
        act.record(events.LETTER_UNSENT, title=title, name=name, day=local_day(was_sent_at), reason=reason)
        _follow(act, letter, was_sent_at)


def correct_sending(
    letter: Letter, *, by: User, how: Delivery, day: date, reason: str, reference: str = "", confirmed: bool = False
) -> None:
    """Correct how or when a letter went out. Whatever counts from its sending then counts from the true day."""
    with acting_on(letter.paper.project, letter, by=by, who=FRONT_OFFICE, confirmed=confirmed) as act:
        was_sent_at = letter.sent_at
        if not was_sent_at:
            raise Refusal(NOT_SENT)
        if (day, how, reference) == (local_day(was_sent_at), letter.sent_how, letter.reference):
            raise Refusal("Nothing was changed.")
        written_on = local_day(letter.paper.issued_at)
        if not written_on <= day <= act.day:
            raise Refusal(f"Enter a day from {words.day(written_on)}, when it was written, to today.", "day")
        if day != local_day(was_sent_at):
            letter.sent_at = max(start_of(day), letter.paper.issued_at)
        letter.sent_how = how
        letter.reference = reference
        letter.save()
        title, name = letter.paper.title, letter.to.name
        items = [f"Tracking number, or who took it: {reference}"] if reference else []
        act.record(events.SENDING_CORRECTED, title=title, name=name, how=how.label, day=day, items=items, reason=reason)
        _follow(act, letter, was_sent_at)


def _follow(act: Act, letter: Letter, was_sent_at: datetime) -> None:
    for follow in WHEN_SENDING_CORRECTED:
        follow(act, letter, was_sent_at)


def _is_void(letter: Letter) -> bool:
    return VoidMark.objects.filter(paper=letter.paper_id).exists()


def _obstacle_to_restoring(letter: Letter) -> str:
    if not (letter.dropped and letter.cancelled):
        return "Nobody took this letter out of the queue."
    if _is_void(letter):
        return "This document is void, and must not be sent."
    return ""


def restore_letter(letter: Letter, *, by: User, reason: str) -> None:
    """Put back in the queue a letter that a person took out by mistake."""
    with acting_on(letter.paper.project, letter, by=by, who=FRONT_OFFICE) as act:
        if obstacle := _obstacle_to_restoring(letter):
            raise Refusal(obstacle)
        letter.cancelled = letter.dropped = False
        letter.printed_at = None
        letter.save()
        act.record(events.LETTER_RESTORED, title=letter.paper.title, name=letter.to.name, reason=reason)


class SendingForm(Form):
    what = fields.Radios(
        label="What was wrong?",
        choices=[
            (NEVER_WENT, "It has not gone out. Put it back in the print queue."),
            (WENT_OTHERWISE, "It went out, but on another day, in another way or with another number."),
        ],
    )
    how = fields.Radios(label="How did it go out?", choices=fields.labelled(Delivery), required=False)
    day = fields.Day(label="When did it go out?", past=True, required=False)
    reference = fields.Line(label="Tracking number, or who took it", required=False)
    reason = fields.Reason(help_text="The applicant can read this reason.")
    sometimes_needed = ["how", "day"]
    groups = [Group("The mistake", ["what", "reason"]), Group("If it did go out", ["how", "day", "reference"])]

    def __init__(self, *args: Any, rule: ServiceRule | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if rule:
            self.offer("how", dict(fields.labelled(rule.ways)))

    def clean(self) -> None:
        if self.cleaned_data.get("what") == WENT_OTHERWISE:
            self.require("how", "Say how it went out.")
            self.require("day", "Enter the day on which it went out.")


class CorrectSending(StepPage[Letter]):
    model = Letter
    who = FRONT_OFFICE
    form_class = SendingForm
    title = "Correct a mailing"
    button = "Make the correction"
    done = "The record of the mailing is corrected."

    def blocked(self) -> str:
        return "" if self.subject.sent_at else NOT_SENT

    def form_options(self) -> dict[str, Any]:
        return {"rule": service_rule(self.subject)}

    def initial(self) -> dict[str, Any]:
        letter = self.subject
        return {"how": letter.sent_how, "day": timezone.localdate(letter.sent_at), "reference": letter.reference}

    def context(self) -> dict[str, Any]:
        letter = self.subject
        if not letter.sent_at:
            return {"lead": NOT_SENT}
        return {
            "lead": f"“{letter}” is recorded as sent {letter.get_sent_how_display()} on {words.day(letter.sent_at)}. "
            "If sending it ended a review period or served a notice, that is corrected too."
        }

    def perform(self, *, what: str, how: str, day: date, reference: str, reason: str) -> None:
        letter, user = self.subject, self.request.user
        if what == NEVER_WENT:
            unsend(letter, by=user, reason=reason, confirmed=self.confirmed)
            if not (letter.cancelled or letter.sent_at):
                self.done = "The letter is back in the print queue."
            return
        correct_sending(
            letter, by=user, how=Delivery(how), day=day, reference=reference, reason=reason, confirmed=self.confirmed
        )


class RestoreLetter(StepPage[Letter]):
    model = Letter
    who = FRONT_OFFICE
    form_class = StaffReasonForm
    title = "Send this letter after all"
    button = "Put it back in the queue"
    done = "The letter is back in the print queue."

    def blocked(self) -> str:
        return _obstacle_to_restoring(self.subject)

    def context(self) -> dict[str, Any]:
        return {"lead": f"{self.subject}. Check that it still says what is so."}

    def perform(self, *, reason: str) -> None:
        restore_letter(self.subject, by=self.request.user, reason=reason)
