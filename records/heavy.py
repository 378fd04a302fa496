"""Heavy work, such as laying out a PDF or drawing a sheet, is done in a bounded pool.

A pool does only a few things at once, in the order in which they were asked for. Only so many requests may wait for
it, and the next is told to try again. Together the pools' places are fewer than the server's threads, so an ordinary
page always finds a thread.
"""

import logging
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from records import locking
from records.refusals import TryLater

logger = logging.getLogger(__name__)
Result = TypeVar("Result")

SERVER_THREADS = 32  # docker-compose.yml gives gunicorn the same number.
AT_ONCE = 2

_needs_a_place = ContextVar("needs_a_place", default=True)


class Busy(TryLater):
    def __init__(self) -> None:
        super().__init__("The site is busy making other people's pictures and PDFs. Try again in a few seconds.")


@contextmanager
def patiently() -> Iterator[None]:
    """Inside this, heavy work waits its turn however long the line is. It is for jobs, which hold up no request."""
    before = _needs_a_place.set(False)
    try:
        yield
    finally:
        _needs_a_place.reset(before)


class Pool:
    def __init__(self, name: str, places: int) -> None:
        self.name = name
        self.places = places
        self._start()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._start)  # Threads do not survive a fork.

    def _start(self) -> None:
        self._free_places = threading.BoundedSemaphore(self.places)
        self._workers = ThreadPoolExecutor(AT_ONCE, thread_name_prefix=self.name)

    @contextmanager
    def place(self) -> Iterator[None]:
        """Take one of the places in line, or raise `Busy` if there is none."""
        if not _needs_a_place.get():
            yield
            return
        if not self._free_places.acquire(blocking=False):
            raise Busy
        try:
            with patiently():
                yield
        finally:
            self._free_places.release()

    def run(self, work: Callable[[], Result]) -> Result:
        """Wait for `work` to be done in one of the pool's threads. It must not use the database."""
        if locking.is_held():
            logger.error("Heavy work (%s) was asked for under the village's lock", self.name, stack_info=True)
        with self.place():
            return self._workers.submit(work).result()


# Apart, so that neither a letter nor a page about a plan waits behind a set of large drawings.
PAPERS = Pool("papers", places=6)
DRAWINGS = Pool("drawings", places=12)
PAGE_COUNTS = Pool("page counts", places=8)
