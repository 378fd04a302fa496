"""Random keys that are kept in files. It imports no Django, because the settings need it."""

import os
import secrets
from pathlib import Path

from filelock import FileLock


def key_in(path: Path) -> str:
    """Made on first use, by only one of several starting processes."""
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(path.with_name(".keys.lock")):
            if not path.exists():
                _write_whole(path, secrets.token_urlsafe(50))
    return path.read_text(encoding="utf-8")


def _write_whole(path: Path, key: str) -> None:
    draft = path.with_name(f".{path.name}.unfinished")
    draft.touch(0o600)
    with draft.open("w", encoding="utf-8") as file:
        file.write(key)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
