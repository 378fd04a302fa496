"""The backup's format: a zip of JSON rows and files, with a manifest that has every member's SHA-256.

Rows are read and written through the models as the migrations made them, never as the code now has them. So a later
release can back up a database that it has yet to upgrade, and can restore an old backup before upgrading it.
"""

import hashlib
from collections.abc import Iterable
from typing import IO

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

FORMAT = 1
MANIFEST, KEY = "manifest.json", "secret-key"
TABLES, DOCUMENTS, PACK = "tables/", "documents/", "pack/"
NOT_KEPT = {"auth", "contenttypes", "sessions"}  # Migrating makes the first two, and everyone signs in again.
CHUNK = 2**20


class BadArchive(Exception):
    pass


def models_at(migrations: Iterable[tuple[str, str]]) -> list[type[Model]]:
    loader, nodes = MigrationLoader(connection), [(app, name) for app, name in migrations]
    if unknown := sorted(set(nodes) - set(loader.disk_migrations)):
        raise BadArchive(
            f"The data is from a later release of Siltline, which has {'.'.join(unknown[0])}. Upgrade first."
        )
    every = loader.project_state(nodes).apps.get_models(include_auto_created=True)
    return [model for model in every if model._meta.app_label not in NOT_KEPT]


def copy(source: IO[bytes], target: IO[bytes] | None = None) -> str:
    """Gives the SHA-256."""
    digest = hashlib.sha256()
    while chunk := source.read(CHUNK):
        digest.update(chunk)
        if target:
            target.write(chunk)
    return digest.hexdigest()
