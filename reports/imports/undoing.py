"""Undoing a whole import, while nobody has worked on its rows.

It goes batch by batch in the background, as the import did, and checks each batch again under the lock.
"""

from collections.abc import Collection
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from ordinances import words
from permits import events as permit_events
from permits.old_log import correcting
from permits.old_log.removing import delete_unused, take_off_file
from records import events as project_events
from records import jobs
from records.act import Act, record
from records.deadlines import date_check
from records.history.models import Event
from records.locking import in_batches, locked
from records.projects.models import Parcel, Party, Project
from records.refusals import Refusal
from records.search.keeping import keep_words
from records.village.actions import BOOKKEEPERS, administering
from records.village.models import Village
from reports import events
from reports.background import work_through
from reports.imports import parcel_list
from reports.imports.models import ImportBatch, ImportRun

Stage = ImportRun.Stage
NAMED = 5  # Sites named in a refusal.
# Entries that nobody would miss: they follow from an import, or only say that someone looked.
NO_WORK = [
    event.code
    for event in (
        project_events.PLACED,
        project_events.DEADLINE_MOVED,
        permit_events.LOG_CORRECTED,
        permit_events.LOG_CORRECTION_UNDONE,
        events.UNPLACED,
        events.FILE_COPIED,
        events.PACKET_ORDERED,
        events.OWNER_CHANGED,
        events.OWNER_UNCHANGED,
    )
]


def _worked_on(projects: Collection[int], since: int) -> set[int]:
    """Those on which a person or an outside service has entered anything, or into whose party another was merged."""
    entries = Event.objects.filter(project__in=projects, pk__gt=since).exclude(code__in=NO_WORK)
    entries = entries.exclude(Q(by=None) & Q(service=""))
    entries = entries.filter(withdrawal=None)  # A person who withdraws a note leaves an entry that says so.
    merged_into = Project.objects.filter(pk__in=projects, involvements__party__duplicates__isnull=False)
    return {*entries.values_list("project", flat=True), *merged_into.values_list("pk", flat=True)}


def _corrected_since(run: ImportRun) -> dict[int, str]:
    """The projects that later imports have corrected, each with the name of the last that did."""
    later = ImportBatch.objects.filter(run__gt=run.pk, written__has_key="corrected").order_by("id")
    return {projects[0]: name for projects, name in later.values_list("written__projects", "run__name")}


def obstacle(run: ImportRun) -> str:
    """Why it cannot be undone now, as far as a few queries can tell."""
    if run.stage == Stage.UNDOING and run.failed:
        return ""  # It can be taken up again.
    if not run.stands:
        return "This import has already been undone."
    if run.is_being_written:
        return "This import is still going on. Undo it when it has ended."
    if run.kind != "parcels":
        return ""
    later = ImportRun.objects.filter(kind=run.kind, pk__gt=run.pk).exclude(stage=Stage.UNDONE).order_by("id").last()
    if later:
        return f"“{later}” has changed the parcels since. Undo that import first."
    return ""


def work_in_the_way(run: ImportRun) -> str:
    """Names the imported sites that someone has worked on. It reads every batch, so call it outside the lock."""
    if not run.stands:
        return ""
    worked_on: set[int] = set()
    if run.kind == "permits":
        corrected_by = _corrected_since(run)
        for batch in run.batches.iterator():
            for project in corrected_by.keys() & batch.written["projects"]:
                return f"“{corrected_by[project]}” has since corrected one of its sites. Undo that import first."
            worked_on |= _worked_on(batch.written["projects"], batch.last_event)
    if not worked_on:
        return ""
    names = [str(project) for project in Project.objects.filter(pk__in=sorted(worked_on)[:NAMED]).order_by("id")]
    if len(worked_on) > NAMED:
        names.append(f"{len(worked_on) - NAMED:,} more")
    return (
        f"This import cannot be undone, because someone has since worked on {words.listed(names)}. "
        "Correct or close each wrong permit from its own page."
    )


