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
            yield f"{kind}: {case.why}", "; ".join(_differences(_as_json(case.expect), got, ""))


def _as_json(value: Any) -> Any:
    """YAML reads dates and times as such, where a question has text."""
    if isinstance(value, dict):
        return {key: _as_json(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_as_json(part) for part in value]
    return value.isoformat() if isinstance(value, date) else value


def _differences(expected: Any, got: Any, place: str) -> Iterator[str]:
    """An answer may say more than the example expects."""
    if isinstance(got, dict) and "error" in got and not (isinstance(expected, dict) and "error" in expected):
        yield "{field}: {message}".format(**got["error"])
    elif isinstance(expected, dict) and isinstance(got, dict):
        for key, part in expected.items():
            yield from _differences(part, got.get(key), f"{place}.{key}".lstrip("."))
    elif expected != got:
        yield f"{place} should be {expected!r}, but is {got!r}"
