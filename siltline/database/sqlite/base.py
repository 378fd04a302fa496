"""Django's backend for SQLite, with our compiler."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from django.db.backends.sqlite3 import base, operations

from siltline.database.compiler import UsesOurCompiler

LONGEST_KEPT = 10_000  # A longer statement is a bulk insert, or has a long list, and will not come again.


class DatabaseOperations(UsesOurCompiler, operations.DatabaseOperations):
    def convert_datetimefield_value(self, value: Any, expression: Any, connection: Any) -> Any:
        """Every time is stored in UTC. Django would look that up in the settings for each one."""
        if type(value) is datetime:
            return datetime.combine(value, value.time(), UTC)
        return super().convert_datetimefield_value(value, expression, connection)


class Cursor(base.SQLiteCursorWrapper):
    """Django searches each statement for its placeholders every time, which can take longer than running it."""

    def convert_query(self, query: str, *, param_names: Any = None) -> Any:
        if param_names is None and len(query) <= LONGEST_KEPT:
            return _with_question_marks(query)
        return super().convert_query(query, param_names=param_names)  # type: ignore[misc]


@lru_cache(1000)
def _with_question_marks(query: str) -> Any:
    return base.FORMAT_QMARK_REGEX.sub("?", query).replace("%%", "%")


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations

    def create_cursor(self, name: Any = None) -> Any:
        return self.connection.cursor(factory=Cursor)
