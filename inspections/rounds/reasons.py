"""Why each site might need a visit, in plain words. Each function reads its table once, for the whole village."""

from collections import defaultdict
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

from django.db.models import Q

from inspections.appointments.models import Appointment
from inspections.rain.recent import RecentRain
from inspections.rounds import sites, water
from inspections.rounds.ranking import Concern, Form, Site, worst_first
from inspections.rounds.sites import Work
from inspections.visits.duties import VISIT
from inspections.visits.models import Observation
from inspections.visits.showing import stopped_among
from ordinances import words
from ordinances.life import Milestone
from ordinances.roles import Role
from ordinances.wisconsin import local_day
from ordinances.words import SQFT_PER_ACRE
from permits.issued.models import State
from permits.practices.models import Practice
from records.deadlines.models import Deadline, Task
from records.presence import OF_PERMIT, OF_REVIEW
from records.projects.models import Project
from records.village.models import Village

SOON = timedelta(days=7)
LONG_UNSEEN_DAYS = 30


def ranked_sites(village: Village, now: datetime, storm: RecentRain | None) -> list[Site]:
    today = local_day(now)
    works, ponds = sites.works(), sites.ponds(now)
    for work in works.values():
        _last_visit(work, today, storm)
        _permits(work, today)
        _notice_of_start(work)
    _stop_work(works)
    _deficiencies(works, ponds, today)
    _visits_due(works, ponds, now)
    _logs(works, now)
    at_work = {project: work.site for project, work in works.items() if not work.is_stabilized}
    _size(at_work)
    for project, text in water.nearby(village.pack()):
        if project in at_work:
            at_work[project].add(Concern.NEAR_WATER, text)
    elsewhere = _appointments(village, works, today)
    return worst_first([*(work.site for work in works.values()), *ponds.values(), *elsewhere])


def _last_visit(work: Work, today: date, storm: RecentRain | None) -> None:
    site = work.site
    days = (today - local_day(site.unseen_since)).days
    ago = {0: "today", 1: "yesterday"}.get(days, f"{days} days ago")
    text = f"Last visited {ago}" if work.last_visit else f"Never visited: the permit was issued {ago}"
    if work.is_stabilized:
        site.add(Concern.NOTE, f"Seen to be finished. {text}")
        return
    site.add(Concern.LONG_UNSEEN if days > _usual_gap(work, today) else Concern.NOTE, text)
    if storm and site.unseen_since < storm.ended_at:
        site.add(Concern.UNSEEN_SINCE_STORM, "Not seen since the storm")


