"""The folder that holds the embedded database, the documents and the secret key."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from django.conf import settings
from filelock import BaseFileLock, Timeout

from accounts.key_files import key_in
from records.file_locks import file_lock, first_free, lock_folder

MOST_SERVERS = 1000  # Processes. Each has a lock of its own, because Windows' locks cannot be shared.

_held_for_good: list[BaseFileLock | None] = []


def prepare() -> None:
    for folder in settings.DATA_DIR, settings.MEDIA_ROOT, settings.FILE_UPLOAD_TEMP_DIR:
        Path(folder).mkdir(mode=0o700, parents=True, exist_ok=True)


def mark_in_use() -> None:
    """Hold a lock in the folder until this process ends. If a restore is under way, wait for it first."""
    with file_lock("restore"):
        _held_for_good.append(first_free("server", MOST_SERVERS))


@contextmanager
def held_alone() -> Iterator[None]:
    """Keep every server out of the folder, as a restore must. Raises BlockingIOError if one is using it."""
    restoring = file_lock("restore")
    try:
        restoring.acquire(blocking=False)
        for path in lock_folder().glob("server-*.lock"):
            server = file_lock(path.stem)
            server.acquire(blocking=False)
            server.release()
    except Timeout as error:
        restoring.release()
        raise BlockingIOError from error
    try:
        yield
    finally:
        restoring.release()


@cache
def secret_key(folder: Path) -> str:
    return key_in(folder / "secret-key")
