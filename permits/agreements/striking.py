"""Removing a signing or a recording that never happened, as when it was entered on the wrong agreement."""

from collections.abc import Iterator
from typing import Any

from accounts.models import User
from ordinances import words
from permits import events
from permits.agreements.actions import STRIKE
from permits.agreements.models import Agreement
from permits.issued.models import Permit
from records.mail.outbox import tell_parties, tell_staff
from records.move_page import OwnPage
from records.strike_page import StrikePage


def strike_step(agreement: Agreement, *, by: User, reason: str) -> None:
    """Remove the recording or, if there is none, the signing. It is then owed again."""
    with STRIKE.making(agreement, by=by) as act:
        what = "recorded" if agreement.recorded_on else "signed"
        agreement.step_back()
        agreement.save()
        act.record(events.AGREEMENT_STEP_STRUCK, title=str(agreement), what=what, reason=reason)
        subject = f"The {str(agreement).lower()} has not been {what}"
        text = f"The village's record that it had been {what} was mistaken: {reason}"
        tell_parties(act, subject, text)
        tell_staff(act, agreement.rules.roles("review"), subject, text)


class StrikeStep(StrikePage[Agreement], OwnPage[Agreement]):
    model = Agreement
    move = STRIKE
    action = strike_step
    follows = "It will be owed again."

    def entry(self) -> str:
        agreement = self.subject
        if agreement.recorded_on:
            return f"Recorded on {words.day(agreement.recorded_on)} as document {agreement.recorded_as}"
        if agreement.signed_on:
            return f"Signed on {words.day(agreement.signed_on)}"
        return str(agreement)

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        yield from super().doubts(answers)
        agreement = self.subject
        if not (agreement.recorded_on and agreement.rules.recording):
            return
        for permit in Permit.objects.standing().of(agreement.project):
            yield f"{permit} was issued on the strength of this recording. It stays issued."
