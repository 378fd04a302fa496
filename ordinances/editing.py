"""Changing one provision in a version's whole content: its words, its section, a figure, or taking it out."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from pydantic import BaseModel

from ordinances import figures, words
from ordinances.conditions import COMPARISONS
from ordinances.escapes import escaped, is_filled_later, unescaped
from ordinances.facts import Fact
from ordinances.model import Place
from ordinances.pack import CLOCK_IN_TEXT
from ordinances.paths import entry_at, leaves, parts_of, with_entry
from ordinances.permit_rules import PermitRules
from ordinances.roles import Role
from ordinances.standards import Standard
from ordinances.telling.entries import HEADINGS, SENTENCES, Teller, key_among
from ordinances.telling.labels import as_words, label_of
from ordinances.telling.provisions import SEPARATE, Provision, is_only_a_section
from ordinances.versions import Content

# A figure, a clock or a limit that a sentence names.
NAMED = re.compile(r"\$\{figures\.[\w:]+\}|(?<!\\)\{[^{}]*\}")
BRACKETED = re.compile(r"\[\d[^][]*\]")


@dataclass(frozen=True)
class Wording:
    """A text as a person edits it. What it names is shown in square brackets, and stays a name if that is kept."""

    path: Place
    label: str
    shown: str
    names: tuple[tuple[str, str], ...]

    def edited_figure(self, typed: str) -> str:
        """A figure in brackets that the text did not have. Typing over one would leave the rule itself as it was."""
        edited = [figure for figure in BRACKETED.findall(typed) if self.names and figure not in self.shown]
        return str(edited[0]) if edited else ""

    def written(self, typed: str) -> str:
        text = escaped(typed)
        for shown, name in self.names:
            text = text.replace(shown, name, 1)
        for shown, name in self.names:  # One may have been repeated.
            text = text.replace(shown, name)
        return text


@dataclass(frozen=True)
class Figure:
    path: Place
    label: str
    value: Decimal
    unit: str = ""


def wordings(teller: Teller, content: Content, provision: Provision) -> Iterator[Wording]:
    entry, path = provision.entry, provision.path
    if isinstance(entry, str) and not is_only_a_section(path, entry):
        yield _wording(teller, content, provision, path, "Its words")
    named = {key_among(entry, HEADINGS): "Its heading", key_among(entry, SENTENCES): "Its words"}
    for name in "hint", "plain", "ends", "finding", "body", "county", "rainfall_from":
        named[key_among(entry, (name,))] = label_of(*path, name)
    for name, label in named.items():
        if name and entry_at(content, (*path, name)):
            yield _wording(teller, content, provision, (*path, name), label)


def _wording(teller: Teller, content: Content, provision: Provision, path: Place, label: str) -> Wording:
    names = []

    def in_brackets(found: re.Match[str]) -> str:
        name, entry = found[0], provision.entry
        if name.startswith("$"):
            value = figures.in_sentence(name, content["figures"])
        elif is_filled_later(path) or (isinstance(entry, Standard) and name == "{limit}"):
            value = teller.sentence(entry.model_copy(update={path[-1]: name}), provision.path)
        else:
            return name
        names.append((f"[{value}]", name))
        return f"[{value}]"

    shown = unescaped(NAMED.sub(in_brackets, entry_at(content, path)))
    return Wording(path, label, shown, tuple(names))


def section_path(provision: Provision) -> Place | None:
    if is_only_a_section(provision.path, provision.entry):
        return provision.path
    return (*provision.path, "cite") if hasattr(provision.entry, "cite") else None


def figures_of(teller: Teller, content: Content, provision: Provision, answered: Collection[str]) -> list[Figure]:
    """Those that the provision states or names. One that is an answer is changed on its question instead."""
    found: dict[Place, Figure] = {}
    if provision.path[0] == "permits" and len(provision.path) == 2:
        return []
    for path, place, value in _stated_by(content, provision.path):
        if isinstance(value, str):
            for name in figures.figures_in(value):
                if name not in answered:
                    shared = ("figures", name)
                    found[shared] = Figure(shared, as_words(name), Decimal(str(content["figures"][name])))
        elif isinstance(value, int | float) and not isinstance(value, bool):
            label, unit = _label_and_unit(teller, content, path, place)
            found[path] = Figure(path, f"{label} ({unit})" if unit else label, Decimal(str(value)), unit)
    return list(found.values())


def _stated_by(content: Content, path: Place) -> Iterator[tuple[Place, Place, Any]]:
    """Each value of an entry and of the clocks that it names, with its path from the top and from its own entry."""
    for place, value in leaves(entry_at(content, path)):
        if place and place[0] in (*SEPARATE, "key"):
            continue
        yield (*path, *place), place, value
        if isinstance(value, str) and path[0] != "clocks":
            for name in value, *CLOCK_IN_TEXT.findall(value):
                if name in content["clocks"]:
                    yield from _stated_by(content, ("clocks", name))


def _label_and_unit(teller: Teller, content: Content, path: Place, place: Place) -> tuple[str, str]:
    holder = parts_of(entry_at(content, path[:-1]))
    fact = teller.pack.facts.get(holder.get("fact") or holder.get("proposed") or "")
    if fact and path[-1] in COMPARISONS:
        unit = "square feet" if fact.kind == "area" else fact.unit
        return f"{fact.label}: {path[-1].replace('_', ' ')}", unit
    if path[-1] == "length":
        return holder["label"], holder["unit"].replace("_", " ")
    return ", ".join(label_of(name) for name in place if not name.isdecimal()) or as_words(path[-1]), ""


def without(content: Content, path: Place) -> Content:
    """With a plan's items go the sketch's answers to them, and their rows in the log."""
    changed: Content = with_entry(content, path, None)
    if path[2:3] != ("plan",):
        return changed
    permit = path[:2]
    items: set[str] = set()
    for part in entry_at(changed, (*permit, "plan")):
        items.update(item["key"] for item in part["items"])
    for answering in ("sketch", "shows"), ("sketch", "questions"):
        if entries := entry_at(changed, permit + answering):
            trimmed = [entry | {"items": [key for key in entry["items"] if key in items]} for entry in entries]
            changed = with_entry(changed, permit + answering, [entry for entry in trimmed if entry["items"]])
    log = (*permit, "life", "log", "controls")
    if controls := entry_at(changed, log):
        changed = with_entry(changed, log, [control for control in controls if control["item"] in items])
    return changed


def put_back(content: Content, base: Content, path: Place, *, was_taken_out: bool) -> Content:
    """With the entry at this path as the base has it, in the place that it has there."""
    entry, siblings = entry_at(base, path), entry_at(content, path[:-1])
    if not was_taken_out and isinstance(entry, dict):
        entry = _with_inner_rules(entry, entry_at(content, path), path)
    if not (was_taken_out and isinstance(siblings, list)):
        return dict(with_entry(content, path, entry))
    names = list(parts_of(entry_at(base, path[:-1])))
    index = names.index(path[-1])
    if not path[-1].isdecimal():
        index = len(set(names[:index]) & set(parts_of(siblings)))
    changed: Content = with_entry(content, path[:-1], [*siblings[:index], entry, *siblings[index:]])
    if path[2:3] == ("plan",):
        for dependent in ("sketch",), ("life", "log", "controls"):
            if entry_at(changed, path[:2] + dependent) is not None:
                changed = with_entry(changed, path[:2] + dependent, entry_at(base, path[:2] + dependent))
        changed = without(changed, (*path[:3], ""))  # Other items may still be out.
    return changed


def _with_inner_rules(entry: Content, present: Content, path: Place) -> Content:
    """The provisions inside an entry stay as they now are."""
    if path[0] == "permits" and len(path) == 2:
        return present | {name: entry[name] for name in ("name", "summary", "cite", "prefix")}
    inner = [name for name in SEPARATE if isinstance(present.get(name), list)]
    return entry | {name: present[name] for name in inner}


def with_condition(
    content: Content, permit: str, text: str, cite: str, taken: Collection[str]
) -> tuple[Content, Place]:
    """`taken` holds the keys that have been used, since the village's own wording is filed under a clause's key."""
    number = 1
    while f"added_{number}" in taken:
        number += 1
    clause: dict[str, Any] = {"key": f"added_{number}", "cite": escaped(cite), "text": escaped(text)}
    path = ("permits", permit, "conditions", clause["key"])
    return with_entry(content, path, clause), path


def spells_out(text: str, figure: Decimal) -> bool:
    """Whether a text gives this figure outside any square brackets."""
    return words.number(figure) in re.findall(r"\d[\d,.]*\d|\d", BRACKETED.sub("", text))


def flags_of(provision: Provision) -> Iterator[tuple[Place, str, bool]]:
    """Each thing that it says yes or no to."""
    if isinstance(provision.entry, bool):
        yield provision.path, provision.heading, provision.entry
    elif isinstance(provision.entry, BaseModel) and not isinstance(provision.entry, Fact | PermitRules):
        for name, value in provision.entry:
            if isinstance(value, bool) and name not in ("stamped", "versioned", "fixed_by_statute"):
                yield (*provision.path, name), label_of(*provision.path, name), value


def offices_of(provision: Provision) -> Iterator[tuple[Place, str, list[str]]]:
    """Each step that it gives to some roles."""
    if isinstance(provision.entry, BaseModel):
        for name, value in provision.entry:
            if isinstance(value, tuple) and value and isinstance(value[0], Role):
                yield (*provision.path, name), label_of(*provision.path, name), [role.value for role in value]


def optional_parts(teller: Teller, content: Content, provision: Provision) -> dict[Place, str]:
    """What can be taken out of it while the rest stands, such as one exception, each in words."""
    entry, path = provision.entry, provision.path
    parts: dict[Place, str] = {}
    if isinstance(entry, Standard):
        for name, exemption in parts_of(entry.unless).items():
            parts[(*path, "unless", name)] = f"Exception: {exemption.words(teller.known)}"
        for name, relief in parts_of(entry.relief).items():
            parts[(*path, "relief", name)] = f"Relief: {teller.value(relief, ('relief',))}"
    elif isinstance(entry, BaseModel) and not isinstance(entry, Fact | PermitRules):
        for name, field in type(entry).model_fields.items():
            if field.default is None and name not in ("key", "when", "reading") and entry_at(content, (*path, name)):
                parts[(*path, name)] = f"{label_of(*path, name)}: {teller.value(getattr(entry, name), (*path, name))}"
    return parts
