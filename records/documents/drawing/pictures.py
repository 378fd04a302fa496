"""Photos and scans. libvips reads them a strip at a time, so that memory does not grow with their size."""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pi_heif
import pyvips
from PIL import Image

from records.documents.drawing.limits import LONG_SIDE, MOST_MEGAPIXELS, TOO_MANY_PIXELS, CannotDraw

IN_STRIPS = {"access": "sequential", "unlimited": True, "fail_on": "truncated"}
TURNED_ON_ITS_SIDE = (5, 6, 7, 8)  # Of EXIF's orientations.
LEAST_SCAN_DPI = 100  # A camera writes 72, which means nothing.
LETTER = 792  # The long side, in points, that a photo is taken to have.

pyvips.cache_set_max(0)  # It would keep files open, and their pixels in memory.
pyvips.concurrency_set(1)
pi_heif.options.DECODE_THREADS = 1
pi_heif.options.DISABLE_SECURITY_LIMITS = True  # Ours apply, here and wherever a loader is `unlimited`.


def count_pages(source: str, content_type: str) -> int:
    first = _header(source, content_type, 1)
    if content_type == "image/tiff":
        return int(first.get_n_pages())
    return 1


def picture(source: str, content_type: str, page: int, long_side: int) -> Image.Image:
    """The whole page, upright, and no larger than it is."""
    size = {"height": long_side, "size": "down"}
    with _opened(source, content_type, page) as image:
        if content_type == "image/jpeg":  # It can be read at a fraction of its size, far more quickly.
            small = pyvips.Image.thumbnail(source, long_side, fail_on="truncated", **size)
        else:
            small = image.thumbnail_image(long_side, **size)
        return as_pillow(on_white(small))


def list_sheets(source: str, content_type: str) -> list[dict[str, Any]]:
    return [_sheet(source, content_type, page) for page in range(1, count_pages(source, content_type) + 1)]


def _sheet(source: str, content_type: str, page: int) -> dict[str, Any]:
    image = _header(source, content_type, page)
    across, down = image.width, image.height
    if _orientation(image) in TURNED_ON_ITS_SIDE:
        across, down = down, across
    dpi = round(image.xres * 25.4, 1)
    is_scan = dpi >= LEAST_SCAN_DPI
    points = 72 / dpi if is_scan else LETTER / max(across, down)
    size = {"width": across * points, "height": down * points, "pixels": max(across, down)}
    return size | {"bookmark": "", "is_to_size": is_scan}


def size_of(source: str, content_type: str, page: int) -> tuple[float, float]:
    sheet = _sheet(source, content_type, page)
    return sheet["width"], sheet["height"]


def region(
    source: str, content_type: str, page: int, whole: tuple[int, int], box: tuple[int, int, int, int], folder: str
) -> Image.Image:
    """The pixels inside `box` of the page, if it were drawn at the size `whole`."""
    if max(whole) <= LONG_SIDE:
        return picture(source, content_type, page, max(whole)).resize(whole).crop(box)
    pyramid = _pyramid(source, content_type, page, Path(folder))
    level = pyvips.Image.tiffload(pyramid)
    halvings = min(int(math.log2(max(level.width / whole[0], 1))), level.get_n_pages() - 1)
    level = pyvips.Image.tiffload(pyramid, page=halvings)
    left, top, right, bottom = box
    scaled = level.resize(whole[0] / level.width, vscale=whole[1] / level.height)
    return as_pillow(scaled.embed(-left, -top, right - left, bottom - top, extend="white"))


def _pyramid(source: str, content_type: str, page: int, folder: Path) -> str:
    """A copy in tiles, at its own size and each half of that, so that a part can be read without the rest."""
    pyramid = folder / f"pyramid-{page}.tif"
    if not pyramid.exists():
        draft = folder / f"pyramid-{page}-{os.getpid()}.part"
        with _opened(source, content_type, page) as image:
            if _orientation(image) != 1:
                # Turning needs the rows out of order, so libvips unpacks it to a passing file.
                unpacked = pyvips.Image.new_temp_file("%s.v")
                image.write(unpacked)
                image = unpacked.autorot()
            on_white(image).tiffsave(str(draft), tile=True, pyramid=True, compression="jpeg", Q=90, bigtiff=True)
        draft.replace(pyramid)
    return str(pyramid)


def _orientation(image: Any) -> int:
    return int(image.get("orientation")) if image.get_typeof("orientation") else 1


@contextmanager
def _opened(source: str, content_type: str, page: int) -> Iterator[Any]:
    image = _header(source, content_type, page)
    if content_type != "image/heic":
        yield image
        return
    # libvips has no decoder for these. libheif reads them whole, and upright. The pixels last as long as `photo`.
    photo = pi_heif.open_heif(source, remove_stride=True)
    pixels = photo.data
    layout, _, bits = photo.mode.partition(";")
    image = pyvips.Image.new_from_memory(pixels, *photo.size, len(layout), "ushort" if bits else "uchar")
    if bits:  # Only a grey one keeps more than 8.
        yield image.copy(interpretation="grey16")
    else:
        yield image.copy(interpretation="srgb" if layout.startswith("RGB") else "b-w")


def _header(source: str, content_type: str, page: int) -> Any:
    """The picture with its size known, and none of its pixels read yet."""
    if content_type == "image/heic":
        image = pyvips.Image.black(*pi_heif.open_heif(source).size)
    elif content_type == "image/tiff":
        image = pyvips.Image.tiffload(source, page=page - 1, **IN_STRIPS)
    elif content_type == "image/png":
        image = pyvips.Image.pngload(source, **IN_STRIPS)
    else:
        image = pyvips.Image.jpegload(source, **IN_STRIPS)
    if image.width * image.height > MOST_MEGAPIXELS * 10**6:
        raise CannotDraw(TOO_MANY_PIXELS)
    if content_type == "image/tiff" and image.yres and 1.1 < image.xres / image.yres < 5:
        return image.resize(1, vscale=image.xres / image.yres)  # A fax has fewer rows to the inch than columns.
    return image


def on_white(image: Any) -> Any:
    """In 8-bit color, whatever it was, with white where it was clear."""
    image = image.colourspace("srgb")
    if image.hasalpha():
        image = image.flatten(background=255)
    return image[:3].cast("uchar")


def as_pillow(image: Any) -> Image.Image:
    return Image.frombytes("RGB", (image.width, image.height), image.write_to_memory())