def _usual_gap(work: Work, today: date) -> int:
    """The days after which a site is long unseen. Out of season, an ordinance may expect fewer visits."""
    gaps = []
    for _, rules in work.permits:
        if rules.life.inspections and rules.life.inspections.season:
            stretch = rules.life.inspections.season.stretch_of(today)
            gaps.append(stretch.days // max(stretch.visits, 1))
    return min(gaps, default=LONG_UNSEEN_DAYS)


def _permits(work: Work, today: date) -> None:
    for permit, _ in work.permits:
        if permit.state != State.ACTIVE:
            work.site.add(Concern.NOTE, f"{permit.number} is {State(permit.state).label.lower()}")
        elif permit.last_day and permit.last_day < today:
            work.site.add(Concern.NOTE, f"{permit.number} expired on {words.day(permit.last_day)}")


def _notice_of_start(work: Work) -> None:
    silent = []
    for permit, rules in work.permits:
        is_excused = permit.gave_notice or permit.is_old or permit.seen_finished_at
        if not is_excused and any(rule.marks == Milestone.STARTED for rule in rules.life.notices):
            silent.append(permit.number)
    if not silent:
        return
    text = "No notice of start was given"
    if len(silent) < len(work.permits):
        text += f" under {words.listed(silent)}"
    elif any(permit.seen_started_at for permit, _ in work.permits):
        text += ", though work has been seen"
    work.site.add(Concern.NO_NOTICE, text)


def _stop_work(works: dict[int, Work]) -> None:
    for project in stopped_among([Project(pk=key) for key in works]):
        works[project.pk].site.add(Concern.STOPPED, "Stop work: an order is in force")


def _site_of(works: dict[int, Work], ponds: dict[int, Site], project: int, practice: int | None) -> Site | None:
    if practice:
        return ponds.get(practice)
    return works[project].site if project in works else None


def _deficiencies(works: dict[int, Work], ponds: dict[int, Site], today: date) -> None:
    # They are asked for apart. Given both at once, a database goes through every observation ever made.
    on_sites = Observation.objects.uncorrected().filter(visit__permit__in=sites.open_permits(), visit__practice=None)
    at_ponds = Observation.objects.uncorrected().filter(visit__practice__in=list(ponds))
    columns = [f"visit__{OF_PERMIT}", "visit__practice", "label", "correct_by", "said_corrected_on"]
    found = [*on_sites.values_list(*columns), *at_ponds.values_list(*columns)]
    for project, practice, label, correct_by, said_corrected_on in found:
        site = _site_of(works, ponds, project, practice)
        if site is None:
            continue
        if said_corrected_on:
            text = f"Reported corrected on {words.short_day(said_corrected_on)}, and not yet checked: {label}"
            site.add(Concern.CORRECTION_TO_CHECK, text)
        elif correct_by and correct_by < today:
            site.add(Concern.DEFICIENCY_OVERDUE, f"Deficiency overdue since {words.short_day(correct_by)}: {label}")
        elif correct_by:
            site.add(Concern.DEFICIENCY, f"Open deficiency, due {words.short_day(correct_by)}: {label}")
        else:
            site.add(Concern.DEFICIENCY, f"Open deficiency: {label}")


def _visits_due(works: dict[int, Work], ponds: dict[int, Site], now: datetime) -> None:
    """The dates are those of the village's own duties, so the ordinance's interval is counted in one place."""
    due = Deadline.objects.open().filter(kind=VISIT, due_at__lte=now + sites.HORIZON).order_by("due_at")
    row: Any
    columns = ["project", "subject", "subject_id", "duty", "label", "cite", "period", "due_at", "grace_until"]
    for row in due.values_list(*columns, named=True):
        is_pond = row.subject == Practice._meta.label_lower
        site = _site_of(works, ponds, row.project, row.subject_id if is_pond else None)
        if site is None or " recheck " in row.duty:  # Its deficiencies are reasons already.
            continue
        source = ", ".join(filter(None, [row.period, row.cite]))
        day = words.short_day(row.due_at)
        if row.grace_until < now:
            site.add(Concern.VISIT_OVERDUE, f"{row.label} overdue since {day} ({source})")
        else:
            site.add(
                Concern.VISIT_DUE if row.due_at <= now + SOON else Concern.NOTE, f"{row.label} due {day} ({source})"
            )
    for project, duty, label in Task.objects.filter(kind=VISIT).values_list("project", "duty", "label"):
        if project in works:
            # The least number of visits can be made at any time before the permit is closed.
            works[project].site.add(Concern.NOTE if " count " in duty else Concern.VISIT_DUE, f"To do: {label}")


def _logs(works: dict[int, Work], now: datetime) -> None:
    weekly, after_rain = set(), set()
    for work in works.values():
        for _, rules in work.permits:
            if rules.life.log:
                weekly.add(rules.life.log.every)
                after_rain.add(rules.life.log.after_rain)
    owed = Deadline.objects.open().filter(Q(clock__in=after_rain) | Q(clock__in=weekly, grace_until__lt=now))
    rains = defaultdict(list)
    for project, clock, started_at, due_at, grace_until in owed.values_list(
        "project", "clock", "started_at", "due_at", "grace_until"
    ):
        if project not in works:
            continue
        if clock in after_rain:
            rains[project, grace_until < now].append(started_at)
        else:
            works[project].site.add(Concern.LOG_OVERDUE, f"Site log overdue since {words.short_day(due_at)}")
    for (project, is_late), ends in rains.items():
        day = words.short_day(max(ends))
        if is_late:
            works[project].site.add(Concern.RAIN_LOG_OVERDUE, f"Rain of {day} not logged, and overdue")
        else:
            works[project].site.add(Concern.RAIN_NOT_LOGGED, f"Rain of {day} not logged yet")


def _size(at_work: dict[int, Site]) -> None:
    projects = Project.objects.filter(pk__in=sites.open_permits().values(OF_REVIEW))
    for project, stored in projects.values_list("pk", "facts__disturbed_sqft"):
        if stored and project in at_work:
            sqft = Decimal(str(stored))
            concern = Concern.LARGE if sqft >= SQFT_PER_ACRE else Concern.NOTE
            at_work[project].add(concern, f"Disturbs {words.area(sqft)}")


def _appointments(village: Village, works: dict[int, Work], today: date) -> list[Site]:
    """Add the visits that are asked for or planned. Those at a place with no open permit are sites of their own."""
    read = ["project", "place", "purpose", "entered_at", "asked_on", "day", "time", "person__name", "person__email"]
    appointments = Appointment.objects.open().select_related("person").only(*read).order_by("id")
    places = sites.Places({appointment.project_id or 0 for appointment in appointments} - set(works))
    elsewhere = []
    for appointment in appointments:
        key = f"visit-{appointment.pk}"
        if appointment.project_id in works:
            site = works[appointment.project_id].site
        else:
            site = Site(key, appointment.place, appointment.entered_at, address=appointment.place)
            if appointment.project_id:
                site = places.site(key, appointment.project_id, appointment.entered_at)
            elsewhere.append(site)
        if appointment.purpose == Appointment.Purpose.COMPLAINT or site.key == key:
            site.forms.append(Form("Record what you find", "appointment", appointment.pk, frozenset(Role)))
        if appointment.purpose == Appointment.Purpose.COMPLAINT:
            site.add(Concern.COMPLAINT, f"Complaint sent for a visit on {words.short_day(appointment.entered_at)}")
        if appointment.day:
            text = f"{appointment} planned for {appointment.when}"
            if appointment.person:
                text += f", by {appointment.person}"
            site.add(Concern.PLANNED_TODAY if appointment.day <= today else Concern.NOTE, text)
        elif appointment.asked_on:
            site.add(Concern.ASKED_FOR, f"{appointment} asked for on {words.short_day(appointment.asked_on)}")
    return elsewhere
