"""The stamped copy of the approved plan."""

import io
from datetime import UTC, datetime
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image, ImageChops
from pypdf import PdfReader

from permits.changes import asking, deciding
from permits.issued.models import Permit
from permits.plan_room import stamp_job, stamping
from records.documents import lettering
from records.documents.sheets import sheets_of
from records.projects.actions import add_note
from tests.drawings import BLUE, GREEN, WHITE, cad_sheet, color_at, picture_of, turned_sheets, with_plan
from tests.office import fresh, mail, pdf_file


def stamped(office, file):
    review = with_plan(office, file)
    place = {"place": "box,0.6,0.1,0.8,0.3"}
    office.browser(office.zoning).send(reverse("place_stamp", args=[review.pk]), place)
    assert stamping.current_copies(review) == [], "Nothing is stamped before the permit is in effect"
    office.approve(review)
    stamp_job.stamp_waiting()
    [copy] = stamping.current_copies(review)
    return fresh(review), copy


def test_the_stamp_is_upright_where_it_was_placed_on_every_turned_sheet_and_the_upload_is_unchanged(office):
    upload = turned_sheets()
    review, copy = stamped(office, upload)
    upload.seek(0)
    assert Path(copy.original.file.path).read_bytes() == upload.read()
    for sheet in sheets_of(copy.document):
        [number], [day] = (lettering.find(sheet.words(), words) for words in (review.number, "March 1, 2027"))
        [verdict], [pointer] = (lettering.find(sheet.words(), words) for words in ("APPROVED", "permit's conditions"))
        assert verdict.place.bottom < number.place.bottom < day.place.bottom < pointer.place.bottom
        assert number.place.right - number.place.left > 3 * (number.place.bottom - number.place.top)
        picture = picture_of(copy.document.file.path, sheet.page - 1)
        red, green, _ = picture.split()
        left, top, right, bottom = ImageChops.subtract(red, green).getbbox()
        middle = (left + right) / 2 / picture.width, (top + bottom) / 2 / picture.height
        assert middle == pytest.approx((0.7, 0.2), abs=0.01)
    assert len(mail("applicant", "stamped plan")) == 1


def test_the_copy_follows_an_amendment_a_move_and_the_stamps_removal(office, clock):
    review, first = stamped(office, pdf_file())
    permit, zoning = review.permit, office.browser(office.zoning)
    clock("2027-03-08 09:00")
    scan = io.BytesIO()
    Image.new("L", (1700, 1100), 200).save(scan, "PNG", dpi=(100, 100))
    for file in SimpleUploadedFile("more.png", scan.getvalue()), pdf_file("locked.pdf", password="x"):
        asking.amendment_tray(permit, office.applicant).add(file, kind="erosion_plan", by=office.applicant)
    deciding.decide(
        asking.request_amendment(permit, by=office.applicant, text="More"), by=office.zoning, verdict="approved"
    )
    stamp_job.stamp_waiting()
    same, added, locked = stamping.current_copies(review)
    [sheet] = sheets_of(added.document)
    assert (same, round(sheet.width), locked.why_not) == (first, 1224, "it is locked with a password")
    assert lettering.find(sheet.words(), "amendment of March 8, 2027")
    inspection = office.browser(office.inspector).read(reverse("inspect", args=[permit.pk]))
    assert ("more (stamped).pdf" in inspection, "locked.pdf" in inspection) == (True, True)

    moved = {"zone": "box,0.0000,0.0000,0.3333,0.3333", "sheets": "this"}
    zoning.send(f"{reverse('place_stamp', args=[review.pk])}?file={added.original_id}", moved)
    assert (fresh(first).superseded, fresh(added).superseded) == (False, True)
    assert "superseded" in zoning.read(reverse("view_document", args=[added.document_id]))
    zoning.send(reverse("lift_stamp", args=[review.pk]), {"reason": "The wrong set"})
    assert (stamping.current_copies(review), stamping.approved_files(review)) == ([], fresh(review).plan_files)


