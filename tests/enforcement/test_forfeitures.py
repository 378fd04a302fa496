from dataclasses import replace
from decimal import Decimal

import pytest
from django.urls import reverse

from enforcement.court import actions
from enforcement.court.forfeitures import exposures
from enforcement.violations import actions as violations
from records.money.models import Bill
from records.refusals import AsksFirst, Refusal
from tests.enforcement.cases import enforcer, violation
from tests.office import PAPER_APPLICANT, day, fresh, text_in


def ranges(found):
    return [(len(one.offenses), one.least, one.most) for one in exposures(fresh(found))]


def cite(office, found, first, last):
    days = {"issued_on": day(last), "first_day": day(first), "last_day": day(last)}
    return actions.cite(found, by=enforcer(office), party=found.responsible[0].pk, number="C-1", **days)


def test_the_range_follows_the_dates_with_no_timer(office, clock):
    found = violation(office, first_day="2027-02-27")
    clock("2027-03-15 00:30")
    assert ranges(found) == [(17, 850, 8500)]
    violations.record_corrected(found, by=office.zoning, corrected_on=day("2027-03-03"), reason="Seen")
    clock("2027-09-01 09:00")
    assert ranges(found) == [(5, 250, 2500)]
    kept = {"description": found.description, "sections": found.sections, "parties": [found.responsible[0].pk]}
    violations.amend(found, by=office.zoning, first_day=day("2027-03-01"), reason="A slip", **kept)
    assert ranges(found) == [(3, 150, 1500)]
    with pytest.raises(Refusal, match="from April 25, 2022, the date of this version of the ordinance"):
        violations.amend(found, by=office.zoning, first_day=day("2022-04-24"), reason="Earlier", **kept)


def test_black_earths_higher_range_needs_an_adjudged_offense_by_the_same_party(black_earth, clock):
    citation = cite(black_earth, first := violation(black_earth), "2027-03-01", "2027-03-01")
    clock("2028-03-03 09:00")
    same = violation(black_earth, first_day="2028-02-29", contact=replace(PAPER_APPLICANT, name="PAPER  applicant"))
    other = violation(black_earth, first_day="2028-02-29", contact=replace(PAPER_APPLICANT, name="Someone Else"))
    assert ranges(same) == [(4, 200, 2000)]
    actions.adjudge(citation, by=black_earth.clerk, day=day("2027-05-01"), amount=Decimal(100))
    assert (ranges(same), ranges(other)) == ([(4, 400, 2500)], [(4, 200, 2000)])
    assert exposures(first)[0].higher_days == 366
    sheet = black_earth.browser(black_earth.trustee).get(reverse("worksheet", args=[same.pk]))
    text = text_in(b"".join(sheet.streaming_content))
    assert "March 1, 2028 (higher range) $150.00 $750.00 3 Thursday, March 2, 2028 $50.00" in text


def test_a_judgment_is_held_against_the_range_and_is_never_a_bill(office):
    found = violation(office, first_day="2027-02-27")
    citation, today = cite(office, found, "2027-02-27", "2027-02-28"), day("2027-03-01")
    with pytest.raises(Refusal, match="already covers"):
        cite(office, found, "2027-02-28", "2027-03-01")
    for amount in "99.99", "1000.01":
        with pytest.raises(AsksFirst, match=r"\$100.00 to \$1,000.00"):
            actions.adjudge(citation, by=office.clerk, day=today, amount=Decimal(amount))
    actions.adjudge(citation, by=office.clerk, day=today, amount=Decimal(1000), costs=Decimal(85))
    actions.pay(citation, by=office.clerk, day=today, amount=Decimal(1000))
    with pytest.raises(Refusal, match=r"\$85.00 is unpaid"):
        actions.pay(citation, by=office.clerk, day=today, amount=Decimal(86))
    assert not Bill.objects.exists()
