"""Tables whose rows the database itself refuses to change or delete.

The triggers are laid after every migration, not by one: SQLite drops a table's triggers whenever Django alters it.
"""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db import connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

REFUSAL = "is append-only"


class AppendOnly(models.Model):
    class Meta:
        abstract = True


def before_migrating(using: str, plan: list[Any] | None = None, **_: Any) -> None:
    if plan:
        lift_guards(connections[using])


def after_migrating(using: str, **_: Any) -> None:
    connection = connections[using]
    with transaction.atomic(using), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
                f"RAISE EXCEPTION '% {REFUSAL}', TG_TABLE_NAME USING ERRCODE = 'restrict_violation'; END $$"
            )
        for table, change in _guards(connection):
            cursor.execute(_guard_statement(connection, table, change))


def _guard_statement(connection: BaseDatabaseWrapper, table: str, change: str) -> str:
    trigger = f"{table}_no_{change} BEFORE {change} ON {table}"
    if connection.vendor != "postgresql":
        return f"CREATE TRIGGER IF NOT EXISTS {trigger} BEGIN SELECT RAISE(ABORT, '{table} {REFUSAL}'); END"
    if change == "truncate":
        return f"CREATE OR REPLACE TRIGGER {trigger} FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
    return f"CREATE OR REPLACE TRIGGER {trigger} FOR EACH ROW EXECUTE FUNCTION refuse_change()"


def lift_guards(connection: BaseDatabaseWrapper) -> None:
    with connection.cursor() as cursor:
        for table, change in _guards(connection):
            if connection.vendor == "postgresql":
                cursor.execute(f"DROP TRIGGER IF EXISTS {table}_no_{change} ON {table}")
            else:
                cursor.execute(f"DROP TRIGGER IF EXISTS {table}_no_{change}")


def _guards(connection: BaseDatabaseWrapper) -> Iterator[tuple[str, str]]:
    """Each append-only table that exists, with each kind of change that it refuses."""
    changes = ["update", "delete"]
    if connection.vendor == "postgresql":
        changes.append("truncate")
    existing = connection.introspection.table_names()
    for model in apps.get_models():
        if issubclass(model, AppendOnly) and model._meta.db_table in existing:
            for change in changes:
                yield model._meta.db_table, change
