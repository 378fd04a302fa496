"""Pictures of a document's pages, so that a plan shows in any browser without downloading all of it.

They are kept by the file's hash, and can be deleted at any time. A drawing that fails is remembered for an hour, so
that a bad file does not cost the pool half a minute whenever someone opens its page.
"""

import logging
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

from records import heavy
from records.documents.draw_page import LONG_SIDE
from records.documents.models import SentFile
from records.refusals import TryLater

logger = logging.getLogger(__name__)
SECONDS = 120  # By the clock. The drawing limits its own time on the processor to less.
REMEMBERED_SECONDS = 3600
SMALL, LARGE = 900, 1800
DRAW_PAGE = Path(__file__).with_name("draw_page.py")
COUNT_ONLY = 0
TOLD_TO_STOP = (-signal.SIGTERM, -signal.SIGINT)  # These say nothing about the file.


@dataclass(frozen=True)
class _Drawing:
    """One page of one file at one size."""

    source: str
    content_type: str
    sha256: str
    page: int
    long_side: int = LONG_SIDE

    @property
    def folder(self) -> Path:
        return Path(settings.PREVIEW_DIR) / self.sha256

    @property
    def result(self) -> Path:
        if self.page == COUNT_ONLY:
            return self.folder / "pages"
        if self.long_side == LONG_SIDE:
            return self.folder / f"{self.page}.jpg"
        return self.folder / f"{self.page}-{self.long_side}.jpg"

    @property
    def failure(self) -> Path:
        return self.folder / f"{self.page}.failed"

    def failed_lately(self) -> bool:
        return self.failure.exists() and abs(time.time() - float(self.failure.read_text())) < REMEMBERED_SECONDS

    def is_settled(self) -> bool:
        return self.result.exists() or self.failed_lately()

    def get(self, pool: heavy.Pool) -> Path | None:
        is_drawable = self.content_type.startswith(("image/", "application/pdf")) and Path(self.source).exists()
        if is_drawable and not self.is_settled():
            pool.run(self._make)
        return self.result if self.result.exists() else None

    def _make(self) -> None:
        if self.is_settled():  # By someone who was ahead in the line.
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        arguments = [self.source, self.content_type, str(self.page), str(self.long_side)]
        try:
            command = [sys.executable, "-P", str(DRAW_PAGE), *arguments]
            output = subprocess.run(command, capture_output=True, timeout=SECONDS, check=True).stdout
        except subprocess.SubprocessError as error:
            if getattr(error, "returncode", None) in TOLD_TO_STOP:
                raise TryLater("The site was restarting while it drew a picture. Try again.") from error
            logger.warning("Could not draw page %s of %s: %s", self.page, self.source, error)
            _write_whole(self.failure, str(time.time()).encode())
            return
        pages, _, picture = output.partition(b"\n")
        _write_whole(self.folder / "pages", pages)
        if self.page != COUNT_ONLY:
            _write_whole(self.result, picture)


def _write_whole(path: Path, content: bytes) -> None:
    """Nobody can read it half written. What a kill leaves behind is tidied away with the unfinished uploads."""
    with tempfile.NamedTemporaryFile(dir=settings.FILE_UPLOAD_TEMP_DIR, delete=False) as draft:
        draft.write(content)
    Path(draft.name).replace(path)


def _drawing(document: SentFile, page: int, long_side: int = LONG_SIDE) -> _Drawing:
    return _Drawing(document.file.path, document.content_type, document.sha256, page, long_side)


def page_count(document: SentFile, pool: heavy.Pool = heavy.PAGE_COUNTS) -> int:
    """Zero for a file that cannot be shown: locked, damaged, or of another kind."""
    counted = _drawing(document, COUNT_ONLY).get(pool)
    if counted is None:
        return 0
    pages = int(counted.read_text() or 0)
    if pages == 1 and _drawing(document, 1).failed_lately():
        return 0
    return pages


def page_image(document: SentFile, page: int) -> Path | None:
    return _drawing(document, page).get(heavy.DRAWINGS)


def draw(path: str, content_type: str, sha256: str, page: int) -> Path | None:
    return _Drawing(path, content_type, sha256, page).get(heavy.DRAWINGS)


def small_picture(document: SentFile, page: int = 1, *, large: bool = False) -> bytes:
    """Upright, and small enough for a report, or `large` enough to fill a page. Empty if it cannot be drawn."""
    drawn = _drawing(document, page, LARGE if large else SMALL).get(heavy.DRAWINGS)
    return drawn.read_bytes() if drawn else b""
