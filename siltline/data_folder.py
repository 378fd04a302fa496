"""The folder that holds the embedded database, the documents and the secret key."""

import os
import secrets
import tempfile
from functools import cache
from pathlib import Path

from django.conf import settings


def prepare() -> None:
    for folder in settings.DATA_DIR, settings.MEDIA_ROOT, settings.FILE_UPLOAD_TEMP_DIR:
        Path(folder).mkdir(mode=0o700, parents=True, exist_ok=True)


@cache
def secret_key(folder: Path) -> str:
    """Made on first use. Linking it into place lets only one of several starting processes write it."""
    path = folder / "secret-key"
    if not path.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            try:
                os.link(draft.name, path)
            except FileExistsError:
                return path.read_text()
    return path.read_text()
