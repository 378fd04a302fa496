from types import SimpleNamespace

from tests.phases import never_run


def test_a_test_that_no_phase_ran_is_named(tmp_path):
    (tmp_path / "one").write_text("tests/test_a.py::test_a\n")
    names = ["tests/test_a.py::test_a", "tests/test_a.py::test_b", "tests/drills/test_c.py::test_c"]
    assert never_run([SimpleNamespace(nodeid=name) for name in names], tmp_path) == ["tests/test_a.py::test_b"]
