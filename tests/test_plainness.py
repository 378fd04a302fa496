"""The source keeps clear of the habits that tests/plainness.py finds."""

import ast

import grimp
import pytest

from tests import plainness
from tests.releases.names import PACKAGES


def test_the_code_has_none_of_the_habits():
    assert list(plainness.faults_in_code()) == []


def test_no_line_of_a_template_is_too_long():
    assert list(plainness.faults_in_templates()) == []


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph(*PACKAGES.split(), cache_dir=None)
    in_a_circle = [
        name for name in graph.modules if graph.find_upstream_modules(name) & graph.find_downstream_modules(name)
    ]
    assert in_a_circle == []


@pytest.mark.parametrize(
    "code", ["a if b else c if d else e", "'s' * (n > 1)", "[a] * b", "f(a) * is_b", "for one in a: b", "a.__dict__"]
)
def test_each_habit_is_found(code):
    assert any(map(plainness.fault_in, ast.walk(ast.parse(code))))
