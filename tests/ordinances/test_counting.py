from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ordinances.calculate import answer
from ordinances.clocks import Clock, count
from ordinances.office_calendar import WEEKDAYS, YEARLY, OfficeCalendar
from ordinances.wisconsin import legal_holidays, start_of

CLOSED = ["2026-11-26", "2026-11-27", "2026-12-24", "2026-12-25", "2026-12-31", "2027-01-01"]


def ask(clock, start, **more):
    question = {"ordinance": "hales-corners", "clock": clock, "from": start, "calendar": {"closed": CLOSED}}
    return answer("deadline", question | more)


@pytest.mark.parametrize(
    ("clock", "start", "due", "grace_until"),
    [
        ("erosion.decision", "2027-03-01T09:00", "2027-03-15", None),
        ("erosion.decision", "2026-11-20T14:00", "2026-12-08", None),
        ("erosion.decision", "2026-12-18T10:00", "2027-01-07", None),
        ("erosion.decision", "2027-03-06T11:00", "2027-03-19", None),
        ("erosion.deemed_approval", "2026-11-20T14:00", "2026-12-08", None),
        ("erosion.after_information", "2026-12-21T16:00", "2026-12-30", None),
        ("erosion.after_information", "2026-11-06", "2026-11-13", None),  # Open on Veterans Day.
        ("erosion.permit_term", "2027-09-07", "2028-03-05", None),  # A term gets no grace for a Sunday.
        ("erosion.bmp_notice", "2027-03-06T04:30:00+00:00", "2027-03-19", None),  # Still Friday in the village.
        ("erosion.bmp_notice", "2027-04-03", "2027-04-17", "2027-04-19"),
        ("erosion.bmp_notice", "2027-06-20", "2027-07-04", "2027-07-06"),  # A Sunday holiday makes Monday one.
        ("erosion.start_notice", "2027-04-06T07:00", "2027-04-08T07:00:00-05:00", None),
        ("erosion.rain_inspection", "2027-03-13T15:00", "2027-03-14T16:00:00-05:00", "2027-03-15T15:00:00-05:00"),
        ("erosion.rain_inspection", "2027-11-06T10:00", "2027-11-07T09:00:00-06:00", "2027-11-08T10:00:00-06:00"),
    ],
)
def test_deadlines(clock, start, due, grace_until):
    got = ask(clock, start)
    assert (got["due"], got["grace_until"]) == (due, grace_until or due)
    assert got["citations"][0].startswith("§ 445-6.10")


def test_the_five_day_reading_and_its_explanation():
    got = ask("erosion.deemed_approval", "2026-11-20", readings={"erosion_deemed_approval": "five_days"})
    assert got["due"] == "2026-12-01"
    assert got["why"] == (
        "Deemed approval: 5 business days after Friday, November 20, 2026 ends on Tuesday, December 1, 2026, "
        "leaving out 6 days on which the office is closed."
    )


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"from": "2027-02-30"}, "from"),
        ({"from": "9999-12-31"}, "from"),
        ({"from": 20270301}, "from"),
        ({"from": "2001-01-01"}, "from"),
        ({"clock": "erosion.start_notice"}, "from"),
        ({"clock": "nothing"}, "clock"),
        ({"ordinance": "atlantis"}, "ordinance"),
        ({"calendar": {"open_weekdays": []}}, "open_weekdays"),
        ({"calendar": {"open_weekdays": ["monday"]}}, "open_weekdays"),
        ({"calendar": {"closed": ["soon"]}}, "closed"),
        ({"calendar": {"closed_yearly": ["festivus"]}}, "closed_yearly"),
        ({"readings": {"erosion_deemed_approval": "never"}}, "erosion_deemed_approval"),
        ({"calender": {}}, "calender"),
    ],
)
def test_a_bad_question_names_the_key_at_fault(change, field):
    question = {"ordinance": "hales-corners", "clock": "erosion.decision", "from": "2027-03-01"} | change
    assert answer("deadline", question)["error"]["field"] == field


def test_legal_holidays_of_an_election_year():
    days = "01-01 01-19 02-16 05-25 06-19 07-04 08-11 09-07 10-12 11-03 11-11 11-26 12-25"
    assert legal_holidays(2026) == {date.fromisoformat(f"2026-{day}") for day in days.split()}


calendars = st.builds(
    OfficeCalendar,
    open_weekdays=st.lists(st.sampled_from(WEEKDAYS), min_size=1, unique=True),
    closed_yearly=st.lists(st.sampled_from(list(YEARLY)), unique=True),
)
starts = st.dates(date(2023, 1, 1), date(2060, 1, 1))


def clock_of(length, unit):
    return Clock(label="Test", cite="§ 1", length=length, unit=unit, owed_by="private_party")


@given(calendars, starts, st.integers(1, 30))
def test_a_count_holds_exactly_that_many_open_days_and_ends_on_one(calendar, start, length):
    due = count(clock_of(length, "business_days"), start_of(start), calendar, {}).due.date()
    between = [start + timedelta(n) for n in range(1, (due - start).days + 1)]
    assert sum(map(calendar.is_open, between)) == length
    assert calendar.is_open(due)


@given(calendars, starts, st.integers(1, 100), st.sampled_from(["hours", "days", "weeks", "months"]))
def test_grace_never_shortens_a_period(calendar, start, length, unit):
    counted = count(clock_of(length, unit), start_of(start), calendar, {})
    assert start_of(start) < counted.due <= counted.grace_until
