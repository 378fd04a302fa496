"""What a row remembers between queries, and how to make it forget."""

from contextlib import suppress
from functools import cached_property

from django.db.models import Model
from django_fsm import ConcurrentTransitionMixin, FSMFieldMixin

from records.lookups import by_key


def forget(row: object, *names: str) -> None:
    """Have these cached properties worked out again when they are next asked for."""
    for name in names:
        with suppress(AttributeError):  # It has not been asked for yet.
            delattr(row, name)


def reload(*rows: Model) -> None:
    """Read each row again, and forget whatever was fetched or worked out from it. A deleted row is left as it is.

    django-fsm's `refresh_from_db` will not do: it lifts the state's protection for every thread at once.
    """
    for row in rows:
        stored = by_key(type(row), row.pk)
        if stored is None:
            continue
        _copy_columns(stored, row)
        row._state.fields_cache = {}
        forget(row, "_prefetched_objects_cache", *_cached_properties(row))


def _copy_columns(stored: Model, row: Model) -> None:
    for field in row._meta.concrete_fields:
        value = getattr(stored, field.attname)
        if isinstance(field, FSMFieldMixin):
            field.set_state(row, value)
        else:
            setattr(row, field.attname, value)
    if isinstance(row, ConcurrentTransitionMixin):
        row._update_initial_state()


def _cached_properties(row: Model) -> list[str]:
    return [name for name in vars(row) if isinstance(getattr(type(row), name, None), cached_property)]
