"""The side process that draws PDFs and pictures. PDFium is not safe in threads, and a file may be hostile."""

import io
import logging
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image

from records.documents.drawing import copies, limits, pdfs, pictures, tiles
from records.documents.drawing.limits import PDF
from records.side_process import serve

logger = logging.getLogger(__name__)
# The libraries that are written in C say so only in words.
OUT_OF_MEMORY = re.compile("out of memory|insufficient memory|allocat", re.IGNORECASE)


def count_pages(source: str, content_type: str) -> int:
    if content_type == PDF:
        return pdfs.count_pages(source)
    return pictures.count_pages(source, content_type)


def _picture(source: str, content_type: str, page: int, long_side: int) -> Image.Image:
    if content_type == PDF:
        return pdfs.picture(source, page, long_side)
    return pictures.picture(source, content_type, page, long_side)


def draw(source: Path, content_type: str, page: int, long_side: int = limits.LONG_SIDE) -> tuple[Image.Image, int]:
    """One page, and the number of pages."""
    return _picture(str(source), content_type, page, long_side), count_pages(str(source), content_type)


def whole_page(source: str, content_type: str, page: int, long_side: int) -> bytes:
    output = io.BytesIO()
    _picture(source, content_type, page, long_side).convert("RGB").save(output, "JPEG", quality=85)
    return output.getvalue()


def list_sheets(source: str, content_type: str) -> list[dict[str, Any]]:
    if content_type == PDF:
        return pdfs.list_sheets(source)
    return pictures.list_sheets(source, content_type)


def words(source: str, content_type: str, page: int) -> list[tuple[str, float, float, float, float]]:
    return pdfs.words(source, page) if content_type == PDF else []


# Each takes a file's path and its type first.
_WORKS: list[Callable[..., Any]] = [count_pages, whole_page, list_sheets, words, pdfs.page_texts]
_WORKS += [tiles.tile, tiles.overlay, tiles.fingerprint, tiles.clipping]
_WORKS += [copies.plain_copy, copies.is_signed, copies.stamped, copies.marked_up]
WORK = {work.__name__: work for work in _WORKS}


def answer(work: str, source: str, *arguments: Any) -> Any:
    """What the work returns, or a `CannotDraw` that says why there is nothing."""
    limits.allow_one_drawing()
    try:
        return WORK[work](source, *arguments)
    except limits.CannotDraw as refusal:
        return refusal
    except Exception as error:
        logger.warning("Could not draw %s: %r", source, error)
        ran_out = isinstance(error, MemoryError) or OUT_OF_MEMORY.search(str(error))
        return limits.CannotDraw(limits.TOO_HEAVY if ran_out else limits.DAMAGED)


if __name__ == "__main__":
    serve(answer, niceness=15)
