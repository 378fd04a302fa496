"""Which rows of a study changed between two versions of a plan."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from permits.calculations.entry.forms import stored_rows
from permits.calculations.entry.tables import TABLES, Table


def changed_rows(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[tuple[str, str, str]]:
    """For each table that changed: its title, the rows that were removed, and those that were added."""
    old_rows, new_rows = stored_rows(old), stored_rows(new)
    for key, table in TABLES.items():
        before = Counter(_in_words(table, row) for row in old_rows.get(key, []))
        after = Counter(_in_words(table, row) for row in new_rows.get(key, []))
        if before != after:
            yield table.title, "\n".join((before - after).elements()), "\n".join((after - before).elements())


def _in_words(table: Table, row: Mapping[str, str]) -> str:
    """Such as "1P, Pipe, after: Kind culvert; Diameter (in) 12"."""
    names = [row[key] for key in ("of", "name", "when") if key in row]
    figures = []
    for key, heading in table.headings.items():
        if key in row and key not in ("of", "name", "when"):
            figures.append(f"{heading} {row[key]}")
    return ": ".join(filter(None, [", ".join(names), "; ".join(figures)]))
