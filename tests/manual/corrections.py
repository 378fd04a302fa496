"""Reads the table of corrections, and makes the manual's page from it.

tests/siltline/test_corrections.py holds the table against the routes.
"""

from dataclasses import dataclass
from pathlib import Path

import yaml
from django.urls import URLResolver, get_resolver

HEAD = """# I made a mistake: what do I press?

Nothing in the history is ever edited. A correction is a new entry, nearly always with your reason. Its button is beside
the entry, or under **Corrections** on the project's page, and is shown only to those who may press it.

`scripts/manual` makes this page from `tests/manual/corrections.yaml`, which a test holds against every action.
"""


@dataclass(frozen=True)
class Row:
    mistake: str
    actions: str
    press: str = ""
    note: str = ""


_FILE = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text())
TABLE = {heading: [Row(**row) for row in part] for heading, part in _FILE["table"].items()}
LABELS = {route: said if isinstance(said, list) else [said] for route, said in _FILE["labels"].items()}


def rows():
    return [row for part in TABLE.values() for row in part]


def views(patterns=None):
    """Each route's view, by its name. The API changes nothing."""
    found = {}
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if not isinstance(pattern, URLResolver):
            found[pattern.name] = getattr(pattern.callback, "view_class", pattern.callback)
        elif pattern.namespace != "api":
            found |= views(pattern.url_patterns)
    return found


def labels(route):
    return LABELS.get(route) or [views()[route].move.label]


def page():
    lines = [HEAD]
    for heading, part in TABLE.items():
        lines += [f"## {heading}\n", "| The mistake | Press | Note |", "|---|---|---|"]
        for row in part:
            buttons = dict.fromkeys(f"**{label}**" for route in row.press.split() for label in labels(route))
            lines.append(f"| {row.mistake} | {', '.join(buttons) or 'Nothing'} | {row.note} |")
        lines.append("")
    return "\n".join(lines)