def signer():
    from asn1crypto import keys, x509
    from cryptography import x509 as making
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec
    from pyhanko.sign.signers import SimpleSigner
    from pyhanko_certvalidator.registry import SimpleCertificateStore

    key, der = ec.generate_private_key(ec.SECP256R1()), serialization.Encoding.DER
    name = making.Name.from_rfc4514_string("CN=Test Engineer")
    years = datetime(2020, 1, 1, tzinfo=UTC), datetime(2040, 1, 1, tzinfo=UTC)
    certificate = making.CertificateBuilder(name, name, key.public_key(), 1, *years).sign(key, hashes.SHA256())
    private = key.private_bytes(der, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    loaded = x509.Certificate.load(certificate.public_bytes(der))
    return SimpleSigner(loaded, keys.PrivateKeyInfo.load(private), SimpleCertificateStore())


def test_no_stamp_leaves_a_signature_valid_so_the_signed_original_is_kept_beside_the_copy(office, caplog):
    from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
    from pyhanko.pdf_utils.reader import PdfFileReader
    from pyhanko.sign import PdfSignatureMetadata, sign_pdf
    from pyhanko.stamp import TextStamp, TextStampStyle

    def changes_since_signing(pdf):
        [signature] = PdfFileReader(io.BytesIO(pdf)).embedded_signatures
        signature.compute_integrity_info()
        return signature.summarise_integrity_info()["diff_result"]

    signed = sign_pdf(IncrementalPdfFileWriter(cad_sheet("x")), PdfSignatureMetadata("Signature"), signer()).getvalue()
    # The gentlest stamp there is only appends to the file, and even that is a change that a reader must flag.
    appended, writer = io.BytesIO(), IncrementalPdfFileWriter(io.BytesIO(signed))
    TextStamp(writer, TextStampStyle(stamp_text="Approved")).apply(0, 10, 10)
    writer.write(appended)
    assert type(changes_since_signing(appended.getvalue())).__name__ == "SuspiciousModification"

    review, copy = stamped(office, SimpleUploadedFile("sealed.pdf", signed))
    me = office.browser(office.applicant)
    original = b"".join(me.get(copy.original.get_absolute_url()).streaming_content)
    assert changes_since_signing(original).modification_level.name == "NONE"
    assert "the signed original" in me.read(review.permit.get_absolute_url())
    assert PdfReader(copy.document.file.path).get_fields() is None, "No reader can call its signature broken"
    picture = picture_of(copy.document.file.path)
    assert [color_at(picture, across, 0.75) for across in (0.125, 0.375, 0.625)] == [GREEN, WHITE, BLUE]


def test_nothing_is_stamped_as_approved_that_was_not(office, clock):
    review, _ = stamped(office, pdf_file())
    Permit.objects.filter(review=review).update(state="closed", before_closing={"state": "revoked"})
    add_note(review.project, "Closed", by=office.clerk)
    assert stamping.current_copies(review) == []

    waiting = office.in_review()
    stamping.place_stamp(waiting, (0.5, 0.5), by=office.zoning)
    stamping.lift_stamp(waiting, by=office.zoning, reason="Not yet")
    assert "stamp" not in office.browser(office.applicant).read(waiting.project.get_absolute_url()).split("<main")[1]
    stamping.place_stamp(waiting, (0.5, 0.5), by=office.zoning)
    clock("2027-04-01 09:00")
    add_note(waiting.project, "Called", by=office.clerk)
    assert (fresh(waiting).state, stamping.current_copies(waiting)) == ("deemed_approved", [])
    stamping.place_stamp(fresh(waiting), (0.5, 0.5), by=office.zoning)
    assert [copy.says["verdict"] for copy in stamping.current_copies(waiting)] == ["Approved by default"]


def test_a_maintenance_agreement_that_came_with_the_plan_is_not_stamped(black_earth):
    _, review = black_earth.forwarded()
    left_out = set(review.plan_files) - set(stamping.stampable_files(review))
    assert [file.label for file in left_out] == ["Draft maintenance agreement"]
