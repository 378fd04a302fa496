"""Reading packs from disk: a folder for the village, holding a folder of YAML files for each effective date."""

from collections.abc import Hashable
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from ordinances.pack import Pack
from ordinances.references import Place, loose_ends

SHIPPED = Path(__file__).parent / "packs"
COMMON_FACTS = Path(__file__).parent / "common_facts.yaml"
UNDATED = "undated"


class PackError(Exception):
    """A pack cannot be found or is not valid. The message names the file and the key at fault."""


def shipped() -> list[str]:
    return sorted(folder.name for folder in SHIPPED.iterdir() if folder.is_dir())


@cache
def versions(name: str) -> tuple[Pack, ...]:
    """Every version of a shipped pack, or of the pack in a folder, oldest first."""
    folder = Path(name)
    if name in shipped():
        folder = SHIPPED / name
    if not name or not folder.is_dir():
        raise PackError(f"There is no ordinance {name!r}. Give a folder, or one of: {', '.join(shipped())}.")
    version_folders = [*folder.glob(f"{UNDATED}/"), *sorted(folder.glob("[0-9]*/"))]
    if not version_folders:
        raise PackError(f"{folder} holds no folder named for an effective date, such as 2020-01-31, or {UNDATED}.")
    return tuple(map(_read_version, version_folders))


def load(name: str, on: date) -> Pack:
    """The version in force on a day."""
    in_force = [pack for pack in versions(name) if pack.effective <= on]
    if not in_force:
        raise PackError(f"No version of the ordinance on file was in force before {versions(name)[0].effective}.")
    return in_force[-1]


def _read_version(folder: Path) -> Pack:
    content, origins = _merge_files(folder)
    content["facts"] = _with_common_facts(content.get("facts", {}))
    try:
        pack = Pack.model_validate(content)
        faults = list(loose_ends(pack))
    except ValidationError as error:
        faults = [(tuple(map(str, fault["loc"])), fault["msg"]) for fault in error.errors()]
    if not faults:
        return pack

    lines = []
    for place, message in faults:
        path = origins.get(place[:2]) or origins.get(place[:1], folder)
        lines.append(f"{path}: {'.'.join(place)}: {message}")
    raise PackError("\n".join(lines))


def _merge_files(folder: Path) -> tuple[dict[str, Any], dict[Place, Path]]:
    """The content of all the folder's files as one mapping, and the file that each entry came from.

    Several files can add entries under one top-level key, such as `permits`, but no two can give the same entry.
    """
    merged: dict[str, Any] = {"effective": folder.name}
    if folder.name == UNDATED:
        merged["effective"] = date.min
    origins: dict[Place, Path] = {}
    for path in sorted(folder.glob("*.yaml")):
        for key, value in _read_file(path).items():
            for place in _places(key, value):
                first_path = origins.setdefault(place, path)
                if first_path != path:
                    raise PackError(f"{path}: {'.'.join(place)}: already given in {first_path.name}")
            if isinstance(merged.get(key), dict) and isinstance(value, dict):
                merged[key] = merged[key] | value
            else:
                merged[key] = value
    return merged, origins


def _places(key: str, value: Any) -> list[Place]:
    if isinstance(value, dict):
        return [(key, str(entry)) for entry in value]
    return [(key,)]


def _with_common_facts(pack_facts: Any) -> Any:
    """A pack has the common facts, can change any key of one, and can add its own."""
    if not isinstance(pack_facts, dict):
        return pack_facts  # Validation will report it.
    facts = _read_file(COMMON_FACTS)
    for key, fact in pack_facts.items():
        if isinstance(fact, dict):
            facts[key] = facts.get(key, {}) | fact
        else:
            facts[key] = fact
    return facts


class _Loader(yaml.CSafeLoader):
    """YAML lets a repeated key silently replace the first. In a law, that would drop a rule."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen: set[str] = set()
        for key, _ in node.value:
            name = str(key.value)
            if name in seen:
                raise yaml.MarkedYAMLError(problem=f"the key {name!r} is given twice", problem_mark=key.start_mark)
            seen.add(name)
        return super().construct_mapping(node, deep)

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except ValueError as error:  # An impossible date. As it comes, the error gives no line.
            raise yaml.MarkedYAMLError(problem=str(error), problem_mark=node.start_mark) from error


def _read_file(path: Path) -> dict[str, Any]:
    try:
        content = yaml.load(path.read_bytes(), _Loader)
    except (yaml.YAMLError, ValueError) as error:
        raise PackError(f"{path}: {error}") from error
    if not isinstance(content, dict):
        raise PackError(f"{path}: expected keys and values")
    return {str(key): value for key, value in content.items()}