def ask_to_undo(run: ImportRun, *, by: User, reason: str) -> None:
    """Have the job undo an import. Ask `work_in_the_way` first: the job leaves any site that has been worked on."""
    with administering(by, BOOKKEEPERS) as village:
        date_check.require_trusted(village)
        run.refresh_from_db()
        if why_not := obstacle(run):
            raise Refusal(why_not)
        run.stage, run.undone_by, run.reason = Stage.UNDOING, by, reason
        run.failed, run.tries = False, 0
        run.save()
        jobs.nudge("imports")


def waiting() -> QuerySet[ImportRun]:
    return ImportRun.objects.filter(stage=Stage.UNDOING, failed=False).order_by("-id")


def undo_waiting() -> None:
    work_through(waiting(), undo)


def undo(run: ImportRun) -> None:
    """Take out each batch, newest first, and forget it in the same transaction. So it can go on after a stop."""
    row = ImportRun.objects.filter(pk=run.pk)
    for [pk] in in_batches(list(run.batches.order_by("-id").values_list("pk", flat=True)), 1):
        batch = ImportBatch.objects.get(pk=pk)
        with locked() as village:
            date_check.require_trusted(village)
            if "corrected" in batch.written:
                _undo_correction(run, batch)
            elif "projects" in batch.written:
                _remove_sites(run, batch)
            elif "placed" in batch.written:
                _unplace(village, run, batch)
            else:
                _put_parcels_back(village, run, batch.written)
            batch.delete()
            row.update(worked_at=timezone.now(), left=run.left)
    with locked():
        items = [f"Left on file, because someone had worked on it: {site}" for site in run.left]
        data = {"what": run.kind, "name": run.name, "items": items, "reason": run.reason}
        record(events.IMPORT_UNDONE, by=run.undone_by, data=data)
        row.update(stage=Stage.UNDONE, worked_at=None, tries=0)


def _remove_sites(run: ImportRun, batch: ImportBatch) -> None:
    worked_on = _worked_on(batch.written["projects"], batch.last_event)
    run.left += [str(project) for project in Project.objects.filter(pk__in=worked_on).order_by("id")]
    untouched = [pk for pk in batch.written["projects"] if pk not in worked_on]
    take_off_file(untouched)
    data = {"name": run.name, "reason": run.reason}
    now = timezone.now()
    Event.objects.bulk_create(
        Event.of_kind(events.TAKEN_OFF_FILE, data, project_id=pk, by=run.undone_by, at=now) for pk in untouched
    )


def _undo_correction(run: ImportRun, batch: ImportBatch) -> None:
    [pk] = batch.written["projects"]
    if _worked_on([pk], batch.last_event):
        run.left = list(dict.fromkeys([*run.left, str(Project.objects.get(pk=pk))]))
        return
    correcting.undo(batch.written["corrected"], by=run.undone_by, file_name=run.name, reason=run.reason)


def _unplace(village: Village, run: ImportRun, batch: ImportBatch) -> None:
    """Take an old site off the parcel on which this list's address put it, unless someone has gone by that since."""
    project_key, parcel_key = batch.written["placed"]
    project = Project.objects.get(pk=project_key)
    parcel = project.parcels.filter(pk=parcel_key).first()
    if not parcel or _worked_on([project_key], batch.last_event):
        return
    project.parcels.remove(parcel)
    Party.objects.filter(involvements__project=project, address=parcel.mailing_address).update(address="")
    Act(village, project, run.undone_by, timezone.now()).record(events.UNPLACED, parcel=parcel.number, name=run.name)
    keep_words(project)


def _put_parcels_back(village: Village, run: ImportRun, written: dict[str, Any]) -> None:
    """A new parcel that a project is on by now keeps its number, as if that had been typed."""
    new = Parcel.objects.filter(key__in=written["new"])
    new.filter(projects=None).only("pk").delete()
    in_use = [parcel_list.unlisted(key, number) for key, number in new.values_list("key", "number")]
    parcel_list.put_back(written["before"] + in_use)
    delete_unused(Parcel.objects.filter(key__in=[stored["key"] for stored in written["before"]]))
    for sale in written["sales"]:
        act = Act(village, Project.objects.get(pk=sale["project"]), run.undone_by, timezone.now())
        act.record(events.OWNER_UNCHANGED, parcel=sale["parcel"], new=sale["new"], reason=run.reason)
