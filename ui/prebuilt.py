"""Queries whose SQL is written once. Django takes ten times longer to write a small query than a database to run it.

Only the SQL is kept. Every call asks the database.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, Generic, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Expression, Field, Func, IntegerField, Model, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.query import FlatValuesListIterable, ModelIterable

from ui.row_making import RowMaker

Row = TypeVar("Row")
MOST_SHAPES = 128


class Statement(str):
    """SQL that will be run many times, so that a backend may prepare it."""

    __slots__ = ()


class Gap(Expression):
    """Stands for a value while the query is written."""

    def __init__(self, place: int) -> None:
        super().__init__(output_field=Field())
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]

    def get_group_by_cols(self) -> list[Any]:
        return []


class Prebuilt(Generic[Row]):
    """Decorates a function that returns a queryset of models, or a `values_list`. Calling it then gives a list.

    Positional arguments are values to filter by, and reach the function as gaps. Each is a row, a key, a text or a
    moment, or a list of those for `__in`. Keyword arguments reach it as they are, and each set of them has its own
    SQL. The function must read nothing else that changes, such as the clock, and it cannot prefetch.
    """

    def __init__(self, build: Callable[..., "QuerySet[Any, Row]"]) -> None:
        self._build = build
        self._written = lru_cache(MOST_SHAPES)(self._write)

    def __call__(self, *values: Any, **shape: Any) -> list[Row]:
        lengths: list[int | None] = []
        fillings: list[object] = []
        for value in values:
            if isinstance(value, list):
                lengths.append(len(value))
                fillings += map(_for_database, value)
            else:
                lengths.append(None)
                fillings.append(_for_database(value))
        written = self._written(tuple(lengths), **shape)
        return written.rows(fillings) if written else []

    def _write(self, lengths: tuple[int | None, ...], **shape: Any) -> "_Written | None":
        gaps: list[Any] = []
        place = 0
        for length in lengths:
            if length is None:
                gaps.append(Gap(place))
                place += 1
            elif length:
                gaps.append(_several(range(place, place + length)))
                place += length
            else:
                gaps.append([])
        try:
            return _Written(self._build(*gaps, **shape))
        except EmptyResultSet:  # Django can tell that nothing would match.
            return None


def _several(places: range) -> RawSQL:
    return RawSQL(", ".join("%s" for _ in places), [Gap(place) for place in places])


class _Written:
    """A queryset's SQL, and how to turn what the database answers into what the queryset would give."""

    def __init__(self, queryset: "QuerySet[Any, Any]") -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        self.sql = Statement(sql.replace("%%", "%%%%") % tuple(map(_written_in, params)))
        self.places = [param.place for param in params if isinstance(param, Gap)]
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        self.converters = [
            (place, convert, column) for place, (several, column) in converters.items() for convert in several
        ]
        self.width = len(compiler.select)  # More columns may follow, which serve only to sort.
        self.is_flat = queryset._iterable_class is FlatValuesListIterable
        self.maker = None
        if queryset._iterable_class is ModelIterable:
            self.maker = RowMaker(compiler.select, compiler.klass_info, compiler.annotation_col_map)

    def rows(self, fillings: list[Any]) -> list[Any]:
        database = connections[DEFAULT_DB_ALIAS]  # Threads share this object, and each has its own connection.
        with database.cursor() as cursor:
            cursor.execute(self.sql, [fillings[place] for place in self.places])
            records = [list(record) for record in cursor.fetchall()]
        for place, convert, column in self.converters:
            for record in records:
                record[place] = convert(record[place], column, database)
        if self.maker:
            return [self.maker.make(record) for record in records]
        if self.is_flat:
            return [record[0] for record in records]
        return [tuple(record[: self.width]) for record in records]


def _written_in(param: object) -> str:
    """Constants go into the SQL. A database could not keep a plan that uses a partial index if they were passed."""
    if isinstance(param, Gap):
        return "%s"
    if connection.vendor == "postgresql":
        quoted: str = connection.ops.compose_sql("%s", [param])  # type: ignore[attr-defined]
    else:
        quoted = connection.schema_editor().quote_value(param)
    return quoted.replace("%", "%%")


def _for_database(value: object) -> object:
    if isinstance(value, Model):
        return value.pk
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return value


def counted(rows: "QuerySet[Any]", distinct: str = "") -> "QuerySet[Any, int]":
    """A query for the number of these rows, or of their `distinct` values. Unlike `count`, it can be prebuilt."""
    count = Func("pk", function="COUNT", output_field=IntegerField())
    if distinct:
        count = Func(distinct, template="COUNT(DISTINCT %(expressions)s)", output_field=IntegerField())
    return rows.order_by().values_list(count, flat=True)


def any_of(rows: Callable[[], "QuerySet[Any]"]) -> Prebuilt[Any]:
    """A function whose answer is true while there are any such rows."""
    return Prebuilt(lambda: rows().order_by().values_list("pk")[:1])


def keep(owner: Model, relation: str, rows: list[Any]) -> None:
    """Have `owner.<relation>.all()` give these rows with no query, as prefetching does."""
    kept = vars(owner).setdefault("_prefetched_objects_cache", {})
    kept.pop(relation, None)
    queryset = getattr(owner, relation).get_queryset()
    queryset._result_cache, queryset._prefetch_done = rows, True
    kept[relation] = queryset


def hand_out(owners: Sequence[Model], relation: str, rows: Iterable[Model]) -> None:
    """Give each owner those of the rows whose foreign key points to it, and each row its owner."""
    if not owners:
        return
    key = getattr(type(owners[0]), relation).field
    by_owner = defaultdict(list)
    for row in rows:
        by_owner[getattr(row, key.attname)].append(row)
    for owner in owners:
        for row in by_owner[owner.pk]:
            key.set_cached_value(row, owner)
        keep(owner, relation, by_owner[owner.pk])
