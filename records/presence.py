"""Whether a project has any rows of a kind. Most have no appeal, variance or guarantee, and every action would look."""

from functools import cache

from django.db import connection
from django.db.models import Model

OF_REVIEW = "review__application__project"
OF_PERMIT = f"permit__{OF_REVIEW}"


def has_any(rows: type[Model], owner: Model, path: str = "project") -> bool:
    """`path` leads from the rows to their `owner`.

    Building a query takes Django many times longer than running it, and this runs under the lock. So it is built once.
    """
    with connection.cursor() as cursor:
        cursor.execute(_query(rows, path), [owner.pk])
        return cursor.fetchone() is not None


def is_without(owner: Model, related_name: str) -> bool:
    """As `has_any`, for rows that a list page may have prefetched, which then cost no query."""
    related = getattr(owner, related_name)
    if related_name in getattr(owner, "_prefetched_objects_cache", {}):
        return not related.all()
    return not has_any(related.model, owner, related.field.name)


@cache
def _query(rows: type[Model], path: str) -> str:
    sql, _ = rows._base_manager.filter(**{path: 1}).order_by().values("pk")[:1].query.sql_with_params()
    return sql
