import socket
import time

import pytest
from django.urls import reverse

from permits.review import actions
from records import jobs
from records.mail.delivery import deliver_waiting
from records.mail.models import Message
from tests.office import text_in, together
from tests.services import free_port


def test_one_address_in_three_capacities_gets_one_message_with_its_paper(office, smtp):
    same = {"name": "Same Person", "address": "1 Same Street", "email": "Applicant@Example.org"}
    others = {f"{capacity}_{key}": text for capacity in ("owner", "engineer") for key, text in same.items()}
    office.submitted(applicant_is="agent", **others)
    deliver_waiting()
    [message] = smtp.to("applicant@example.org")
    assert message["Subject"] == "Receipt for application 2027-0001: 12 Test Street"
    assert "https://permits.example.org/projects/" in message.get_body().get_content()
    assert "$150.00 is due" in text_in(next(message.iter_attachments()).get_content())


def test_what_people_type_cannot_add_a_header_and_is_not_escaped(office, smtp):
    review = office.in_review(address="1 Rue d'Été\r\nBcc: spy@example.org")
    actions.request_information(review, by=office.zoning, items=["Slope < 3% & owner's name"])
    deliver_waiting()
    message = smtp.to("applicant@example.org")[-1]
    assert (message["Bcc"], message["Subject"].split(": ", 1)[1]) == (None, "1 Rue d'Été Bcc: spy@example.org")
    assert "1. Slope < 3% & owner's name" in message.get_body().get_content()


def test_mail_waits_out_a_server_that_is_down_and_the_desk_says_so(office, smtp, clock):
    smtp.stop()
    office.submitted()
    for moment in "09:01", "09:01:30", "09:02:10", "09:03":
        clock(f"2027-03-01 {moment}")
        deliver_waiting()
    assert {message.tries for message in Message.objects.all()} == {2}
    clerk = office.browser(office.clerk)
    assert "2 e-mails could not be sent" in clerk.read("/desk/")
    assert "could not be reached" in clerk.read("/mail/")

    smtp.start()
    clock("2027-03-01 09:05")
    deliver_waiting()
    deliver_waiting()
    assert sorted(message["To"] for message in smtp.inbox) == ["applicant@example.org", "zoning@example.org"]
    assert "could not be sent" not in clerk.read("/desk/")


def test_an_online_applicant_is_informed_whatever_becomes_of_the_email(office, smtp):
    smtp.stop()
    review = office.in_review()
    actions.disapprove(review, by=office.zoning, items=["No"])
    deliver_waiting()
    assert (review.state, review.project.deadlines.open().count()) == ("disapproved", 0)


def test_workers_in_parallel_send_each_message_once(live_office, smtp):
    live_office.in_review()
    assert together(*[deliver_waiting] * 4) == [None] * 4
    assert len(smtp.inbox) == Message.objects.count() == 3


def test_old_mail_is_not_sent_when_a_server_comes_back_much_later_unless_staff_ask(office, smtp, clock):
    office.submitted()
    clock("2027-04-01 09:00")
    deliver_waiting()
    assert smtp.inbox == []
    message = Message.objects.get(to="applicant@example.org")
    office.browser(office.clerk).post(reverse("resolve_mail_failure", args=[message.pk]))
    deliver_waiting()
    assert [one["To"] for one in smtp.inbox] == ["applicant@example.org"]


def test_staff_cannot_read_a_password_reset_link(office, smtp):
    office.browser().post(reverse("account_reset_password"), {"email": "admin@example.org"})
    deliver_waiting()
    assert "/accounts/password/reset/key/" in smtp.to("admin@example.org")[0].get_body().get_content()
    assert "/reset/key/" not in office.browser(office.clerk).read("/mail/")


@pytest.mark.parametrize("redis", ["down", "hung"])
def test_an_action_does_not_wait_for_redis(
    office, settings, django_capture_on_commit_callbacks, caplog, monkeypatch, redis
):
    monkeypatch.setattr(jobs, "_redis_rests_until", 0)
    with socket.create_server(("127.0.0.1", 0)) as never_answers:
        port = never_answers.getsockname()[1] if redis == "hung" else free_port()
        settings.REDIS_URL = f"redis://127.0.0.1:{port}/0"
        review = office.in_review()
        began = time.monotonic()
        with django_capture_on_commit_callbacks(execute=True):
            actions.approve(review, by=office.zoning, judged=True)
    assert time.monotonic() - began < 15
    assert review.state == "approved"
    assert caplog.text.count("Could not reach Redis") == 1


def test_a_chore_that_fails_stops_no_other(office, smtp, monkeypatch, expected_errors):
    expected_errors.append("ZeroDivisionError")
    monkeypatch.setattr(jobs, "EACH_TICK", [lambda: 1 / 0])
    office.submitted()
    jobs.tick()
    assert len([message for message in smtp.inbox if "Permits for" not in message["Subject"]]) == 2
