"""Parts of a sheet: the viewer's tiles, a comparison's overlay, and the clipping that goes with a comment."""

import hashlib
import io
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from records.documents.drawing import pdfs, pictures
from records.documents.drawing.limits import PDF, TILE
from records.documents.drawing.places import Place

BACKDROP = "#5d6664"  # The viewer's own, in sheets.css.
MARK = "#c81e1e"
CLIPPING = (1200, 600)
LEAST_CLIPPING = 330  # In points across, so that a pin is shown with what is around it.


class Page(NamedTuple):
    """`folder` is where drawings of its file are kept."""

    source: str
    content_type: str
    number: int
    folder: str

    def size(self) -> tuple[float, float]:
        if self.content_type == PDF:
            return pdfs.size_of(self.source, self.number)
        return pictures.size_of(self.source, self.content_type, self.number)

    def at(self, long_side: float) -> tuple[int, int]:
        width, height = self.size()
        scale = long_side / max(width, height)
        return max(round(width * scale), 1), max(round(height * scale), 1)

    def part(self, whole: tuple[int, int], left: int, top: int, size: tuple[int, int], beyond: str) -> Image.Image:
        """So many pixels from this corner, with the color `beyond` where the sheet ends."""
        image = Image.new("RGB", size, beyond)
        box = max(left, 0), max(top, 0), min(left + size[0], whole[0]), min(top + size[1], whole[1])
        if box[0] >= box[2] or box[1] >= box[3]:
            return image
        if self.content_type == PDF:
            drawn = pdfs.region(self.source, self.number, whole, box)
        else:
            drawn = pictures.region(self.source, self.content_type, self.number, whole, box, self.folder)
        image.paste(drawn, (box[0] - left, box[1] - top))
        return image

    def tile(self, level: int, column: int, row: int, beyond: str = BACKDROP) -> Image.Image:
        return self.part(self.at(TILE * 2**level), column * TILE, row * TILE, (TILE, TILE), beyond)


def as_jpeg(image: Image.Image) -> bytes:
    output = io.BytesIO()
    image.convert("RGB").save(output, "JPEG", quality=85, subsampling=0)  # Thin colored lines keep their color.
    return output.getvalue()


def tile(source: str, content_type: str, page: int, folder: str, level: int, column: int, row: int) -> bytes:
    return as_jpeg(Page(source, content_type, page, folder).tile(level, column, row))


def overlay(
    source: str, content_type: str, page: int, folder: str, earlier: tuple[str, str, int, str], *tile: int
) -> bytes:
    """Red where only the earlier sheet has ink, blue where only this one has, and grey where both have."""
    level, column, row = tile
    sheet = Page(source, content_type, page, folder)
    new = sheet.tile(level, column, row, "white").convert("L")
    old = Page(*earlier).tile(level, column, row, "white").convert("L")
    # What both have is made faint, so that the changes stand out.
    shared_ink = ImageChops.invert(ImageChops.lighter(old, new)).point(lambda ink: ink * 0.55)
    red, green, blue = (ImageChops.add(band, shared_ink) for band in (new, ImageChops.darker(old, new), old))
    width, height = sheet.at(TILE * 2**level)
    image = Image.new("RGB", (TILE, TILE), BACKDROP)
    on_sheet = (0, 0, min(width - column * TILE, TILE), min(height - row * TILE, TILE))
    image.paste(Image.merge("RGB", (red, green, blue)).crop(on_sheet))
    return as_jpeg(image)


def fingerprint(source: str, content_type: str, page: int, folder: str) -> str:
    """It is the same for two sheets that look the same. At this size one changed digit of a 6-point note shows."""
    sheet = Page(source, content_type, page, folder)
    whole = sheet.at(2 * TILE)
    return hashlib.sha256(sheet.part(whole, 0, 0, whole, "white").tobytes()).hexdigest()


def clipping(source: str, content_type: str, page: int, folder: str, place_written: str) -> bytes:
    """The place and what is around it, with its mark."""
    sheet, place = Page(source, content_type, page, folder), Place.read(place_written)
    width, height = sheet.size()
    left, top, right, bottom = place.on(width, height)
    across = max((right - left) * 1.3, (bottom - top) * 1.3 * CLIPPING[0] / CLIPPING[1], LEAST_CLIPPING)
    whole = sheet.at(max(width, height) * CLIPPING[0] / across)

    left, top, right, bottom = place.on(*whole)
    start_x = _start((left + right) / 2, CLIPPING[0], whole[0])
    start_y = _start((top + bottom) / 2, CLIPPING[1], whole[1])
    image = sheet.part(whole, start_x, start_y, CLIPPING, "white")
    outline = [(x - start_x, y - start_y) for x, y in place.outline(*whole, bump=36)]
    ImageDraw.Draw(image).line(outline, fill=MARK, width=6, joint="curve")
    return as_jpeg(image)


def _start(middle: float, length: int, whole: int) -> int:
    """Where a stretch of this length starts, if it is centered and then kept on the sheet."""
    if length >= whole:
        return (whole - length) // 2
    return round(min(max(middle - length / 2, 0), whole - length))
