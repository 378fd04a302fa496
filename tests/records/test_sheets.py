"""The viewer's tiles, sheet numbers and search."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image, ImageChops

from records.documents import lettering, viewing
from records.documents.sheets import sheets_of
from siltline.demo.plan_set import plan_set
from tests.drawings import BLACK, BLUE, GREEN, RED, WHITE, cad_sheet, color_at, filed, picture_of, turned_sheets


def tile(browser, document, page, *where, route="sheet_tile"):
    answer = browser.get(reverse(route, args=[document.pk, page, *where]))
    if answer.status_code != 200:
        return answer.status_code
    return Image.open(io.BytesIO(b"".join(answer.streaming_content)))


def test_tiles_join_into_the_sheet_and_an_overlay_colors_what_changed(office):
    turned, sealed = filed(office, office.in_review().project, turned_sheets(), cad_sheet("sealed.pdf"))
    me = office.browser(office.applicant)
    joined = Image.new("RGB", (2048, 2048))
    for column, row in (0, 0), (0, 1), (1, 0), (1, 1):
        joined.paste(tile(me, turned, 2, 1, column, row), (column * 1024, row * 1024))
    whole = picture_of(turned.file.path, 1, scale=2048 / 800)
    assert ImageChops.difference(joined.crop((0, 0, 1536, 2048)), whole).convert("L").getextrema()[1] < 40
    assert [tile(me, turned, *where) for where in ((2, 1, 2, 0), (2, 9, 0, 0), (5, 0, 0, 0))] == [404] * 3
    assert [color_at(tile(me, sealed, 1, 0, 0, 0), across, 0.4) for across in (0.1, 0.4, 0.6)] == [GREEN, WHITE, BLUE]
    # The square is at the bottom left of the first sheet, and the top right of the third.
    overlay = tile(me, turned, 3, turned.pk, 1, 0, 0, 0, route="sheet_overlay")
    assert (color_at(overlay, 0.02, 0.73), color_at(overlay, 0.98, 0.02)) == (RED, BLUE)


def test_a_large_photo_taken_sideways_is_tiled_upright(office):
    photo, output, exif = Image.new("RGB", (3000, 1500), "white"), io.BytesIO(), Image.Exif()
    photo.paste("black", (0, 0, 300, 300))
    exif[0x0112] = 6
    photo.save(output, "JPEG", exif=exif)
    [document] = filed(office, office.in_review().project, SimpleUploadedFile("survey.jpg", output.getvalue()))
    [sheet], me = sheets_of(document), office.browser(office.applicant)
    assert (sheet.width, sheet.height, sheet.is_to_size, sheet.deepest_level) == (396, 792, False, 2)
    for picture, across in (tile(me, document, 1, 0, 0, 0), 0.45), (tile(me, document, 1, 2, 1, 0), 0.9):
        assert (color_at(picture, across, 0.05), color_at(picture, 0.1, 0.05)) == (BLACK, WHITE)
    assert "no words that can be searched" in me.read(f"{reverse('view_document', args=[document.pk])}?find=fence")


def test_numbers_come_from_bookmarks_or_title_blocks_and_a_long_search_goes_on_when_asked(
    office, monkeypatch, settings, tmp_path
):
    settings.PREVIEW_DIR = tmp_path
    marked, plain = filed(office, office.in_review().project, plan_set(1), plan_set(2))
    assert [(sheet.number, sheet.title) for sheet in sheets_of(marked)][3] == ("C-4", "Details")
    search, me = f"{reverse('view_document', args=[plain.pk])}?find=Silt++fence", office.browser(office.applicant)
    with monkeypatch.context() as hurried:
        hurried.setattr(viewing, "PATIENCE", -1)
        assert "4 sheets have not been searched yet" in me.read(search)
    assert {sheet.number for sheet, _ in me.get(search).context["viewing"].search.hits} >= {"C-3", "C-4"}
    sheets = sheets_of(plain)
    assert [sheet.number for sheet in sheets] == ["C-1", "C-2", "C-3", "C-4", "C-6"]
    assert me.get(sheets[2].address).json() == {"name": "Sheet C-3", "feetToTheInch": 20}


@pytest.mark.parametrize(
    ("bookmark", "number"),
    [("C3.1 - GRADING", "C3.1"), ("[2] EC-101 Erosion", "EC-101"), ("24-1187 L1.0A", "L1.0A"), ("Layout1", "")],
)
def test_a_sheets_number_is_found_in_its_bookmark(bookmark, number):
    assert lettering.number_in_bookmark(bookmark) == number
