"""Whether a node is of the site before or after the work. Only names say so, and a person confirms it."""

import re

from engineering.reports.nodes import Condition
from engineering.reports.reading import Reading

_BEFORE = re.compile(r"pre(?:dev\w*|settlement|construction)?|ex|exist(?:ing)?|exst|before|undeveloped")
_AFTER = re.compile(r"post(?:dev\w*|construction)?|pr|prop(?:osed)?|after")


def _named(text: str) -> set[Condition]:
    found: set[Condition] = set()
    for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", text):
        if _BEFORE.fullmatch(word.lower()):
            found.add("before")
        elif _AFTER.fullmatch(word.lower()):
            found.add("after")
    return found


def assign(reading: Reading, file: str) -> None:
    """Go by the file's name. Failing that, nodes that drain to one place share what their names say."""
    design = reading.design(file)
    end_of = {}
    named: dict[str, set[Condition]] = {}
    for number, node in design.items():
        end = number
        for _ in design:  # Bounded, because the nodes may form a loop.
            target = design[end].to
            if not target or target not in design:
                break
            end = target
        end_of[number] = end
        named.setdefault(end, set()).update(_named(f"{number} {node.name}"))
    of_file = _named(file)
    for run in reading.runs(file):
        for number, node in run.nodes.items():
            end = end_of[number]
            for words in (of_file, named[end]):
                if len(words) == 1:
                    (node.condition,) = words
                    break
