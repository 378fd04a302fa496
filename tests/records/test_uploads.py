import hashlib
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from permits.applications import actions
from permits.applications.drafts import Draft
from records.documents.models import Upload
from tests.office import pdf_file


def picture(name, kind="JPEG", turned=False):
    image, output = Image.new("RGB", (60, 20), "green"), io.BytesIO()
    exif = image.getexif()
    exif[0x0112] = 6 if turned else 1
    image.save(output, kind, exif=exif)
    return SimpleUploadedFile(name, output.getvalue())


def upload(office, *files):
    application = office.draft()
    Draft(application).tray.remove()
    path = reverse("draft_files", args=[application.pk])
    return office.browser(office.applicant).send(path, {"tray": "add", "files-erosion_plan": list(files)})


def filed(office, file):
    application = office.draft()
    Draft(application).tray.remove()
    Draft(application).tray.add(file, kind="erosion_plan", by=office.applicant)
    actions.submit(application, by=office.applicant)
    return application.documents.get()


def test_five_files_at_once_get_a_result_each_and_the_good_ones_are_kept(office):
    page = upload(
        office,
        pdf_file("a.pdf"),
        SimpleUploadedFile("b.pdf", b""),
        picture("c.jpg"),
        pdf_file("d.pdf"),
        picture("e.png", "PNG"),
    )
    assert [one.name for one in Upload.objects.order_by("id")] == ["a.pdf", "c.jpg", "d.pdf", "e.png"]
    assert "“b.pdf” is empty" in page.text


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (SimpleUploadedFile("plan.pdf", b"<html><script>alert(1)</script>"), "is named like a PDF file but is not one"),
        (SimpleUploadedFile("plan.svg", b"<svg xmlns='http://www.w3.org/2000/svg'/>"), "cannot be used"),
        (picture("plan.pdf"), "is really a JPEG file"),
        (SimpleUploadedFile("plan.pdf", b"%PDF-1.7" + bytes(2**20)), "is larger than 1 MB"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause_and_takes_no_other_with_it(office, settings, file, message):
    settings.MAX_UPLOAD_BYTES = 2**20
    assert message in upload(office, file, pdf_file("good.pdf")).text
    assert Upload.objects.get().name == "good.pdf"


def test_the_same_file_sent_twice_is_kept_once(office):
    upload(office, pdf_file(), pdf_file())
    assert Upload.objects.count() == 1


def test_an_odd_name_is_shown_as_typed_and_the_file_comes_back_unchanged(office):
    name = 'C-1: 24"x36" (rev #2).pdf'
    document, zoning = filed(office, pdf_file(name)), office.browser(office.zoning)
    assert "C-1: 24&quot;x36&quot; (rev #2).pdf" in zoning.read(document.project.get_absolute_url())
    download = zoning.get(document.get_absolute_url())
    assert download["Content-Disposition"] == r'attachment; filename="C-1: 24\"x36\" (rev #2).pdf"'
    assert hashlib.sha256(download.getvalue()).hexdigest() == document.sha256
    assert document.sha256 == hashlib.sha256(pdf_file().read()).hexdigest()
    assert "C-1" not in document.file.name


def shown(office, document, page=1):
    response = office.browser(office.zoning).get(reverse("document_page", args=[document.pk, page]))
    return Image.open(io.BytesIO(response.getvalue())).size if response.status_code == 200 else None


def test_each_page_of_a_plan_can_be_shown(office):
    document = filed(office, pdf_file(pages=2))
    assert [bool(shown(office, document, page)) for page in (0, 1, 2, 3)] == [False, True, True, False]


def test_a_photo_taken_sideways_is_shown_upright(office):
    assert shown(office, filed(office, picture("sketch.jpg", turned=True))) == (20, 60)


def test_a_locked_plan_is_kept_and_the_reviewer_is_told_to_download_it(office):
    review = filed(office, pdf_file(password="secret")).project.applications.get().reviews.get()
    assert "cannot be shown here" in office.browser(office.zoning).read(review.get_absolute_url())


def test_a_private_note_and_its_file_never_reach_the_applicant(office):
    project, me = office.in_review().project, office.browser(office.applicant)
    note = {"text": "Gate code 4821", "files-office": pdf_file("4821.pdf")}
    office.browser(office.inspector).send(reverse("add_note", args=[project.pk]), note)
    assert "Gate code 4821" in office.browser(office.engineer).read(project.get_absolute_url())
    assert "Gate code" not in office.browser(office.trustee).read(project.get_absolute_url())
    assert "4821" not in me.read(project.get_absolute_url()).split("<main")[1]
    assert me.get(project.documents.get(name="4821.pdf").get_absolute_url()).status_code == 404
