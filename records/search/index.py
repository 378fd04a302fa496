"""Each database's own full-text index, over the `words` of every `Searchable` table.

Like the append-only guards, it is laid after every migration, because SQLite drops an altered table's triggers.
"""

from typing import Any

from django.apps import apps
from django.db import connection, connections, models, transaction
from django.db.models.expressions import RawSQL

from records.search.words import terms_in

VECTOR = "array_to_tsvector(string_to_array(words, ' '))"


class Searchable(models.Model):
    words = models.TextField(blank=True)

    class Meta:
        abstract = True


def found_by(model: type[Searchable], query: str, newest: int | None = None) -> RawSQL | list[int]:
    """For `pk__in`: the rows that have every word. A common word is quick only if a few of the `newest` will do."""
    table, terms = model._meta.db_table, terms_in(query)
    if not terms:
        return []
    limit = f" ORDER BY 1 DESC LIMIT {newest}" if newest else ""
    if connection.vendor == "postgresql":
        asked = " & ".join(f"'{term}'{':*' * begins}" for term, begins in terms)
        found = f"SELECT id FROM {table} WHERE {VECTOR} @@ %s::tsquery{limit}"
        # An array is planned on its own. Otherwise the outer query's order has it read the whole table for a rare word.
        return RawSQL(f"SELECT unnest(ARRAY({found}))" if newest else found, [asked])
    asked = " ".join(f'"{term}"{"*" * begins}' for term, begins in terms)
    return RawSQL(f"SELECT rowid FROM {table}_words WHERE {table}_words MATCH %s{limit}", [asked])


def after_migrating(using: str, plan: list[Any] | None = None, **_: Any) -> None:
    database = connections[using]
    existing = database.introspection.table_names()
    tables = [one._meta.db_table for one in apps.get_models() if issubclass(one, Searchable)]
    with transaction.atomic(using), database.cursor() as cursor:
        for table in (table for table in tables if table in existing):
            index = f"{table}_words"
            if database.vendor == "postgresql":
                cursor.execute(f"CREATE INDEX IF NOT EXISTS {index} ON {table} USING gin ({VECTOR})")
                continue
            cursor.execute(
                f"CREATE VIRTUAL TABLE IF NOT EXISTS {index} USING fts5"
                f"(words, content={table}, content_rowid=id, tokenize=ascii, detail=none, columnsize=0, "
                "prefix='2 3 4 5 6')"
            )
            add = f"INSERT INTO {index}(rowid, words) VALUES (new.id, new.words);"
            drop = f"INSERT INTO {index}({index}, rowid, words) VALUES ('delete', old.id, old.words);"
            for change, then in {"insert": add, "delete": drop, "update of words": drop + add}.items():
                name = f"{index}_{change.split()[0]}"
                cursor.execute(f"CREATE TRIGGER IF NOT EXISTS {name} AFTER {change} ON {table} BEGIN {then} END")
            if plan or index not in existing:
                cursor.execute(f"INSERT INTO {index}({index}) VALUES ('rebuild')")
