"""Drawings, scans and names come out as they went in, and one bad file spoils nothing else."""

import io
import struct
import time
import zipfile
import zlib
from pathlib import Path

import pypdfium2
import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image, ImageChops
from pypdf import PdfReader, PdfWriter

from records.documents import previews
from records.documents.drawing.limits import CannotDraw
from records.history.models import Event
from records.papers import rendering, typesetter
from records.papers.models import Rendering
from records.papers.pdf_objects import pdf_object
from reports.archives.zipping import safe_name
from reports.packets.building import build
from reports.packets.models import Packet
from tests.drawings import BLUE, GREEN, WHITE, cad_sheet, color_at, filed, picture_of, saved, stream, with_plan
from tests.office import mail, pdf_file, text_in

HERE = Path(__file__).parent
STYLE = str(settings.ASSETS / "static" / "paper.css")
IN_NO_FONT = "\U0010fffd"


def image_file(name, image, **options):
    output = io.BytesIO()
    image.save(output, Image.registered_extensions()[Path(name).suffix], **options)
    return SimpleUploadedFile(name, output.getvalue())


def squares_of(picture):
    return [color_at(picture, across, 0.75) for across in (0.125, 0.375, 0.625)]


def field_of(picture):
    return picture.convert("L").crop((0, 0, picture.width, picture.height // 2 - 3))


def test_a_preview_and_a_packet_show_the_layers_seals_and_fields_that_the_engineer_saw(office):
    dense = PdfWriter()
    dense.add_blank_page(400, 200).rotate(90).update(pdf_object({"/Contents": stream(dense, " " * 80_000_000)}))
    project = office.in_review().project
    sheets = cad_sheet("a.pdf"), cad_sheet("b.pdf", "W-99", "/BaseState")
    first, second, _, lost = filed(office, project, *sheets, saved(dense, "dense.pdf"), pdf_file("lost.pdf", pages=7))
    Path(lost.file.path).unlink()
    packet = Packet.objects.create(project=project, reader="board")
    build(packet)
    packet.refresh_from_db()
    assert [line.rpartition(": ")[2] for line in packet.left_out] == ["its file is missing from the server"]

    fields = []
    for document, page in (first, -4), (second, -3):
        preview = Image.open(previews.page_image(document, 1))
        bound = picture_of(packet.file.path, packet.pages + page)
        assert squares_of(preview) == squares_of(bound) == [GREEN, WHITE, BLUE]
        assert field_of(preview).getextrema()[0] < 50
        assert field_of(bound).getextrema()[0] < 50
        fields.append(field_of(bound))
    assert ImageChops.difference(*fields).getbbox(), "Two fields of one name must keep their own values"
    turned = pypdfium2.PdfDocument(packet.file.path)[packet.pages - 2]
    assert turned.get_textpage().get_text_range() == f"Packet page {packet.pages - 1} of {packet.pages}"
    _, top, _, bottom = ImageChops.invert(turned.render().to_pil().convert("L")).getbbox()
    assert 370 < top < bottom < 390


def test_scans_and_photos_of_every_depth_keep_their_tones(office):
    grey = Image.new("I;16", (64, 48), 0x8000)
    clear = Image.new("RGBA", (64, 48), (0, 0, 0, 127))
    files = [image_file("grey.png", grey), image_file("grey.tif", grey), image_file("clear.png", clear)]
    files.append(image_file("ink.jpg", Image.new("CMYK", (64, 48), (0, 0, 0, 150))))
    # Both are flat mid-grey, with 10 bits.
    files += [SimpleUploadedFile(name, (HERE / name).read_bytes()) for name in ("color-10.heic", "grey-10.heic")]
    for document in filed(office, office.in_review().project, *files):
        darkest, lightest = Image.open(previews.page_image(document, 1)).convert("L").getextrema()
        assert 110 < darkest <= lightest < 145, document.name


def test_a_file_that_cannot_be_drawn_says_the_true_reason(office):
    png = image_file("x.png", Image.effect_noise((200, 200), 50)).read()
    header = b"IHDR" + struct.pack(">II", 30_000, 30_000) + png[24:29]
    vast = png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    jpeg = image_file("x.jpg", Image.effect_noise((200, 200), 50)).read()
    reasons = {
        SimpleUploadedFile("vast.png", vast): "it is too large to draw: it has more than 700 megapixels",
        pdf_file("locked.pdf", password="x"): "it is locked with a password",
        SimpleUploadedFile("cut.pdf", b"%PDF-1.7 and no more"): "it is damaged",
        SimpleUploadedFile("cut.png", png[:9000]): "it is damaged",
        SimpleUploadedFile("cut.jpg", jpeg[:9000]): "it is damaged",
    }
    for document, reason in zip(filed(office, office.in_review().project, *reasons), reasons.values(), strict=True):
        with pytest.raises(CannotDraw, match=f"^{reason}$"):
            previews.Source.of(document).whole_page(1)


def test_a_missing_file_is_named_and_reported_and_the_rest_is_finished(office):
    review = office.in_review()
    lost, _ = filed(office, review.project, pdf_file("lost.pdf", pages=6), pdf_file("张伟.pdf", pages=2))
    receipt = review.application.receipt
    rendering.pdf_of(receipt)
    for row in lost, Rendering.objects.get(paper=receipt):
        Path(row.file.path).unlink()
    admin = office.browser(office.admin)
    answer = admin.get(lost.get_absolute_url())
    assert (answer.status_code, "“lost.pdf”, of" in answer.text) == (404, True)
    assert "Printed again from the record" in text_in(rendering.pdf_of(receipt))

    clerk = office.browser(office.clerk)
    copies = clerk.post(reverse("project_archive", args=[review.project_id])), admin.post(reverse("village_archive"))
    project, village = (zipfile.ZipFile(io.BytesIO(b"".join(copy.streaming_content))) for copy in copies)
    for archive in project, village:
        named = archive.read("MISSING.txt").decode().splitlines()[2:]
        assert (archive.testzip(), len(named), sum("“lost.pdf”" in line for line in named)) == (None, 2, 1)
    assert [name[9:] for name in project.namelist() if name.startswith("files/")][-1] == "-张伟.pdf"
    assert [len(event.data["items"]) for event in Event.objects.filter(code="records.copy_incomplete")] == [2, 2]
    assert "“lost.pdf”, of" in admin.read(reverse("status"))
    assert len(mail("admin", "A stored file is missing")) == 1


def test_names_in_a_zip_keep_their_letters_and_fit_any_disk():
    names = ["Nguyễn plan.PDF", "../../.pdf", "图" * 200 + ".pdf"]
    assert [safe_name(5, name) for name in names] == ["005-nguyễn-plan.pdf", "005-pdf", f"005-{'图' * 66}.pdf"]


def test_names_in_other_scripts_are_printed(caplog):
    names = ["Nguyễn", "张伟", "김민준", "Олена", "ສົມພອນ", "သန်း", "محمد", "🙂", IN_NO_FONT]
    html = "".join(f"<h1>{name}</h1><p>{name}</p>" for name in names)
    pdf = typesetter.lay_out(f"<html lang='en'>{html}", STYLE, {})
    assert {record.args[0] for record in caplog.records if ".notdef" in record.msg} == {IN_NO_FONT}
    assert all(name in pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range() for name in names[:4])


def test_a_word_ten_times_as_long_takes_about_ten_times_as_long():
    def seconds_for(length):
        began = time.process_time()
        pdf = typesetter.lay_out(f"<html lang='en'><p>{'w' * length}</p>", STYLE, {})
        return time.process_time() - began, text_in(pdf).count("w")

    _, (short, _), (long, letters) = seconds_for(1), seconds_for(2_000), seconds_for(20_000)
    assert (letters, long < 15 * short) == (20_000, True)


def test_a_print_run_keeps_each_pages_own_tags():
    pages = "<title>A</title><h1>One</h1><p style='break-before: page'><a href='https://example.org'>Two</a></p>"
    pdf = rendering.to_pdf(f"<html lang='en'>{pages}</html>")
    run = PdfReader(io.BytesIO(rendering.merged([("First", pdf), ("Second", pdf)])))
    tree = run.root_object["/StructTreeRoot"]
    numbered = tree["/ParentTree"]["/Nums"]
    tags = dict(zip(numbered[::2], numbered[1::2], strict=True))
    assert [part["/S"] for part in tree["/K"][0]["/K"]] == ["/Part", "/Part"]
    for sheet in run.pages:
        on_pages = {tag.get_object().raw_get("/Pg").idnum for tag in tags[sheet["/StructParents"]]}
        assert on_pages == {sheet.indirect_reference.idnum}
    links = [sheet.annotations[0]["/StructParent"] for sheet in (run.pages[1], run.pages[3])]
    assert (len(set(links)), [tags[number]["/S"] for number in links]) == (2, ["/Link", "/Link"])
    assert (run.root_object["/Lang"], run.xmp_metadata.dc_title) == ("en", {"x-default": "Letters to print"})


def test_a_scanned_plan_keeps_its_true_size_in_a_packet_and_a_replaced_one_says_so(office):
    fax = image_file("fax.tif", Image.new("1", (1734, 1078), 1), dpi=(204, 98), compression="group4")
    packet = Packet.objects.create(project=with_plan(office, fax).project, reader="board")
    build(packet)
    packet.refresh_from_db()
    *_, replaced, scan = PdfReader(packet.file.path).pages
    assert (round(scan.mediabox.width), round(scan.mediabox.height), scan.images[0].image.width) == (612, 792, 1734)
    assert ["has been replaced" in sheet.extract_text() for sheet in (replaced, scan)] == [True, False]
