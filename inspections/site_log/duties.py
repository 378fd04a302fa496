"""The inspections that a permittee must make and log: at the ordinance's interval, and after rain.

Each has its own deadline. One entry meets them all, so only the soonest is listed: see `reminding.DEADLINE_KINDS`.
"""

from collections.abc import Iterator

from django.urls import reverse

from inspections.site_log.book import Book
from inspections.site_log.shelf import open_books
from ordinances import words
from permits.issued.models import unclosed_on
from records.deadlines.duties import Duty, Running
from records.deadlines.models import Deadline
from records.deadlines.reminders import ROUTINE
from records.projects.models import Project
from records.village.models import Village
from ui.prebuilt import Prebuilt


def duties(village: Village, project: Project) -> Iterator[Duty]:
    """These continue after a permit expires, because the controls must be kept up until the site is stabilized.

    They end when the village has seen that it is. An inspection that a rain had already called for is still owed.
    """
    for permit, book in open_books(village, unclosed_on(project)).items():
        rule = book.rule
        page = reverse("log_entry", args=[permit.pk])
        if book.week_runs_from and not permit.upkeep_ended_at:
            label = f"Inspect the erosion controls{_and_the_rain(book)}, and add it to the site log"
            due = Running(permit.pack, rule.every, book.week_runs_from)
            yield Duty(ROUTINE, permit, label, rule.cite, page, due, about=permit.number)
        for rain in book.uninspected_rains:
            label = f"Inspect the erosion controls after {rain}, and add it to the site log"
            due = Running(permit.pack, rule.after_rain, rain.ended_at)
            yield Duty(ROUTINE, permit, label, rule.cite, page, due, about=permit.number, name=f"rain {rain.pk}")


def reword(village: Village, project: Project) -> None:
    """A duty keeps its row while its time stands, and the row must follow what is on record of the rain."""
    labels = {duty.key: duty.label for duty in duties(village, project)}
    for pk, key, label in _open_duties(project):
        if labels.get(key, label) != label:
            Deadline.objects.filter(pk=pk).update(label=labels[key])


_open_duties = Prebuilt(lambda site: Deadline.objects.filter(project=site).open().values_list("pk", "duty", "label"))


def _and_the_rain(book: Book) -> str:
    """The weekly inspection may be the only one listed, and must then say that it has rained."""
    if not book.uninspected_rains:
        return ""
    return f" (one inspection also covers the rain of {words.short_day(book.uninspected_rains[-1].ended_at)})"
