"""Random keys that are kept in files. It imports no Django, because the settings need it."""

import os
import secrets
import tempfile
from pathlib import Path


def key_in(path: Path) -> str:
    """Made on first use. Linking it into place lets only one of several starting processes write it."""
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            try:
                os.link(draft.name, path)
            except FileExistsError:
                return path.read_text()
    return path.read_text()
