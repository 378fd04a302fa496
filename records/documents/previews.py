"""Pictures of a document's pages, so that a plan shows in any browser without downloading all of it.

They are kept by the file's hash, and can be deleted at any time. A drawing that fails is remembered for an hour, so
that a bad file does not cost the pool a minute whenever someone opens its page.
"""

import json
import signal
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from django.conf import settings

from records import heavy
from records.documents import missing
from records.documents.drawing import limits
from records.documents.drawing.limits import LONG_SIDE, CannotDraw
from records.documents.models import SentFile
from records.refusals import TryLater
from records.side_process import SideProcess, Stopped

# By the clock. A drawing limits its own time on the processor to less.
DRAFTER = SideProcess("records.documents.draw_page", most_seconds=240, idle_seconds=300)
REMEMBERED_SECONDS = 3600
TRAILER_BYTES = 8192
SMALL, LARGE = 900, 1800
TOLD_TO_STOP = (-signal.SIGTERM, -signal.SIGINT)  # These say nothing about the file.
FAILED_TO_START = 1  # On Windows, a process that is killed has this status too.


@dataclass(frozen=True)
class Source:
    """A stored file that is to be drawn. `name` is what the administrator is told, if it is missing."""

    path: str
    content_type: str
    sha256: str
    name: str

    @classmethod
    def of(cls, document: SentFile) -> "Source":
        return cls(document.file.path, document.content_type, document.sha256, document.described)

    @property
    def folder(self) -> Path:
        return Path(settings.PREVIEW_DIR) / self.sha256

    def drawn(self, name: str, page: int, *work: Any, pool: heavy.Pool = heavy.DRAWINGS) -> Path:
        """The file called `name`, which `work` makes from this page if it is not there yet.

        `work` is the name of a function in `draw_page`, and its arguments after the first two. Page 0 stands for the
        whole file. It raises `CannotDraw`.
        """
        result = self.folder / name

        def make() -> None:
            if not result.exists():  # Someone who was ahead in the line may have made it.
                answer = self._ask(page, *work)
                write_whole(result, answer if isinstance(answer, bytes) else json.dumps(answer).encode())

        if not result.exists():
            self._require_drawable(page)
            pool.run(make)
        return result

    def failure(self, page: int) -> str:
        """Why this page could not be drawn, if that was lately."""
        note = self.folder / f"{page}.failed"
        if not note.exists():
            return ""
        failed_at, _, why = note.read_text(encoding="utf-8").partition(" ")
        if abs(time.time() - float(failed_at)) >= REMEMBERED_SECONDS:
            return ""
        return why

    def _require_drawable(self, page: int) -> None:
        if not self.content_type.startswith(limits.DRAWABLE):
            raise CannotDraw(limits.OTHER_KIND)
        if not Path(self.path).exists():
            missing.report(self.path, self.name)
            raise CannotDraw(limits.MISSING)
        if why := self.failure(page):
            raise CannotDraw(why)

    def _ask(self, page: int, *work: Any) -> Any:
        if why := self.failure(page):  # It failed for someone who was ahead in the line.
            raise CannotDraw(why)
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            return self._answer(*work)
        except CannotDraw as why:
            write_whole(self.folder / f"{page}.failed", f"{time.time()} {why}".encode())
            raise

    def _answer(self, work: str, *arguments: Any) -> Any:
        try:
            answer = DRAFTER.ask(work, self.path, self.content_type, *arguments)
        except Stopped as stopped:
            if stopped.status in TOLD_TO_STOP:
                raise TryLater("The site was restarting while it drew a picture. Try again.") from stopped
            if stopped.status == FAILED_TO_START and sys.platform != "win32":
                raise  # A fault of the installation, which the log has, and not of the file.
            raise CannotDraw(limits.DAMAGED if stopped.status == -signal.SIGSEGV else limits.TOO_HEAVY) from stopped
        if isinstance(answer, CannotDraw):
            raise answer
        return answer

    def count_pages(self, pool: heavy.Pool = heavy.PAGE_COUNTS) -> int:
        pages = int(self.read("pages", 0, "count_pages", pool=pool))
        if pages == 1 and (why := self.failure(1)):
            raise CannotDraw(why)
        return pages

    def whole_page(self, page: int, long_side: int = LONG_SIDE) -> Path:
        return self.drawn(f"page-{page}-{long_side}.jpg", page, "whole_page", page, long_side)

    def read(self, name: str, page: int, *work: Any, pool: heavy.Pool = heavy.DRAWINGS) -> Any:
        """As `drawn`, for work whose answer is data."""
        return json.loads(self.drawn(name, page, *work, pool=pool).read_bytes())

    @contextmanager
    def copy(self, work: str, *arguments: Any) -> Iterator[IO[bytes]]:
        """A passing PDF that `work` writes. A failure says nothing about drawing the file, so it is not remembered."""
        self._require_drawable(0)
        copy = Path(str(settings.FILE_UPLOAD_TEMP_DIR), f"copy-{uuid.uuid4().hex}.pdf")
        try:
            heavy.DRAWINGS.run(lambda: self._answer(work, str(copy), *arguments))
            with copy.open("rb") as file:
                yield file
        finally:
            copy.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    """Nobody can read it half written. What a kill leaves behind is tidied away with the unfinished uploads."""
    with tempfile.NamedTemporaryFile(dir=settings.FILE_UPLOAD_TEMP_DIR, delete=False) as draft:
        draft.write(content)
    Path(draft.name).replace(path)


def page_count(document: SentFile, pool: heavy.Pool = heavy.PAGE_COUNTS) -> int:
    """Zero for a file that cannot be shown."""
    try:
        return Source.of(document).count_pages(pool)
    except CannotDraw:
        return 0


def is_locked(sent: SentFile) -> bool:
    """Whether it is a PDF that needs a password. Only one that says that it is encrypted is opened to find out."""
    if sent.content_type != limits.PDF or not Path(sent.file.path).exists():
        return False
    with Path(sent.file.path).open("rb") as file:
        ends = file.read(TRAILER_BYTES)
        file.seek(max(sent.size - TRAILER_BYTES, 0))
        if b"/Encrypt" not in ends + file.read():
            return False
    try:
        Source.of(sent).count_pages()
    except CannotDraw as why:
        return str(why) == limits.LOCKED
    return False


def _page_if_drawable(source: Source, page: int, long_side: int = LONG_SIDE) -> Path | None:
    try:
        return source.whole_page(page, long_side)
    except CannotDraw:
        return None


def page_image(document: SentFile, page: int) -> Path | None:
    return _page_if_drawable(Source.of(document), page)


def draw(path: str, content_type: str, sha256: str, page: int) -> Path | None:
    return _page_if_drawable(Source(path, content_type, sha256, "A photo"), page)


def small_picture(document: SentFile, page: int = 1, *, large: bool = False) -> bytes:
    """Upright, and small enough for a report, or `large` enough to fill a page. Empty if it cannot be drawn."""
    drawn = _page_if_drawable(Source.of(document), page, LARGE if large else SMALL)
    return drawn.read_bytes() if drawn else b""
