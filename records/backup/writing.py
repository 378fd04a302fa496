"""Making a backup while the site is in use."""

import hashlib
import json
import os
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import FileField, Model
from django.utils import timezone

from records.backup.archive import DOCUMENTS, FORMAT, KEY, MANIFEST, PACK, TABLES, BadArchive, copy, models_at


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every table as of one moment. `atomic` would make SQLite's writers wait."""
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


class _Writer:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.hashes: dict[str, str] = {}
        self.faults: list[str] = []

    def add_file(self, name: str, path: Path) -> bool:
        """False if it is not there."""
        try:
            if name not in self.hashes:
                with path.open("rb") as file, self.archive.open(zipfile.ZipInfo(name), "w", force_zip64=True) as member:
                    self.hashes[name] = copy(file, member)
        except FileNotFoundError:
            return False
        return True

    def add_table(self, model: type[Model]) -> None:
        rows, name, digest = (
            model._base_manager.order_by("pk"),
            f"{TABLES}{model._meta.db_table}.jsonl",
            hashlib.sha256(),
        )
        gone = self._add_files_of(model)
        with self.archive.open(name, "w", force_zip64=True) as member:
            for row in rows.exclude(pk__in=gone).values().iterator(500):
                line = json.dumps(row, default=str).encode() + b"\n"
                digest.update(line)
                member.write(line)
        self.hashes[name] = digest.hexdigest()

    def _add_files_of(self, model: type[Model]) -> list[Any]:
        """A file that waited in a tray can be taken back meanwhile. Its row is then left out too."""
        gone, has_hash = [], any(field.name == "sha256" for field in model._meta.concrete_fields)
        for field in (field for field in model._meta.concrete_fields if isinstance(field, FileField)):
            rows = model._base_manager.exclude(**{field.name: ""})
            for pk, stored, *known in rows.values_list("pk", field.name, *["sha256"] * has_hash):
                what = f"{model.__name__} {pk} ({stored})"
                if self.add_file(DOCUMENTS + stored, Path(settings.MEDIA_ROOT, stored)):
                    self.faults += [
                        f"{what} does not match its hash." for one in known if one != self.hashes[DOCUMENTS + stored]
                    ]
                elif model.__name__ == "Upload":
                    gone.append(pk)
                else:
                    self.faults.append(f"{what} is missing.")
        return gone


def _write(archive: zipfile.ZipFile) -> list[str]:
    writer = _Writer(archive)
    with _snapshot():
        migrations = sorted(MigrationRecorder(connection).applied_migrations())
        models = models_at(migrations)
        village = next(
            (one._base_manager.values("ordinance").first() for one in models if one.__name__ == "Village"), None
        )
        if not village:
            raise BadArchive("No village has been set up here, so there is nothing to back up.")
        for model in models:
            writer.add_table(model)
    writer.add_file(KEY, settings.DATA_DIR / KEY)
    if (pack := Path(village["ordinance"])).is_absolute():
        for path in sorted(pack.rglob("*.yaml")):
            writer.add_file(PACK + path.relative_to(pack).as_posix(), path)
    made = {"format": FORMAT, "made_at": timezone.now().isoformat(), "ordinance": village["ordinance"]}
    archive.writestr(MANIFEST, json.dumps(made | {"migrations": migrations, "members": writer.hashes}, indent=0))
    return writer.faults


def back_up(target: Path) -> list[str]:
    """The archive appears whole or not at all, and only its owner can read it. The answer lists damaged documents."""
    handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".unfinished-")
    try:
        with os.fdopen(handle, "wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                faults = _write(archive)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)
    return faults
