"""Ordering a packet, watching it being built, and downloading it."""

from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.models import User
from records import jobs
from records.access import STAFF, WORKING_STAFF, fetch
from records.acting import acting_on
from records.documents import missing
from records.projects.models import Project
from records.request import Request
from reports import events
from reports.packets.models import Packet, waiting


def order_packet(project: Project, reader: Packet.Reader, *, by: User) -> Packet:
    """Have a packet built in the background. A second click, while the first is being built, orders nothing more."""
    with acting_on(project, by=by, who=WORKING_STAFF) as act:
        already_ordered = waiting().filter(project=project, reader=reader).first()
        if already_ordered:
            return already_ordered
        packet = Packet.objects.create(project=project, reader=reader)
        act.record(events.PACKET_ORDERED, reader=reader.label)
        jobs.nudge("packets")
        return packet


@require_POST
def order(request: Request, pk: int) -> HttpResponse:
    reader = Packet.Reader.BOARD
    if request.POST.get("reader") == Packet.Reader.ATTORNEY:
        reader = Packet.Reader.ATTORNEY
    project = fetch(Project, pk, request.user)
    return redirect(order_packet(project, reader, by=request.user))


def _packet(request: Request, pk: int) -> Packet:
    packet = fetch(Packet, pk, request.user)
    if packet.reader == Packet.Reader.ATTORNEY:
        # Trustees share the read-only role with the attorney, and may have to judge the case.
        WORKING_STAFF.require(request.user)
    else:
        STAFF.require(request.user)
    return packet


def packet(request: Request, pk: int) -> HttpResponse:
    return render(request, "packets/packet.html", {"packet": _packet(request, pk)})


def download(request: Request, pk: int) -> FileResponse:
    """Send the PDF as an attachment, never inline, because it holds pages that other people made."""
    packet = _packet(request, pk)
    if not packet.file:
        raise Http404
    pdf = missing.opened(packet.file, f"The {str(packet).lower()}, of {packet.project},")
    name = f"packet-{packet.reader}-{packet.pk}.pdf"
    return FileResponse(pdf, as_attachment=True, filename=name, content_type="application/pdf")
