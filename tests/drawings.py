"""Small PDFs with what engineers' programs put in theirs: layers, seals, filled fields and turned pages."""

import io

import pypdfium2
from django.core.files.uploadedfile import SimpleUploadedFile
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, TextStringObject

from permits.plans.pages import Contents
from permits.plans.versions import file_plan
from records.access import STAFF
from records.acting import acting_on
from records.documents.trays import Tray
from records.papers.pdf_objects import pdf_object
from records.projects.actions import add_note, note_tray

WHITE, BLACK, RED, GREEN, BLUE = (255, 255, 255), (0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255)


def stream(writer, operators, **keys):
    made = DecodedStreamObject()
    made.set_data(operators.encode())
    made.update(pdf_object({f"/{key}": value for key, value in keys.items()}))
    return writer._add_object(made.flate_encode(level=1))


def saved(writer, name):
    output = io.BytesIO()
    writer.write(output)
    return SimpleUploadedFile(name, output.getvalue())


def cad_sheet(name, filled="E-1234", switched_off_by="/OFF"):
    """400 by 200 points, in squares of 100. Along the bottom: a green layer, a red one that is off, and a blue seal.

    Along the top is a field that has a value and no picture of it.
    """
    writer = PdfWriter()
    sheet = writer.add_blank_page(400, 200)
    on, off = (writer._add_object(pdf_object({"/Type": "/OCG", "/Name": TextStringObject(n)})) for n in "AB")
    layers = "/OC /On BDC 0 1 0 rg 0 0 100 100 re f EMC /OC /Off BDC 1 0 0 rg 100 0 100 100 re f EMC"
    blue = stream(writer, "0 0 1 rg 0 0 100 100 re f", Subtype="/Form", BBox=[0, 0, 100, 100])
    widget = {"/Type": "/Annot", "/Subtype": "/Widget", "/F": 4, "/P": sheet.indirect_reference}
    seal = widget | {"/FT": "/Sig", "/T": TextStringObject("Seal"), "/Rect": [200, 0, 300, 100], "/AP": {"/N": blue}}
    number = widget | {"/FT": "/Tx", "/T": TextStringObject("License"), "/Rect": [0, 110, 400, 190]}
    number |= {"/V": TextStringObject(filled), "/DA": TextStringObject("/Helv 60 Tf 0 g")}
    fields = [writer._add_object(pdf_object(field)) for field in (seal, number)]
    resources = {"/Properties": {"/On": on, "/Off": off}}
    sheet.update(pdf_object({"/Contents": stream(writer, layers), "/Resources": resources, "/Annots": fields}))
    shown = {"/OFF": {"/OFF": [off]}, "/BaseState": {"/BaseState": "/OFF", "/ON": [on]}}[switched_off_by]
    fonts = {"/Font": {"/Helv": {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}}}
    form = {"/Fields": fields, "/NeedAppearances": True, "/DR": fonts}
    writer.root_object.update(pdf_object({"/OCProperties": {"/OCGs": [on, off], "/D": shown}, "/AcroForm": form}))
    return saved(writer, name)


def picture_of(pdf, page=0, scale=1):
    return pypdfium2.PdfDocument(pdf)[page].render(scale=scale).to_pil().convert("RGB")


def color_at(picture, across, down):
    """The nearest pure color, at fractions of the picture's width and height."""
    pixel = picture.convert("RGB").getpixel((int(picture.width * across), int(picture.height * down)))
    return tuple(255 * (value > 127) for value in pixel)


def filed(office, project, *files):
    """Add them to the project, for its parties to see."""
    for file in files:
        note_tray(project, office.zoning).add(file, kind="office", by=office.zoning)
    add_note(project, "", by=office.zoning, for_parties=True)
    return list(project.documents.order_by("id"))[-len(files) :]


def turned_sheets(turns=(0, 90, 180, 270), name="turned.pdf"):
    """One sheet for each turn, cropped, with a corner that is not at zero. Each has a black square in one corner."""
    writer = PdfWriter()
    for turn in turns:
        sheet = writer.add_blank_page(1000, 700).rotate(turn)
        # Its drawing leaves the coordinates moved, as some programs' do.
        drawing = stream(writer, "100 50 40 40 re f 2 0 0 2 0 0 cm")
        sheet.update(pdf_object({"/CropBox": [100, 50, 900, 650], "/Contents": drawing}))
    return saved(writer, name)


def with_plan(office, file, review=None):
    """A review whose plan's next version is this file alone."""
    review = review or office.in_review()
    tray = Tray(review.project, "plan", review.rules.files, in_office=True)
    tray.add(file, kind="erosion_plan", by=office.clerk)
    with acting_on(review.project, review, by=office.clerk, who=STAFF) as act:
        file_plan(act, review, Contents.of(review.plan), tray.file(act), replacing=review.plan_files)
    return review
