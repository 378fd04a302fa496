from collections.abc import Iterator

from django.urls import reverse

from inspections.site_log.book import Book
from permits.issued.models import Permit, has_any_permit
from records.deadlines.duties import Duty, Running
from records.deadlines.reminders import ROUTINE
from records.projects.models import Project
from records.village.models import Village


def duties(village: Village, project: Project) -> Iterator[Duty]:
    """They outlast an expired permit: the controls must be kept up until the site is stabilized."""
    if not has_any_permit(project):
        return
    for permit in Permit.objects.unclosed().of(project):
        if not permit.life.log or permit.finished_at:
            continue
        book, rule, page = Book(village, permit), permit.life.log, reverse("log_entry", args=[permit.pk])
        if since := book.week_runs_from:
            due = Running(permit.pack, rule.every, since)
            yield Duty(ROUTINE, permit, "Inspect the controls, and log it", rule.cite, page, due, about=permit.number)
        for rain in book.uninspected_rains:
            label, due = (
                f"Inspect the controls after {rain}, and log it",
                Running(permit.pack, rule.after_rain, rain.ended_at),
            )
            yield Duty(ROUTINE, permit, label, rule.cite, page, due, about=permit.number, name=f"rain {rain.pk}")
