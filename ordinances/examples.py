"""Running the worked examples that a pack carries."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from ordinances.calculate import answer
from ordinances.pack import Pack


def run(pack: Pack) -> Iterator[tuple[str, str]]:
    """Each example's name, with what is wrong in its answer. That is empty where the answer is right."""
    for kind, examples in pack.examples.items():
        for case in examples.cases:
            question = examples.defaults | case.ask | {"ordinance": pack.village}
            if isinstance(examples.defaults.get("facts"), dict) and isinstance(case.ask.get("facts"), dict):
                question["facts"] = examples.defaults["facts"] | case.ask["facts"]
            got = answer(kind, _as_json(question), lambda *_: pack)
            differences = _differences(_as_json(case.expect), got, "")
            yield f"{kind}: {case.why}", "; ".join(differences)


def _as_json(value: Any) -> Any:
    """YAML reads dates and times as such, where a question has text."""
    if isinstance(value, dict):
        return {key: _as_json(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_as_json(part) for part in value]
    if isinstance(value, date):
        return value.isoformat()
    return value


def _is_error(reply: Any) -> bool:
    return isinstance(reply, dict) and "error" in reply


def _differences(expected: Any, got: Any, place: str) -> Iterator[str]:
    """An answer may say more than the example expects."""
    if _is_error(got) and not _is_error(expected):
        yield "{field}: {message}".format(**got["error"])
    elif isinstance(expected, dict) and isinstance(got, dict):
        for key, part in expected.items():
            yield from _differences(part, got.get(key), f"{place}.{key}".lstrip("."))
    elif expected != got:
        yield f"{place} should be {expected!r}, but is {got!r}"
