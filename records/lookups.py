"""The two commonest queries, with their SQL written once: a row by its key, and the rows that belong to one."""

from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from ui.prebuilt import Gap, Prebuilt

Row = TypeVar("Row", bound=Model)


def by_key(model: type[Row], pk: object) -> Row | None:
    """Not for a number that someone has typed, which may be too large for the database."""
    return next(iter(_with_key(pk, model=model)), None)


def related(owner: Model, name: str) -> list[Any]:
    """What `owner.<name>.all()` gives. Rows that a list page has prefetched cost no query."""
    if name in getattr(owner, "_prefetched_objects_cache", {}):
        return list(getattr(owner, name).all())
    relation: Any = owner._meta.get_field(name)
    rows = _belonging_to(owner, model=relation.related_model, path=relation.remote_field.name)
    if relation.one_to_many:
        for row in rows:
            relation.field.set_cached_value(row, owner)
    return rows


@Prebuilt
def _with_key(pk: Gap, *, model: type[Model]) -> QuerySet[Any]:
    return model._base_manager.filter(pk=pk)


@Prebuilt
def _belonging_to(owner: Gap, *, model: type[Model], path: str) -> QuerySet[Any]:
    return model._default_manager.filter(**{path: owner})
