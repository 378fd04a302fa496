"""Whether a project has any rows of a kind. Most have no appeal, variance or guarantee, and every action would look."""

from functools import cache
from typing import Any

from django.db import connection
from django.db.models import Model, QuerySet

OF_REVIEW = "review__application__project"
OF_PERMIT = f"permit__{OF_REVIEW}"


def has_any(rows: type[Model], owner: Model, path: str = "project") -> bool:
    """`path` leads from the rows to their `owner`.

    Building a query takes Django many times longer than running it, and this runs under the lock. So it is built once.
    """
    return finds_a_row(_query(rows, path), owner.pk)


def finds_a_row(query: str, *values: Any) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return cursor.fetchone() is not None


def query_for_a_row(rows: QuerySet[Any]) -> str:
    """Its SQL, with a gap for each value by which the rows were filtered, in their order."""
    sql, _ = rows.order_by().values("pk")[:1].query.sql_with_params()
    return sql


@cache
def _query(rows: type[Model], path: str) -> str:
    return query_for_a_row(rows._base_manager.filter(**{path: 1}))
