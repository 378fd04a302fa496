"""Removing an entry of a site log that was a mistake, as when it was made on the wrong site or with the wrong date."""

from django.urls import reverse

from accounts.models import User
from inspections import events
from inspections.progress import note_progress
from inspections.site_log.duties import reword
from inspections.site_log.models import LogEntry, StruckEntry
from inspections.site_log.reminding import to_the_form
from inspections.visits.unsaying import UNSAY_CORRECTED, note_uncorrected
from ordinances import words
from ordinances.wisconsin import local_day
from records.move_page import MovePage
from records.moves import Move
from records.papers.issuing import drop_news, notify
from records.strike_page import StrikePage


def _can_strike(entry: LogEntry) -> str:
    if StruckEntry.objects.filter(entry=entry).exists():
        return "This entry has already been removed as a mistake."
    if entry.permit.closed_on:
        return "The permit is closed."
    return ""


# The log is evidence about the permittee, so only the office can take something out of it.
STRIKE = Move[LogEntry]("strike_log_entry", "Remove this entry as a mistake", ["intake"], guard=_can_strike)


def strike_entry(entry: LogEntry, *, by: User, reason: str) -> None:
    """The entry stays in the log, marked as a mistake. An inspection or correction that it stood for is owed again."""
    with STRIKE.making(entry, by=by) as act:
        StruckEntry.objects.create(entry=entry, reason=reason)
        note_progress(entry.permit)
        drop_news(act.project, entry)
        reword(act.village, act.project)
        when = words.moment(entry.at)
        act.record(events.LOG_STRUCK, number=entry.permit.number, kind=str(entry).lower(), when=when, reason=reason)
        text = f"“{entry}”, of {when}, no longer counts: {reason}\n\nYour site log shows what is due now."
        notify(act, f"An entry was removed from the site log for {entry.permit}", text, **to_the_form(entry.permit))
        for check in entry.checks.filter(gave_notice=True):
            deficiency = check.deficiency
            assert deficiency
            # The report may have been taken back since, and made again for another day.
            is_this_report = deficiency.said_corrected_on == local_day(entry.at)
            if is_this_report and not UNSAY_CORRECTED.obstacle(deficiency):
                note_uncorrected(act, deficiency, reason)


class StrikeEntry(StrikePage[LogEntry], MovePage[LogEntry]):
    model = LogEntry
    move = STRIKE
    action = strike_entry
    follows = "It stays in the log, marked as a mistake. Any inspection or correction that it stood for is owed again."

    def entry(self) -> str:
        return f"{self.subject}, {words.moment(self.subject.at)}"

    def back(self) -> str:
        return reverse("site_log", args=[self.subject.permit_id])
