"""The pages from which a project's file, or all of the village's records, are downloaded."""

from django.http import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from records.access import ADMINISTRATOR, WORKING_STAFF, fetch
from records.act import record
from records.acting import acting_on
from records.projects.models import Project
from records.request import Request
from records.village.actions import administering
from reports import events
from reports.archives import project, village
from reports.archives.zipping import zip_response


def project_archive(request: Request, pk: int) -> HttpResponseBase:
    """Download a project's whole file, as for a public records request. The download goes into its history."""
    subject = fetch(Project, pk, request.user)
    WORKING_STAFF.require(request.user)
    if request.method != "POST":
        return render(request, "reports/project_archive.html", {"project": subject})
    with_staff_only = "staff_only" in request.POST
    if with_staff_only:
        scope = "with staff-only material"
        name = f"{subject} staff copy"
    else:
        scope = "without staff-only material"
        name = f"{subject} file"
    with acting_on(subject, by=request.user, who=WORKING_STAFF) as act:
        act.record(events.FILE_COPIED, scope=scope)

    def note_missing(lost: list[str]) -> None:
        """The history has said that a copy was made, so it must say what that lacks."""
        with acting_on(subject, by=request.user, who=WORKING_STAFF) as act:
            act.record(events.COPY_INCOMPLETE, items=lost)

    return zip_response(name, project.members(request.village, subject, with_staff_only=with_staff_only), note_missing)


@ADMINISTRATOR.only
def village_archive(request: Request) -> HttpResponseBase:
    """Download every table and file, for moving to another system. The export goes into the history."""
    if request.method != "POST":
        return render(request, "reports/village_archive.html")
    with administering(request.user):
        record(events.EXPORTED, by=request.user, data={})

    def note_missing(lost: list[str]) -> None:
        """The history has said that a copy was made, so it must say what that lacks."""
        with administering(request.user):
            record(events.COPY_INCOMPLETE, by=request.user, data={"items": lost})

    return zip_response(f"{request.village} {timezone.localdate()}", village.members(), note_missing)
