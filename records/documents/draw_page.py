"""Draws one page of a PDF or image as a JPEG, and prints the number of pages.

It runs as a process of its own: PDFium is not safe in threads, and a hostile file must not take the server with it.
"""

import sys
from pathlib import Path

from PIL import Image, ImageOps

LONG_SIDE = 2600
MEMORY = 2 * 2**30


def draw(source: Path, content_type: str, page: int) -> tuple[Image.Image, int]:
    if content_type == "application/pdf":
        import pypdfium2

        pdf = pypdfium2.PdfDocument(source)
        sheet = pdf[page - 1]
        return sheet.render(scale=LONG_SIDE / max(sheet.get_size())).to_pil(), len(pdf)

    from pi_heif import register_heif_opener

    register_heif_opener()
    with Image.open(source) as opened:
        pages = getattr(opened, "n_frames", 1) if content_type == "image/tiff" else 1
        opened.seek(page - 1)
        upright = ImageOps.exif_transpose(opened).convert("RGBA")
    upright.thumbnail((LONG_SIDE, LONG_SIDE))
    return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright), pages


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    image, count = draw(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
    image.convert("RGB").save(sys.argv[4], "JPEG", quality=85)
    sys.stdout.write(str(count))
