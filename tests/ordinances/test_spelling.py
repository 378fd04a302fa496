"""A fact's value in words."""

from decimal import Decimal

import pytest

from ordinances.facts import Fact


def spell(value, unit):
    return Fact(kind="number", label="Figure", unit=unit).spell(value)


@pytest.mark.parametrize(
    ("unit", "singular"),
    [
        ("years", "year"),
        ("feet", "foot"),
        ("cubic yards", "cubic yard"),
        ("feet to the inch", "foot to the inch"),
        ("inches an hour", "inch an hour"),
        ("tons an acre a year", "ton an acre a year"),
        ("acres of wetlands", "acre of wetlands"),
        ("properties", "property"),
        ("ditches", "ditch"),
        ("degrees Celsius", "degree Celsius"),
        ("cfs", "cfs"),
    ],
)
def test_a_unit_agrees_with_its_number(unit, singular):
    assert spell(Decimal("1.00"), unit) == f"1 {singular}"
    assert spell(Decimal("1.00001"), unit) == f"1 {singular}"
    for figure in "0", "0.5", "1.5", "21":
        assert spell(Decimal(figure), unit) == f"{figure} {unit}"


@pytest.mark.parametrize("kind_of_number", [int, float, Decimal])
def test_any_kind_of_number_is_spelled(kind_of_number):
    assert Fact(kind="area", label="Area").spell(kind_of_number(1000)) == "1,000 sq ft"
    assert spell(kind_of_number(1), "years") == "1 year"
    assert spell(kind_of_number(0), "%") == "0%"
    assert spell(kind_of_number(1200), "dollars") == "$1,200.00"


def test_yes_no_and_nothing_are_not_taken_for_numbers():
    fact = Fact(kind="yes_no", label="Plat")
    assert [fact.spell(value) for value in (True, False, None)] == ["Yes", "No", "Not given"]
