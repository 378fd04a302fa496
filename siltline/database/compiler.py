"""Writes the columns, joins and order of each shape of query once.

Django takes several times longer to write a SELECT than the database takes to answer it, and most of that goes to the
parts that are the same every time. The WHERE clause, its values and the limits are still written for each query, and
no row is ever kept. Anything but a plain query for whole rows is left to Django.
"""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import EmptyResultSet, FullResultSet
from django.db.backends.base.operations import BaseDatabaseOperations
from django.db.models.sql import Query
from django.db.models.sql.compiler import SQLCompiler

# A query's own attributes are those that it has set. With one that is not named here, it is not plain.
SHAPING = ("order_by", "default_ordering", "standard_ordering", "select_related", "deferred_loading", "distinct")
EMPTY = ("annotations", "extra", "extra_order_by", "distinct_fields", "external_aliases", "_filtered_relations")
TABLES = ("model", "base_table", "alias_map", "alias_refcount", "table_map", "alias_cols", "subq_aliases")
FILTERING = ("where", "used_aliases", "_lookup_joins", "filter_is_sticky", "low_mark", "high_mark")
PLAIN = frozenset([*SHAPING, *EMPTY, *TABLES, *FILTERING, "_annotation_select_cache"])


@dataclass(frozen=True)
class Frame:
    """The SQL on each side of a WHERE clause, and what Django needs to make models of the rows."""

    before: str
    after: str
    select: Any
    klass_info: Any
    converters: Any


_frames: dict[Hashable, Frame] = {}


def is_plain(query: Query) -> bool:
    return (
        vars(query).keys() <= PLAIN
        and not any(getattr(query, name) for name in EMPTY)
        and all(isinstance(name, str) for name in query.order_by)
        and not (query.where.contains_aggregate or query.where.contains_over_clause)
    )


def shape_of(query: Query) -> Hashable:
    tables = [(alias, join, join.join_type, query.alias_refcount[alias] > 0) for alias, join in query.alias_map.items()]
    return query.model, repr([getattr(query, name) for name in SHAPING]), *tables


class Compiler(SQLCompiler):
    frame: Frame | None = None

    def as_sql(self, with_limits: bool = True, with_col_aliases: bool = False) -> Any:
        if with_limits and not with_col_aliases and is_plain(self.query):
            with suppress(EmptyResultSet):
                return self._in_its_frame()
        return super().as_sql(with_limits, with_col_aliases)

    def _in_its_frame(self) -> Any:
        where, values = self._where_clause()
        shape = self.connection.alias, bool(where), shape_of(self.query)
        self.frame = _frames.get(shape) or self._new_frame(where, values)
        if self.frame is None:
            return super().as_sql()
        _frames[shape] = self.frame

        self.select, self.klass_info, self.annotation_col_map = self.frame.select, self.frame.klass_info, {}
        self.col_count, self.has_extra_select = len(self.select), False
        sql = self.frame.before + where + self.frame.after
        if self.query.is_sliced:
            sql += " " + self.connection.ops.limit_offset_sql(self.query.low_mark, self.query.high_mark)
        return sql, values

    def _where_clause(self) -> tuple[str, tuple[Any, ...]]:
        try:
            condition, values = self.query.where.as_sql(self, self.connection)
        except FullResultSet:
            return "", ()
        return f" WHERE {condition}", tuple(values)

    def _new_frame(self, where: str, values: tuple[Any, ...]) -> Frame | None:
        """It is cut from what Django writes. There is none if that has values or columns beyond the plain ones."""
        sql, all_values = super().as_sql(with_limits=False)
        if len(all_values) != len(values) or self.has_extra_select or where not in sql:
            return None
        before, after = sql.split(where) if where else (sql, "")
        converters = super().get_converters([column for column, _, _ in self.select])
        return Frame(before, after, self.select, self.klass_info, converters)

    def get_converters(self, expressions: Any) -> Any:
        if self.frame:
            return self.frame.converters
        return super().get_converters(expressions)


class UsesOurCompiler(BaseDatabaseOperations):
    def compiler(self, compiler_name: str) -> Any:
        if compiler_name == "SQLCompiler":
            return Compiler
        return super().compiler(compiler_name)
