"""Siltline's own settings, with a stopwatch on the village's lock. Each hold is a line of the file `HOLDS`."""

import time

from django.db.backends.signals import connection_created

from siltline.settings import *  # noqa: F403
from siltline.settings import DATA_DIR

HOLDS = DATA_DIR / "holds"


def _takes_the_lock(sql: str) -> bool:
    """On SQLite every transaction takes it."""
    return sql.startswith("BEGIN IMMEDIATE") or ("records_village" in sql and sql.endswith("FOR UPDATE"))


def _time_holds(connection, **_):
    if hasattr(connection, "held_since"):
        return
    connection.held_since = None

    def start(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if connection.held_since is None and _takes_the_lock(sql):
            connection.held_since = time.perf_counter()
        return result

    def stopping(finish):
        def finish_and_note():
            finish()
            if connection.held_since is not None:
                held, connection.held_since = time.perf_counter() - connection.held_since, None
                with HOLDS.open("a") as holds:
                    holds.write(f"{held}\n")

        return finish_and_note

    connection.execute_wrappers.append(start)
    connection.commit, connection.rollback = stopping(connection.commit), stopping(connection.rollback)


connection_created.connect(_time_holds)
