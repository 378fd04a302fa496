"""Locks that every process of one site shares. The system frees one when its process dies."""

from pathlib import Path

from django.conf import settings
from filelock import BaseFileLock, FileLock


def lock_folder() -> Path:
    folder = Path(settings.DATA_DIR, "locks")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def file_lock(name: str) -> BaseFileLock:
    return FileLock(lock_folder() / f"{name}.lock")
