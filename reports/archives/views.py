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
    found = fetch(Project, pk, request.user)
    WORKING_STAFF.require(request.user)
    if request.method != "POST":
        return render(request, "reports/project_archive.html", {"project": found})
    everything = "staff_only" in request.POST
    scope = f"{'with' if everything else 'without'} what is for staff only"
    with acting_on(found, by=request.user, who=WORKING_STAFF) as act:
        act.record(events.FILE_COPIED, scope=scope)
    name = f"{found} {'staff copy' if everything else 'file'}"
    return zip_response(name, project.members(request.village, found, with_staff_only=everything))


@ADMINISTRATOR.only
def village_archive(request: Request) -> HttpResponseBase:
    if request.method != "POST":
        return render(request, "reports/village_archive.html")
    with administering(request.user):
        record(events.EXPORTED, by=request.user, data={})
    return zip_response(f"{request.village} {timezone.localdate()}", village.members())
