from datetime import date
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError

from ordinances import words
from ui import fields


@pytest.mark.parametrize(
    ("field", "typed", "value"),
    [
        (fields.Day(), "3/7/2027", date(2027, 3, 7)),
        (fields.Day(), " 03/07/27 ", date(2027, 3, 7)),
        (fields.Day(), "2027-03-07", date(2027, 3, 7)),
        (fields.Day(), "March 7, 2027", date(2027, 3, 7)),
        (fields.Money(), "$1,250.50", Decimal("1250.50")),
        (fields.Money(), " $ 80,000 ", Decimal(80000)),
        (fields.Money(), "1.500000E+02", Decimal(150)),
        (fields.Number(), "72%", Decimal(72)),
        (fields.Number(), "$80,000", Decimal(80000)),
        (fields.Number(unit="%"), "72 %", Decimal(72)),
        (fields.Number(), "2.5e-1", Decimal("0.25")),
        (fields.Number(signed=True), "\u221288.05", Decimal("-88.05")),
        (fields.Count(), "9.0000E+02", 900),
        (fields.Count(), "1,000", 1000),
        (fields.Area(), ["9.0000E+02", "sqft"], Decimal(900)),
        (fields.Area(), ["1.5", "acres"], Decimal(65340)),
        (fields.Area(), ["12,000", "sqft"], Decimal(12000)),
        (fields.Area(), ["12x16", "sqft"], Decimal(192)),
        (fields.Area(), ["10' by 20'", "sqft"], Decimal(200)),
        (fields.Area(), ["1/2", "acres"], Decimal(21780)),
        (fields.Area(), ["1 1/2", "acres"], Decimal(65340)),
        (fields.Area(), ["4,000 sq. ft.", "sqft"], Decimal(4000)),
        (fields.Area(), ["1/2 acre", "sqft"], Decimal(21780)),
        (fields.Area(), ["12 x 16 ft", "sqft"], Decimal(192)),
        (fields.Number(unit="feet"), "50 ft", Decimal(50)),
        (fields.Number(unit="ft"), "50'", Decimal(50)),
        (fields.Number(unit="inches"), '0.5"', Decimal("0.5")),
        (fields.Number(unit="cubic yards"), "400 Cu. Yds.", Decimal(400)),
        (fields.Number(unit="tons an acre a year"), "5 tons/ac/yr", Decimal(5)),
        (fields.Number(unit="percent a month"), "1.5%", Decimal("1.5")),
        (fields.Number(unit="%"), "80 percent", Decimal(80)),
        (fields.Money(), "50 dollars", Decimal(50)),
        (fields.Count(unit="business days"), "1 business day", 1),
        (fields.Scale(), "1\"=40'", Decimal(40)),
        (fields.phone(), "414.555.0161", "(414) 555-0161"),
        (fields.phone(), "+1 4145550161", "(414) 555-0161"),
        (fields.phone(), "414-555-0161 ext. 2", "414-555-0161 ext. 2"),
        (
            fields.Items(),
            "1. First\r\n\r\n2) Second\n- Third\n1.5 inches of mulch",
            ["First", "Second", "Third", "1.5 inches of mulch"],
        ),
    ],
)
def test_values_are_read_as_people_type_them(field, typed, value):
    assert field.clean(typed) == value


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        (fields.Day(), "2/30/2027", "“2/30/2027” is not a real date"),
        (fields.Day(), "3/7/0202", "Check the year"),
        (fields.Day(past=True), "1/1/2099", "future"),
        (fields.Money(), "1,50", "“1,50” is not a number"),
        (fields.Money(), "0,150", "not a number"),
        (fields.Money(), "1,250E+03", "not a number"),
        (fields.Money(), "1e", "not a number"),
        (fields.Money(), "$5%", "not a number"),
        (fields.Money(), "1_0", "not a number"),
        (fields.Money(), "-$5", "less than zero"),
        (fields.Money(), "72%", "is a percentage, but this figure is in dollars"),
        (fields.Number(unit="%"), "$72", "is an amount of money, but this figure is a percentage"),
        (fields.Area(), ["$80,000", "sqft"], "is an amount of money, but this figure is in square feet or acres"),
        (fields.Number(), "1E+999999999", "far too large"),
        (fields.Number(), "1E-999999999", "far too small"),
        (fields.Count(), "1E+999999999", "far too large"),
        (fields.Count(), "9" * 5000, "not a number"),
        (fields.Count(), "2.5", "whole number"),
        (fields.Number(unit="feet"), "50 yards", "“50 yards” is in another unit, but this figure is in feet"),
        (fields.Number(unit="feet"), "5 ft 6 in", "not a number"),
        (fields.Number(unit="tons an acre a year"), "5 tons a year", "another unit"),
        (fields.Count(unit="business days"), "10 days", "this figure is in business days"),
        (fields.Area(), ["4000 sf", "acres"], "Choose square feet"),
        (fields.Area(), ["50 ft", "sqft"], "this figure is in square feet or acres"),
        (fields.Money(), "NaN", "not a number"),
        (fields.Money(), "10.005", "dollars and cents"),
        (fields.Area(), ["-5", "sqft"], "less than zero"),
        (fields.Area(), ["", "acres"], "Enter an area"),
        (fields.Area(more_than_zero=True), ["0", "sqft"], "more than zero"),
        (fields.Area(), ["12x16", "acres"], "Choose square feet"),
        (fields.Area(), ["1/2", "sqft"], "choose acres"),
        (fields.Area(), ["1/0", "acres"], "12 x 16"),
        (fields.Scale(), "1:480", "such as 40 for"),
        (fields.Address(), "a\nb\nc\nd", "envelope"),
    ],
)
def test_bad_values_are_refused_with_the_cause(field, typed, message):
    with pytest.raises(ValidationError, match=message):
        field.clean(typed)


def test_a_site_just_under_an_acre_never_reads_as_one():
    assert words.area(Decimal(43559)) == "43,559 sq ft (0.99 acres)"
    assert words.area(Decimal(43560)) == "43,560 sq ft (1 acre)"
