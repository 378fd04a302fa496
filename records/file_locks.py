"""Locks that every process of one site shares. The system frees one when its process dies."""

from pathlib import Path

from django.conf import settings
from filelock import BaseFileLock, FileLock, Timeout


def lock_folder() -> Path:
    folder = Path(settings.DATA_DIR, "locks")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def file_lock(name: str) -> BaseFileLock:
    return FileLock(lock_folder() / f"{name}.lock")


def first_free(name: str, places: int) -> BaseFileLock | None:
    """Take one of a number of places, if any is free. Any thread may release it."""
    folder = lock_folder()
    for number in range(places):
        place = FileLock(folder / f"{name}-{number}.lock", thread_local=False)
        try:
            place.acquire(blocking=False)
        except Timeout:
            continue
        return place
    return None
