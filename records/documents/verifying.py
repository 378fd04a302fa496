from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db.models import FileField

from records.backup.archive import copy


def verified() -> Iterator[str]:
    """For each stored file that has a hash: what is wrong with it, or nothing."""
    for model in apps.get_models():
        fields = {field.name: field for field in model._meta.concrete_fields}
        for name in (name for name, field in fields.items() if isinstance(field, FileField) and "sha256" in fields):
            row: Any
            for row in model._base_manager.exclude(**{name: ""}).iterator():
                what = f"{model.__name__} {row.pk} ({getattr(row, name).name})"
                try:
                    with getattr(row, name).open("rb") as file:
                        yield "" if copy(file) == row.sha256 else f"{what} does not match its hash."
                except FileNotFoundError:
                    yield f"{what} is missing." * model._base_manager.filter(pk=row.pk).exists()
