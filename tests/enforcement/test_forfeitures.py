from dataclasses import replace
from decimal import Decimal

import pytest
from django.urls import reverse

from desk.parties import separate
from enforcement.court import actions, repeat_offenders
from enforcement.court.forfeitures import exposures
from enforcement.court.views import worksheet_of
from enforcement.violations import actions as violations
from records.money.models import Bill
from records.refusals import AsksFirst, Refusal
from tests.enforcement.cases import enforcer, violation
from tests.office import PAPER_APPLICANT, day, fresh, owing, text_in, words_in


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


def judged(office, found, first, last, amount=100):
    citation = cite(office, found, first, last)
    actions.adjudge(citation, by=office.clerk, day=day("2027-03-01"), amount=Decimal(amount), confirmed=True)
    return citation


def higher_days(*found):
    return [exposures(fresh(each))[0].higher_days for each in found]


def test_a_judgment_in_a_dismissed_violation_raises_nothing(black_earth):
    first = violation(black_earth, first_day="2027-02-01")
    judged(black_earth, first, "2027-02-01", "2027-02-01")
    cite(black_earth, first, "2027-02-02", "2027-02-02")
    second = violation(black_earth, first_day="2027-02-27")
    assert ranges(second) == [(3, 450, 2250)]
    violations.dismiss(first, by=enforcer(black_earth), reason="The wrong lot")
    assert ranges(second) == [(3, 150, 1500)]
    assert list(owing(first)) == ["Tell the attorney that citation C-1 rests on a violation that is dismissed"]


@pytest.mark.parametrize(("order", "raised"), [((0, 1), [0, 6]), ((1, 0), [5, 0])])
def test_of_two_overlapping_violations_only_the_one_judged_later_is_raised(black_earth, order, raised):
    starts = ["2027-02-20", "2027-02-24"]
    both = [violation(black_earth, first_day=start) for start in starts]
    for place in order:
        judged(black_earth, both[place], starts[place], "2027-03-01")
        assert higher_days(*both) == raised


def test_a_correction_inside_a_cited_period_asks_first_and_then_waits_on_the_desk(office):
    found, zoning = violation(office, first_day="2027-02-20"), office.browser(office.zoning)
    cite(office, found, "2027-02-20", "2027-02-26")
    page, typed = reverse("violation_corrected", args=[found.pk]), {"corrected_on": "2/23/2027", "reason": "Seen"}
    assert "Citation C-1 covers February 20, 2027 to February 26, 2027" in zoning.send(page, typed).text
    assert fresh(found).state == "open"
    zoning.send(page, typed | {"confirmed": "on"})
    assert list(owing(found)) == ["Correct citation C-1, or the violation's dates: it covers days outside them"]


def test_another_spelling_at_the_same_address_is_offered_and_counts_once_staff_say_so(black_earth):
    firm = replace(PAPER_APPLICANT, name="Example Excavating", address="4 Quarry Road\nTestville, WI 53000")
    dale = replace(firm, name="Dale R. Example", firm="Example Excavating, L.L.C.", address="4 Quarry Rd.")
    earlier = judged(black_earth, violation(black_earth, first_day="2027-02-01", contact=firm), *["2027-02-01"] * 2)
    found, clerk = violation(black_earth, contact=dale), black_earth.browser(black_earth.clerk)
    party = found.responsible[0]
    question = "may be Example Excavating (a like name, the same address), against whom a court gave judgment"
    assert (ranges(found), question in clerk.read(found.get_absolute_url())) == ([(1, 50, 500)], True)
    assert question in words_in(worksheet_of(black_earth.village, found))
    today = dict.fromkeys(["issued_on", "first_day", "last_day"], "3/1/2027")
    assert question in clerk.send(reverse("cite", args=[found.pk]), today | {"party": party.pk, "number": "9"}).text
    assert "Dale R. Example" in clerk.read(reverse("merge_party", args=[earlier.party_id]))
    assert "4 Quarry Road, Testville" in clerk.read(party.get_absolute_url())

    page = f"{reverse('identify_party', args=[found.pk])}?pair={party.pk}-{earlier.party_id}"
    assert page in clerk.read(found.get_absolute_url())
    clerk.send(page, {"is_same": "no", "reason": "His brother"})
    assert (ranges(found), repeat_offenders.unsettled(fresh(found))) == ([(1, 50, 500)], [])
    clerk.send(page, {"is_same": "yes", "reason": "He says so"})
    assert (ranges(found), fresh(party).name) == ([(1, 150, 750)], "Dale R. Example")
    separate(party, by=black_earth.clerk)
    assert ranges(found) == [(1, 50, 500)]
