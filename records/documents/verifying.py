"""Checking stored files against their hashes. The models can be a migration's, so only their fields are read."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db.models import FileField, Model


@dataclass(frozen=True)
class StoredFile:
    model: type[Model]
    pk: Any
    name: str
    sha256: str = ""

    @property
    def path(self) -> Path:
        return Path(settings.MEDIA_ROOT, self.name)

    def fault(self, found: str | None) -> str:
        """`found` is the hash of what is there. With no file, it is None."""
        what = f"{self.model.__name__} {self.pk} ({self.name})"
        if found is None:
            return f"{what} is missing."
        if self.sha256 and self.sha256 != found:
            return f"{what} does not match its hash."
        return ""


def files_of(model: type[Model]) -> Iterator[StoredFile]:
    fields = model._meta.concrete_fields
    hashed = [field.name for field in fields if field.name == "sha256"]
    for field in fields:
        if isinstance(field, FileField):
            for row in model._base_manager.exclude(**{field.name: ""}).values_list("pk", field.name, *hashed):
                yield StoredFile(model, *row)


def verified() -> Iterator[str]:
    """For each stored file: what is wrong with it, or nothing."""
    for model in apps.get_models():
        for stored in files_of(model):
            yield _fault_in(stored)


def _fault_in(stored: StoredFile) -> str:
    try:
        with stored.path.open("rb") as file:
            return stored.fault(hashlib.file_digest(file, "sha256").hexdigest())
    except FileNotFoundError:
        if stored.model._base_manager.filter(pk=stored.pk).exists():
            return stored.fault(None)
        return ""  # It was an upload, and has been taken back since it was listed.
