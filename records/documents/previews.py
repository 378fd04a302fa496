"""Pictures of a document's pages, so that a plan shows in any browser without downloading all of it."""

import io
import subprocess
import sys
import uuid
from pathlib import Path

from django.conf import settings
from PIL import Image

from records.documents.models import Document

SECONDS = 30
SMALL, LARGE = 900, 1800
DRAW_PAGE = Path(__file__).with_name("draw_page.py")


def page_count(document: Document) -> int:
    """Zero for a file that cannot be shown: locked, damaged, or of another kind."""
    known = _folder(document.sha256) / "pages"
    if not known.exists():
        page_image(document, 1)
    return int(known.read_text() or 0) if known.exists() else 0


def page_image(document: Document, page: int) -> Path | None:
    return draw(document.file.path, document.content_type, document.sha256, page)


def draw(path: str, content_type: str, sha256: str, page: int) -> Path | None:
    folder = _folder(sha256)
    image, draft = folder / f"{page}.jpg", folder / uuid.uuid4().hex
    if image.exists():
        return image
    if not content_type.startswith(("image/", "application/pdf")):
        return None
    folder.mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-P", DRAW_PAGE, path, content_type, str(page), draft]
    try:
        drawn = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=SECONDS, check=True)
    except subprocess.SubprocessError:
        draft.unlink(missing_ok=True)
        return None
    (folder / "pages").write_text(drawn.stdout)
    return draft.replace(image)


def small_picture(document: Document, page: int = 1, *, large: bool = False) -> bytes:
    """Upright, and small enough for a report, or `large` enough to fill a page. Empty if it cannot be drawn."""
    output = io.BytesIO()
    if drawn := page_image(document, page):
        with Image.open(drawn) as image:
            image.thumbnail((LARGE, LARGE) if large else (SMALL, SMALL))
            image.save(output, "JPEG", quality=80)
    return output.getvalue()


def _folder(sha256: str) -> Path:
    return Path(settings.PREVIEW_DIR) / sha256
