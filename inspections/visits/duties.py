"""The visits that are due, the corrections that are owed, and what they hold up."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta
from django.urls import reverse

from inspections.visits.models import Observation, Visit, inspecting_url, last_visit
from ordinances import words
from ordinances.life import Milestone
from ordinances.wisconsin import local_day, start_of
from permits.issued.models import Permit, has_any_permit
from permits.practices.models import Practice
from records.deadlines import reminders
from records.deadlines.duties import Duty, Running
from records.deadlines.setting import counted
from records.holds import Hold
from records.projects.models import Project
from records.village.models import Village

VISIT = "visit"
DEADLINE_KINDS = {VISIT: replace(reminders.DEADLINE_KINDS[reminders.DUTY], warn_days_ahead=(3,))}
OWN_CHOICE = "the village's own interval"


def duties(village: Village, project: Project) -> Iterator[Duty]:
    if not has_any_permit(project):
        return
    permits = [permit for permit in Permit.objects.unclosed().of(project) if permit.life.inspections]
    yield from _routine(village, project, [permit for permit in permits if not permit.finished_at])
    for permit in permits:
        yield from _corrections(village, permit)
        yield from _final(permit)
        if short := visits_short(permit):
            label = f"{words.counted(short, 'more inspection')}, of the {permit.inspections} that the permit requires"
            yield _visit(permit, label, permit.rules.cites.inspections or "", None, f"count {short}")
    for practice in Practice.objects.standing().filter(permit__in=Permit.objects.of(project)):
        yield from _corrections(village, practice)
        if day := next_inspection(village, practice):
            yield _visit(
                practice, f"Maintenance inspection of {practice}", practice.permit.life.maintenance or "", day, "upkeep"
            )


def _visit(subject: Permit | Practice, label: str, cite: str, due: Running | date | None, name: str) -> Duty:
    owners, about = subject.rules.roles("inspect"), subject.filed_under.number
    return Duty(VISIT, subject, label, cite, inspecting_url(subject), due, owners, about=about, name=name)


def _routine(village: Village, project: Project, permits: list[Permit]) -> Iterator[Duty]:
    """It is the site that is inspected, so one visit serves all its permits. The next goes to the one least seen."""
    last = Visit.objects.standing().filter(permit__in=Permit.objects.of(project), practice=None).last()
    found: list[tuple[date, int, Duty]] = []
    for permit in permits:
        rule, own_visits = permit.life.inspections, Visit.objects.of(permit).count()
        assert rule
        issued = start_of(permit.issued_on)
        since = last.at if last and last.at > issued else permit.started_at or issued
        if rule.every:
            day = local_day(counted(village, permit.pack, rule.every, since).due)
            found.append(
                (
                    day,
                    own_visits,
                    _visit(permit, "Site inspection", rule.cite, Running(permit.pack, rule.every, since), "law"),
                )
            )
        if village.inspection_days and not permit.awaits_start:
            day = local_day(since) + timedelta(village.inspection_days)
            found.append((day, own_visits, _visit(permit, "Site inspection", OWN_CHOICE, day, "choice")))
    if found:
        yield min(found, key=lambda one: one[:2])[2]


def _final(permit: Permit) -> Iterator[Duty]:
    if awaits_final(permit):
        assert permit.life.inspections
        rule, notice = permit.life.inspections.final, permit.notice_of(Milestone.FINISHED)
        assert rule
        was_made = (
            notice and Visit.objects.of(permit).filter(kind=Visit.Kind.FINAL, at__gte=notice.received_at).exists()
        )
        due = Running(permit.pack, rule.within, notice.received_at) if rule.within and notice and not was_made else None
        yield _visit(permit, "Final inspection", rule.cite, due, "final")


def _corrections(village: Village, subject: Permit | Practice) -> Iterator[Duty]:
    deficiencies, life = list(Observation.objects.open_at(subject)), subject.rules.life
    keeper = subject.keeper if isinstance(subject, Practice) else None
    cite = (life.maintenance if keeper else life.inspections and life.inspections.cite) or ""
    for one in (one for one in deficiencies if not one.said_corrected_on):
        page, about = reverse("say_corrected", args=[one.pk]), subject.filed_under.number
        yield Duty(reminders.DUTY, one, f"Correct this. {one}", cite, page, one.correct_by, party=keeper, about=about)
    if deficiencies:
        first = min(max(one.correct_by or date.min, one.visit.day) for one in deficiencies)
        label = f"Re-check {words.listed(dict.fromkeys(one.label.lower() for one in deficiencies))}"
        yield _visit(subject, label, cite, village.calendar.business_day(first, 1), f"recheck {deficiencies[-1].pk}")


def awaits_final(permit: Permit) -> bool:
    if not (permit.life.inspections and permit.life.inspections.final and permit.finished_at):
        return False
    last = Visit.objects.of(permit).filter(kind=Visit.Kind.FINAL).last()
    return not (last and last.passed and not (permit.seen_unfinished_at and last.at < permit.seen_unfinished_at))


def visits_short(permit: Permit) -> int:
    return max((permit.inspections or 0) - Visit.objects.of(permit).count(), 0)


def next_inspection(village: Village, practice: Practice) -> date | None:
    if not (practice.is_in_service and practice.built_on):
        return None
    if practice.inspect_on:
        return practice.inspect_on
    last = last_visit(practice)
    since = last.day if last else practice.built_on
    return since + relativedelta(months=village.maintenance_months) if village.maintenance_months else None


def holds(project: Project) -> Iterator[Hold]:
    for permit in Permit.objects.unclosed().of(project):
        rule = permit.life.inspections
        if rule and rule.final and awaits_final(permit):
            yield Hold(f"It has not passed a final inspection ({rule.final.cite}).", permit.number)
        for one in Observation.objects.open_at(permit):
            yield Hold(f"The village has not seen this corrected: {one.label.lower()}.", permit.number)
        if permit.has_begun and (short := visits_short(permit)):
            yield Hold(
                f"It needs {words.counted(short, 'more inspection')} ({permit.rules.cites.inspections}).", permit.number
            )
