"""Withdrawing a note that was added in error, as to the wrong project. It stays in the history, for staff alone."""

from datetime import timedelta
from html import unescape
from typing import Any

from django.utils.html import strip_tags

from accounts.models import User
from ordinances import words
from ordinances.wisconsin import local_day
from records import events
from records.access import WORKING_STAFF
from records.act import Act
from records.acting import acting_on
from records.documents.models import STAFF_FILES
from records.history.models import Event, WithdrawnNote
from records.mail.models import Message
from records.mail.outbox import write
from records.paper_kinds import MESSAGE
from records.papers.issuing import issue, queue_letter, void
from records.projects.actions import NOTE_SUBJECT
from records.refusals import Refusal
from records.step_page import StepPage
from ui.forms import ReasonForm

ONE_ACTION = timedelta(minutes=1)  # A note's mail and letters are written within this time of the note itself.


def _obstacle(note: Event) -> str:
    if not note.is_note:
        return "This entry is not a note."
    if WithdrawnNote.objects.filter(note=note).exists():
        return "This note has already been withdrawn."
    return ""


def withdraw_note(note: Event, *, by: User, reason: str) -> None:
    """Stop showing a note and its files to the parties, stop what has not gone out, and tell those who had it."""
    assert note.project
    with acting_on(note.project, by=by, who=WORKING_STAFF) as act:
        if obstacle := _obstacle(note):
            raise Refusal(obstacle)
        is_for_staff = note.code == events.NOTE.code
        files = act.project.documents.filter(
            kind=STAFF_FILES, received_at=note.at, name__in=note.listed, staff_only=is_for_staff, withdrawals=None
        )
        WithdrawnNote.objects.create(note=note).documents.set(files)
        if is_for_staff:
            act.record(events.STAFF_NOTE_WITHDRAWN, day=local_day(note.at), reason=reason)
            return
        act.record(events.NOTE_WITHDRAWN, day=local_day(note.at), reason=reason)
        if note.data.get("reason"):  # Files alone are sent to nobody.
            _recall(act, note, reason)


def _recall(act: Act, note: Event, reason: str) -> None:
    subject = "A note is withdrawn"
    text = f"The village's note of {words.day(note.at)} was sent in error. Do not rely on it.\n\n{reason}"
    with_the_note = (note.at, note.at + ONE_ACTION)

    told = []
    mail = Message.objects.filter(project=act.project, subject__startswith=NOTE_SUBJECT, made_at__range=with_the_note)
    for message in mail:
        if not _carries(message.body, note):
            continue
        if message.sent_at or message.tries:  # A try that seemed to fail may have arrived.
            told.append(message.to)
        mail.filter(pk=message.pk, sent_at=None).update(next_try_at=None, dismissed=True)
    write(act.village, told, f"{subject}: {act.project}", text, project=act.project)

    for paper in act.project.papers.filter(kind=MESSAGE.code, title=NOTE_SUBJECT, issued_at__range=with_the_note):
        if not _carries(unescape(strip_tags(paper.html)), note):
            continue
        void(paper, f"The note was withdrawn: {reason}")
        for letter in paper.letters.filter(sent_at__isnull=False):
            queue_letter(act, issue(act, MESSAGE, subject, to=letter.to, text=text), letter.to)


def _carries(text: str, note: Event) -> bool:
    """Whether it has the note's words, however its lines are broken."""
    return "".join(note.data["reason"].split()) in "".join(text.split())


class WithdrawNote(StepPage[Event]):
    model = Event
    who = WORKING_STAFF
    form_class = ReasonForm
    title = "Withdraw a note that was added in error"
    button = "Withdraw the note"
    warning_button = True
    done = "The note is withdrawn."

    def blocked(self) -> str:
        return _obstacle(self.subject)

    def context(self) -> dict[str, Any]:
        lead = f"The note of {words.day(self.subject.at)} and its files stay on file for staff, marked as withdrawn."
        if self.subject.code == events.NOTE_FOR_PARTIES.code:
            lead += " The applicant can no longer open them, and can read your reason. Whoever was sent it is told."
        return {"lead": lead}

    def perform(self, *, reason: str) -> None:
        withdraw_note(self.subject, by=self.request.user, reason=reason)
