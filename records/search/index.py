"""Each database's own full-text index, over the `words` of every `Searchable` table.

Like the append-only guards, it is laid after every migration, because SQLite drops an altered table's triggers.
"""

from typing import Any

from django.apps import apps
from django.db import connection, connections, models, transaction
from django.db.models.expressions import RawSQL

from records.search.words import has_every, terms_in

VECTOR = "array_to_tsvector(string_to_array(words, ' '))"
GLANCE = 400
FEWEST_FOR_THE_INDEX = 1000  # PostgreSQL passes over its index if asked for too few.


class Searchable(models.Model):
    words = models.TextField(blank=True)

    class Meta:
        abstract = True


def found_by(model: type[Searchable], query: str, newest: int | None = None) -> RawSQL | list[int]:
    """For `pk__in`: the rows that have every word. A common word is quick only if a few of the `newest` will do."""
    return _having(model, terms_in(query), newest)


def _having(model: type[Searchable], terms: list[tuple[str, bool]], newest: int | None) -> RawSQL | list[int]:
    table = model._meta.db_table
    if not terms:
        return []
    limit = f" ORDER BY 1 DESC LIMIT {newest}" if newest else ""
    if connection.vendor == "postgresql":
        return _found_by_postgresql(table, terms, limit)
    asked = [f'"{term}"*' if may_go_on else f'"{term}"' for term, may_go_on in terms]
    return RawSQL(f"SELECT rowid FROM {table}_words WHERE {table}_words MATCH %s{limit}", [" ".join(asked)])


def _found_by_postgresql(rows: str, terms: list[tuple[str, bool]], limit: str) -> RawSQL:
    asked = [f"'{term}':*" if may_go_on else f"'{term}'" for term, may_go_on in terms]
    matches = f"SELECT id FROM {rows} WHERE {VECTOR} @@ %s::tsquery{limit}"
    if limit:
        # An array is planned on its own. Otherwise the outer query's order has it read the whole table for a rare word.
        matches = f"SELECT unnest(ARRAY({matches}))"
    return RawSQL(matches, [" & ".join(asked)])


def newest_found_by(model: type[Searchable], query: str, most: int) -> list[int]:
    """The keys of the newest few rows that have every word, newest first."""
    terms = terms_in(query)
    house_numbers = [(term, False) for term, may_go_on in terms if not may_go_on]
    if house_numbers:
        # Few rows have any one number. Reading those is far quicker than the index's long list for "street".
        keys = _keys(_having(model, house_numbers, FEWEST_FOR_THE_INDEX))
        if len(keys) < FEWEST_FOR_THE_INDEX:
            return _newest_among(model, keys, terms)[:most]
    if connection.vendor != "postgresql":
        return _keys(_having(model, terms, most))
    if len(terms) == 1:
        # One word can be so common that reading the newest rows is far quicker than the index.
        latest = f"(SELECT id, words FROM {model._meta.db_table} ORDER BY id DESC LIMIT {GLANCE}) latest"
        keys = _keys(_found_by_postgresql(latest, terms, f" ORDER BY 1 DESC LIMIT {most}"))
        if len(keys) == most:
            return keys
    return _keys(_having(model, terms, max(most, FEWEST_FOR_THE_INDEX)))[:most]


def _newest_among(model: type[Searchable], keys: list[int], terms: list[tuple[str, bool]]) -> list[int]:
    if not keys:
        return []
    rows = model._default_manager.filter(pk__in=keys).order_by("-pk").values_list("pk", "words")
    return [key for key, words in rows if has_every(words, terms)]


def _keys(found: RawSQL | list[int]) -> list[int]:
    if isinstance(found, list):
        return found
    with connection.cursor() as cursor:
        cursor.execute(found.sql, found.params)
        return [key for (key,) in cursor.fetchall()]


def after_migrating(using: str, plan: list[Any] | None = None, **_: Any) -> None:
    database = connections[using]
    existing = database.introspection.table_names()
    with transaction.atomic(using), database.cursor() as cursor:
        for model in apps.get_models():
            table = model._meta.db_table
            if not (issubclass(model, Searchable) and table in existing):
                continue
            index = f"{table}_words"
            if database.vendor == "postgresql":
                cursor.execute(f"CREATE INDEX IF NOT EXISTS {index} ON {table} USING gin ({VECTOR})")
                continue
            for statement in _sqlite_index(table, index):
                cursor.execute(statement)
            if plan or index not in existing:
                cursor.execute(f"INSERT INTO {index}({index}) VALUES ('rebuild')")


def _sqlite_index(table: str, index: str) -> list[str]:
    """An FTS5 table, and the triggers that keep it in step with the words."""
    add = f"INSERT INTO {index}(rowid, words) VALUES (new.id, new.words);"
    drop = f"INSERT INTO {index}({index}, rowid, words) VALUES ('delete', old.id, old.words);"
    return [
        f"CREATE VIRTUAL TABLE IF NOT EXISTS {index} USING fts5"
        f"(words, content={table}, content_rowid=id, tokenize=ascii, detail=none, columnsize=0, prefix='2 3 4 5 6')",
        f"CREATE TRIGGER IF NOT EXISTS {index}_insert AFTER insert ON {table} BEGIN {add} END",
        f"CREATE TRIGGER IF NOT EXISTS {index}_delete AFTER delete ON {table} BEGIN {drop} END",
        f"CREATE TRIGGER IF NOT EXISTS {index}_update AFTER update of words ON {table} BEGIN {drop}{add} END",
    ]
