"""Django's backend for PostgreSQL, with our compiler. It has the server keep its plan for each prebuilt query."""

from typing import Any

from django.db.backends.postgresql import base, operations
from psycopg2 import extensions

from siltline.database.compiler import UsesOurCompiler
from ui.prebuilt import Statement

MOST_PREPARED = 250  # For each connection. A plan takes about 50 KB of the server's memory.


class DatabaseOperations(UsesOurCompiler, operations.DatabaseOperations):
    pass


class Connection(extensions.connection):  # type: ignore[misc]
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.can_prepare = False
        self.calls: dict[str, str] = {}  # How to run each statement that it has prepared.


class Cursor(extensions.cursor):  # type: ignore[misc]
    """PostgreSQL takes several times longer to plan a small query than to run it."""

    connection: Any

    def execute(self, query: Any, values: Any = None) -> None:
        if isinstance(query, Statement) and self.connection.can_prepare:
            query = self.connection.calls.get(query) or self._prepare(query, len(values))
        super().execute(query, values)

    def _prepare(self, query: str, gaps: int) -> str:
        """It lasts as long as the connection, even if this transaction is rolled back."""
        if len(self.connection.calls) >= MOST_PREPARED:
            return query
        name = f"prebuilt_{len(self.connection.calls)}"
        numbered = query % tuple(f"${number + 1}" for number in range(gaps))
        super().execute(f"PREPARE {name} AS {numbered}")
        call = f"EXECUTE {name}"
        if gaps:
            call += f" ({', '.join('%s' for _ in range(gaps))})"
        self.connection.calls[query] = call
        return call


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations

    def get_connection_params(self) -> dict[str, Any]:
        return super().get_connection_params() | {"connection_factory": Connection, "cursor_factory": Cursor}

    def init_connection_state(self) -> None:
        super().init_connection_state()
        # A pooler such as PgBouncer gives a process id of its own, and may send each transaction to another process.
        with self.connection.cursor() as cursor:
            cursor.execute("SELECT pg_backend_pid()")
            self.connection.can_prepare = cursor.fetchone()[0] == self.connection.info.backend_pid
