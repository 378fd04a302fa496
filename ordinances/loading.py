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
    """Its message names the file and the key."""


def shipped() -> list[str]:
    return sorted(folder.name for folder in SHIPPED.iterdir() if folder.is_dir())


@cache
def versions(name: str) -> tuple[Pack, ...]:
    """Every version of a shipped pack, or of the pack in a folder, oldest first."""
    folder = SHIPPED / name if name in shipped() else Path(name)
    if not name or not folder.is_dir():
        raise PackError(f"There is no ordinance {name!r}. Give a folder, or one of: {', '.join(shipped())}.")
    found = tuple(map(_read_version, [*folder.glob(f"{UNDATED}/"), *sorted(folder.glob("[0-9]*/"))]))
    if not found:
        raise PackError(f"{folder} holds no folder named for an effective date, such as 2020-01-31, or {UNDATED}.")
    return found


def load(name: str, on: date) -> Pack:
    """The version in force on a day."""
    in_force = [pack for pack in versions(name) if pack.effective <= on]
    if not in_force:
        raise PackError(f"No version of the ordinance on file was in force before {versions(name)[0].effective}.")
    return in_force[-1]


def _read_version(folder: Path) -> Pack:
    merged: dict[str, Any] = {"effective": date.min if folder.name == UNDATED else folder.name}
    origins: dict[Place, Path] = {}
    for path in sorted(folder.glob("*.yaml")):
        for key, value in _read_file(path).items():
            places: list[Place] = [(key, str(entry)) for entry in value] if isinstance(value, dict) else [(key,)]
            for place in places:
                if origins.setdefault(place, path) != path:
                    raise PackError(f"{path}: {'.'.join(place)}: already given in {origins[place].name}")
            earlier = merged.get(key)
            merged[key] = earlier | value if isinstance(earlier, dict) and isinstance(value, dict) else value
    try:
        pack = Pack.model_validate(merged | {"facts": _with_common_facts(merged.get("facts", {}))})
        faults = list(loose_ends(pack))
    except ValidationError as error:
        faults = [(tuple(map(str, fault["loc"])), fault["msg"]) for fault in error.errors()]
    if faults:
        raise PackError(
            "\n".join(
                f"{origins.get(place[:2]) or origins.get(place[:1], folder)}: {'.'.join(place)}: {message}"
                for place, message in faults
            )
        )
    return pack


def _with_common_facts(own: Any) -> Any:
    """A pack has the common facts, can change any key of one, and can add its own."""
    if not isinstance(own, dict):
        return own
    common = _read_file(COMMON_FACTS)
    return common | {key: common.get(key, {}) | fact if isinstance(fact, dict) else fact for key, fact in own.items()}


class _Loader(yaml.CSafeLoader):
    """YAML lets a repeated key silently replace the first. In a law, that would drop a rule."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen: set[str] = set()
        for key, _ in node.value:
            if (name := str(key.value)) in seen:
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
