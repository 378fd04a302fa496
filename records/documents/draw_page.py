"""Draws one page of a PDF or image. It prints the number of pages on one line, and then the JPEG.

    draw_page.py FILE CONTENT_TYPE PAGE LONG_SIDE

Page 0 asks for the number of pages alone. It runs as a process of its own, at a low priority: PDFium is not safe in
threads, and a hostile file must not take the server with it.
"""

import os
import sys
from pathlib import Path

from PIL import Image, ImageOps

LONG_SIDE = 2600
MEMORY = 2 * 2**30
PROCESSOR_SECONDS = 30


def count_pages(source: Path, content_type: str) -> int:
    if content_type == "application/pdf":
        import pypdfium2

        return len(pypdfium2.PdfDocument(source))
    with _open_image(source) as opened:
        return getattr(opened, "n_frames", 1) if content_type == "image/tiff" else 1


def draw(source: Path, content_type: str, page: int, long_side: int = LONG_SIDE) -> tuple[Image.Image, int]:
    if content_type == "application/pdf":
        import pypdfium2

        pdf = pypdfium2.PdfDocument(source)
        sheet = pdf[page - 1]
        return sheet.render(scale=long_side / max(sheet.get_size())).to_pil(), len(pdf)

    with _open_image(source) as opened:
        opened.seek(page - 1)
        opened.draft(None, (long_side, long_side))  # A JPEG can be read at a fraction of its size, far more quickly.
        upright = ImageOps.exif_transpose(opened).convert("RGBA")
    upright.thumbnail((long_side, long_side))
    return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright), count_pages(source, content_type)


def _open_image(source: Path) -> Image.Image:
    from pi_heif import register_heif_opener

    register_heif_opener()
    return Image.open(source)


def _limit_this_process() -> None:
    if hasattr(os, "nice"):
        os.nice(15)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS, PROCESSOR_SECONDS))


def main(source: Path, content_type: str, page: int, long_side: int) -> None:
    if page == 0:
        sys.stdout.buffer.write(b"%d\n" % count_pages(source, content_type))
        return
    image, pages = draw(source, content_type, page, long_side)
    sys.stdout.buffer.write(b"%d\n" % pages)
    sys.stdout.buffer.flush()
    image.convert("RGB").save(sys.stdout.buffer, "JPEG", quality=85)


if __name__ == "__main__":
    _limit_this_process()
    main(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
