"""Saving a file together with the row that names it, so that a failure or a kill between the two leaves no stray."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db.models import FileField

from records.documents.models import stored_name

MARK = "storing-"


@contextmanager
def storing(content: "File[Any]") -> Iterator[str]:
    """Save the file, and give its stored name. Write the row that names it inside this block.

    If the block fails, the file is removed. If the process is killed, a mark is left by which the tidying finds it.
    """
    name = stored_name()
    mark = _mark(name)
    try:
        default_storage.save(name, content)
        yield name
    except Exception:
        clear_up_after(mark)
        raise
    mark.unlink(missing_ok=True)


def _mark(name: str) -> Path:
    mark = Path(str(settings.FILE_UPLOAD_TEMP_DIR), MARK + name.replace("/", "-"))
    mark.touch()
    return mark


def discard(name: str) -> None:
    """Remove a stored file that no row names any more."""
    try:
        default_storage.delete(name)
    except PermissionError:
        _mark(name)  # Windows deletes no file that someone is downloading, so it is left for the tidying.


def clear_up_after(mark: Path) -> None:
    """Remove the file that a mark stands for, unless its row was written after all."""
    name = mark.name.removeprefix(MARK).replace("-", "/")
    if not _is_on_record(name):
        default_storage.delete(name)
    mark.unlink(missing_ok=True)


def _is_on_record(name: str) -> bool:
    for model in apps.get_models():
        for field in model._meta.concrete_fields:
            if isinstance(field, FileField) and model._base_manager.filter(**{field.name: name}).exists():
                return True
    return False
