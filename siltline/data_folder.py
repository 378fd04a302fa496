"""The folder that holds the embedded database, the documents and the secret key."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from django.conf import settings

from accounts.key_files import key_in


def prepare() -> None:
    for folder in settings.DATA_DIR, settings.MEDIA_ROOT, settings.FILE_UPLOAD_TEMP_DIR:
        Path(folder).mkdir(mode=0o700, parents=True, exist_ok=True)


def mark_in_use() -> None:
    """Hold a shared lock on the folder until this process ends. If a restore is under way, wait for it first."""
    fcntl.flock(os.open(settings.DATA_DIR, os.O_RDONLY), fcntl.LOCK_SH)


@contextmanager
def held_alone() -> Iterator[None]:
    """Keep every server out of the folder, as a restore must. Raises BlockingIOError if one is using it."""
    folder = os.open(settings.DATA_DIR, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(folder)


@cache
def secret_key(folder: Path) -> str:
    return key_in(folder / "secret-key")
