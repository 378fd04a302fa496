from desk.morning import send_morning_mail
from permits.review import actions
from records import jobs
from records.mail.models import Message
from records.people.actions import designate
from tests.office import day


def reviews_in(to_do):
    return [row.number for row in to_do if row.number]


def test_the_desk_puts_what_is_about_to_be_deemed_approved_first(office, clock):
    clock("2027-03-11 09:00")
    late_entry, today = office.on_paper("2027-03-01"), office.in_review()
    unsent = office.on_paper("2027-03-03")
    actions.approve(unsent, by=office.zoning, judged=True)
    assert office.browser(office.zoning).get("/desk/").context["urgent"] == []

    clock("2027-03-12 09:00")  # Friday, and the first runs out on Monday.
    zoning, clerk = (office.browser(person).get("/desk/").context for person in (office.zoning, office.clerk))
    assert reviews_in(zoning["to_do"]) == [late_entry.number, unsent.number, today.number]
    assert reviews_in(clerk["to_do"]) == [unsent.number]
    assert [work.review for work in clerk["urgent"]] == [late_entry]


def test_an_unpaid_submission_shows_the_deadline_it_would_have_if_paid_on_arrival(office, clock):
    review = office.submitted()
    clock("2027-03-10 09:00")
    [unpaid] = office.browser(office.zoning).get("/desk/?office").context["unpaid"]
    assert (unpaid.review, unpaid.would_end) == (review, day("2027-03-15"))


def test_staff_are_warned_when_the_timer_has_not_run(office, clock):
    jobs.tick()
    assert "timer has not run" not in office.browser(office.clerk).read("/desk/")
    clock("2027-03-01 09:30")
    assert "timer has not run" in office.browser(office.clerk).read("/desk/")


def test_the_morning_email_goes_once_on_business_days_to_those_with_something_waiting(office, clock):
    office.in_review()
    designate(office.zoning, office.works, first_day=day("2027-03-01"), last_day=None, authority="x", by=office.clerk)
    for moment in "03-05 06:59", "03-05 07:00", "03-05 07:01", "03-05 15:00", "03-06 08:00":
        clock(f"2027-{moment}")
        send_morning_mail()
    mail = Message.objects.filter(subject__startswith="Permits for").order_by("to")
    assert [one.to for one in mail] == ["works@example.org", "zoning@example.org"]
    assert "EC-2027-0001, 12 Test Street: review and decide.\n  Decide by Monday, March 8, 2027." in mail[1].body


def test_a_project_is_found_by_number_address_parcel_or_name(office):
    office.in_review()
    shed, clerk = office.on_paper(), office.browser(office.clerk)
    for words in "ec-2027-0002", "2027-0002", "elm row", "6150099000", "615-0099", "paper app":
        assert [row["project"] for row in clerk.get("/projects/", {"q": words}).context["rows"]] == [shed.project], (
            words
        )
