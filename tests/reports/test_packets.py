import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from pypdf import PdfReader

from enforcement.violations.actions import refer
from records import jobs
from records.projects.actions import add_note, note_tray
from reports.packets.building import build_waiting
from reports.packets.contents import in_order
from reports.packets.models import Packet
from tests.enforcement.cases import appeal, serve, stop, violation
from tests.office import pdf_file, text_in


@pytest.fixture
def project(office):
    permit = office.permit()
    office.inspect(permit, private_note="Gate code 4821")
    appeal(office, stop(office, found := violation(office, permit)).paper)
    refer(found, by=office.zoning, text="Our case is weak.")
    damaged = SimpleUploadedFile("damaged.pdf", b"%PDF-1.7 and no more")
    for file in pdf_file("locked.pdf", password="x"), damaged, pdf_file('C-1: 24"x36" (rev #2).pdf', pages=3):
        note_tray(permit.project, office.zoning).add(file, kind="office", by=office.zoning)
    add_note(permit.project, "", by=office.zoning, for_parties=True)
    return permit.project


def build(office, project, reader):
    clerk = office.browser(office.clerk)
    for _ in range(2):
        page = clerk.post(reverse("order_packet", args=[project.pk]), {"reader": reader}).url
    assert "waiting its turn" in clerk.read(page)
    build_waiting()
    return b"".join(clerk.get(reverse("packet_pdf", args=[Packet.objects.get().pk])).streaming_content)


def test_the_boards_packet_is_indexed_numbered_and_bookmarked_and_has_no_staff_notes(office, project):
    pdf = build(office, project, "board")
    reader, everything = PdfReader(io.BytesIO(pdf)), text_in(pdf)
    pages = [" ".join(page.extract_text().split()) for page in reader.pages]
    assert all(f"Packet page {number} of {len(pages)}" in text for number, text in enumerate(pages, 1))
    sections = [item.title for item in reader.outline if not isinstance(item, list)]
    assert sections == [
        "Index",
        "Chronology",
        "Decisions and letters",
        "Notices and proofs of service",
        "Photos",
        "Plans and other files",
    ]
    marked = {
        one.title: reader.get_destination_page_number(one)
        for some in reader.outline
        if isinstance(some, list)
        for one in some
    }
    proof = "Proof of service: Stop-work order V-2027-0001"
    listed = int(re.search(rf"{proof} (\d+)", everything)[1])
    assert (marked[proof], "Served by posting" in pages[listed - 1]) == (listed - 1, True)
    assert [words in everything for words in ("It is wrong.", "Gate code", "weak", "Forfeiture worksheet")] == [
        True,
        False,
        False,
        False,
    ]
    left_out = [text for text in pages if "Not included" in text]
    assert [("locked.pdf" in text, "damaged.pdf" in text) for text in left_out] == [(True, False), (False, True)]


def test_the_attorneys_has_everything(office, project):
    everything = text_in(build(office, project, "attorney"))
    assert [words in everything for words in ("Gate code 4821", "Our case is weak.", "Forfeiture worksheet")] == [
        True
    ] * 3


def test_a_packet_whose_worker_died_is_taken_over(office, clock):
    packet = Packet.objects.create(project=office.in_review().project, reader="board", worked_at="2027-03-01T15:00Z")
    for moment, is_built in ("2027-03-01 09:05", False), ("2027-03-01 09:11", True):
        clock(moment)
        jobs.catch_up()
        assert bool(Packet.objects.get(pk=packet.pk).file) == is_built


def test_a_posting_typed_to_the_minute_follows_its_order_in_the_chronology(office, clock):
    clock("2027-03-01 10:00:30")
    order = stop(office, violation(office), posted=False)
    serve(office, order, "posting", at="2027-03-01 10:00")
    codes = [event.code for event in in_order(order.project.history.all())]
    assert codes[-2:] == ["measure.taken", "measure.served"]
