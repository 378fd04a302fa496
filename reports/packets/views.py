from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.models import User
from records import jobs
from records.access import STAFF, WORKING_STAFF, fetch
from records.acting import acting_on
from records.projects.models import Project
from records.request import Request
from reports import events
from reports.packets.models import Packet, waiting


def order_packet(project: Project, reader: Packet.Reader, *, by: User) -> Packet:
    """A second click, while the first is being built, orders nothing more."""
    with acting_on(project, by=by, who=WORKING_STAFF) as act:
        if not (packet := waiting().filter(project=project, reader=reader).first()):
            packet = Packet.objects.create(project=project, reader=reader)
            act.record(events.PACKET_ORDERED, reader=reader.label)
            jobs.nudge("packets")
        return packet


@require_POST
def order(request: Request, pk: int) -> HttpResponse:
    reader = Packet.Reader.ATTORNEY if request.POST.get("reader") == Packet.Reader.ATTORNEY else Packet.Reader.BOARD
    return redirect(order_packet(fetch(Project, pk, request.user), reader, by=request.user))


def _packet(request: Request, pk: int) -> Packet:
    found = fetch(Packet, pk, request.user)
    # Trustees share the read-only role with the attorney, and may have to judge the case.
    (WORKING_STAFF if found.reader == Packet.Reader.ATTORNEY else STAFF).require(request.user)
    return found


def packet(request: Request, pk: int) -> HttpResponse:
    return render(request, "packets/packet.html", {"packet": _packet(request, pk)})


def download(request: Request, pk: int) -> FileResponse:
    """As an attachment: it holds pages that other people made."""
    found = _packet(request, pk)
    if not found.file:
        raise Http404
    name = f"packet-{found.reader}-{found.pk}.pdf"
    return FileResponse(found.file.open("rb"), as_attachment=True, filename=name, content_type="application/pdf")
