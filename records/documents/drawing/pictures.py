"""Photos and scans. libvips reads them a strip at a time, so that memory does not grow with their size."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pi_heif
import pyvips
from PIL import Image

from records.documents.drawing.limits import MOST_MEGAPIXELS, TOO_MANY_PIXELS, CannotDraw

IN_STRIPS = {"access": "sequential", "unlimited": True, "fail_on": "truncated"}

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
    return image


def on_white(image: Any) -> Any:
    """In 8-bit color, whatever it was, with white where it was clear."""
    image = image.colourspace("srgb")
    if image.hasalpha():
        image = image.flatten(background=255)
    return image[:3].cast("uchar")


def as_pillow(image: Any) -> Image.Image:
    return Image.frombytes("RGB", (image.width, image.height), image.write_to_memory())
