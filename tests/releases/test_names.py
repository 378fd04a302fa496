"""A program written against a release finds everything that it used."""

import inspect
import pkgutil
from pathlib import Path

import pytest
from django.urls import get_resolver

from records import tasks
from tests.releases.names import routes

RELEASES = sorted(Path(__file__).parent.glob("*.names"))


def fault_in(line):
    name, *released = line.split()
    try:
        found = pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return f"{name} is gone"
    if not (released and callable(found)):
        return None
    parameters = [one for one in inspect.signature(found).parameters.values() if one.name not in ("self", "cls")]
    positional = [one.name for one in parameters if one.kind == one.POSITIONAL_OR_KEYWORD]
    names = {one.name for one in parameters}
    was_positional = [one for one in released if not one.endswith("=")]
    was_named = {one.removesuffix("=") for one in released}
    needed = {one.name for one in parameters if one.default is one.empty and one.kind == one.POSITIONAL_OR_KEYWORD}
    if positional[: len(was_positional)] != was_positional or was_named - names or needed - was_named:
        return f"{name} took {released}, and now takes {sorted(names)}"
    return None


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_each_released_name_and_route_is_still_there_and_takes_what_it_took(release):
    lines = release.read_text().splitlines()
    assert len(lines) > 1000
    assert {line for line in lines if line.startswith("/")} - set(routes(get_resolver().url_patterns)) == set()
    assert [fault for line in lines if not line.startswith("/") and (fault := fault_in(line))] == []


def test_the_released_tasks_keep_their_names():
    assert (tasks.tick.name, tasks.catch_up.name) == ("records.tasks.tick", "records.tasks.catch_up")
