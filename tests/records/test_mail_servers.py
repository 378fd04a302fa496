"""Mail arrives once, whatever the server says, and someone hears of it when it does not."""

import socket
import threading
from dataclasses import replace

import pytest
from django.db import connection
from django.urls import reverse

from accounts.sealing import KEY_FILE
from records.deadlines.models import Task
from records.mail import microsoft, smtp
from records.mail.delivery import deliver_waiting
from records.mail.following_up import send_again, send_by_letter
from records.mail.models import Message
from records.mail.outbox import write
from records.papers.issuing import void
from records.papers.models import Letter
from records.projects.actions import correct_details
from records.projects.details import Details
from records.refusals import Refusal
from records.village.checklist import checklist
from records.village.models import Village
from tests.mail_servers import DifficultServer, TokenServer, certified
from tests.office import fresh, together

SETTINGS = "/settings/mail/"
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")


@pytest.fixture
def start():
    """Starts a server, and points the village at it."""
    started = []

    def start(security="none", **options):
        started.append(server := DifficultServer(**options))
        server.start()
        server.form = {
            "mail_host": "127.0.0.1",
            "mail_port": server.port,
            "mail_security": security,
            "mail_from": "permits@village.example",
        }
        Village.objects.update(**server.form)
        return server

    yield start
    for server in started:
        server.stop()


@pytest.fixture
def tls(tmp_path, monkeypatch):
    for name in "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE":
        monkeypatch.setenv(name, str(tmp_path / "test.pem"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return certified(tmp_path / "test.pem")


def queued(to="someone@example.org", subject="Hello", text="Hello"):
    write(Village.objects.get(), [to], subject, text)
    return Message.objects.latest("id")


def outcome():
    """What becomes of one new message."""
    Message.objects.all().delete()
    Village.objects.update(mail_state="working", mail_fault="")
    message = queued()
    deliver_waiting()
    if Village.objects.get().mail_is_paused:
        return f"paused, {fresh(message).status}"
    return fresh(message).status


def tag():
    [topic] = [topic for topic in checklist(Village.objects.get()) if topic.slug == "mail"]
    return topic.tag if topic.unset else "Ready"


LATER, FINAL, PAUSED = "waiting to be sent", "not sent", "paused, waiting to be sent"
REPLIES = {
    ("AUTH", "454 4.7.0 Try later"): LATER,
    ("AUTH", "535 5.7.139 Basic authentication is disabled"): PAUSED,
    ("MAIL", "451 4.3.0 Busy"): LATER,
    ("MAIL", "530 5.7.0 Sign in first"): PAUSED,
    ("MAIL", "553 5.7.1 Not your address"): PAUSED,
    ("MAIL", "552 5.3.4 Too large"): FINAL,
    ("RCPT", "450 4.2.0 Greylisted"): LATER,
    ("RCPT", "421 4.4.2 Closing"): LATER,
    ("RCPT", "550 5.1.1 User unknown in relay recipient table"): FINAL,
    ("RCPT", "550 5.7.1 <sendasdenied@example.org> takes no mail from outside"): FINAL,
    ("RCPT", "554 5.7.1 <someone@example.org>: Relay access denied"): PAUSED,
    ("RCPT", "553 5.7.1 <permits@village.example>: Sender address rejected"): PAUSED,
    ("RCPT", "554 5.7.1 Service unavailable; Client host [192.0.2.1] blocked using a list"): PAUSED,
    ("RCPT", "550 5.7.606 Access denied, banned sending IP [192.0.2.1]"): PAUSED,
    ("DATA", "451 4.3.0 Try later"): LATER,
    ("DATA", "554 5.7.1 Looks like spam \0"): FINAL,
    ("DATA", "554 5.2.252 SendAsDenied"): PAUSED,
    ("QUIT", "500 What?"): "sent",
}


def test_a_refusal_is_tried_again_is_final_or_pauses_the_queue_by_its_step_and_its_code(office, start):
    server = start()
    server.secret = "right"
    Village.objects.update(mail_user="permits", mail_password="right")
    found = {}
    for step, reply in REPLIES:
        server.replies = {step: reply}
        found[step, reply] = outcome()
    assert found == REPLIES
    Village.objects.update(mail_security="starttls")
    assert (outcome(), len(server.inbox)) == (PAUSED, 1)


@pytest.mark.parametrize(("greeting", "expected"), [(b"421 Busy\r\n", LATER), (b"554 Go away\r\n", PAUSED)])
def test_a_server_that_turns_us_away_is_called_once_however_much_is_waiting(office, greeting, expected):
    def answer():
        with listener.accept()[0] as caller:
            caller.sendall(greeting)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer, daemon=True).start()
        Village.objects.update(mail_host="127.0.0.1", mail_port=listener.getsockname()[1], mail_from="a@example.org")
        queued(), queued(), queued()
        deliver_waiting()
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert Message.objects.waiting().count() == 3
    assert (office.village.mail_is_paused, tag()) == (expected == PAUSED, "Not working")


def test_a_party_whose_address_is_refused_is_a_task_until_staff_reach_them(office, start, clock, blank_pdfs):
    project = office.submitted().project
    server, clerk = start(), office.browser(office.clerk)
    server.replies = {"RCPT": "550 5.1.1 No such user"}
    deliver_waiting()
    clock("2027-03-02 09:00")
    deliver_waiting()
    assert [message.tries for message in Message.objects.all()] == [1, 1]
    assert "another way" not in office.browser(office.applicant).read(project.get_absolute_url())
    desk = clerk.read("/desk/")
    assert "2 e-mails could not be sent" in desk
    assert "Reach Test Applicant another way" in desk
    assert "550 5.1.1 No such user" in clerk.read(Task.objects.get().page)

    was = Details.of(fresh(project))
    mended = replace(was, contacts=(replace(was.contacts[0], email="right@example.org"),))
    correct_details(project, mended, by=office.clerk, reason="Mistyped")
    assert "Send it to right@example.org" in clerk.read("/mail/")
    for _ in range(2):
        clerk.post(reverse("resolve_mail_failure", args=[Message.objects.get(needs_follow_up=True).pk]))
        assert not Task.objects.exists()
        deliver_waiting()
    again = Message.objects.get(to="right@example.org")
    assert (again.tries, Task.objects.count()) == (2, 1)

    clerk.post(reverse("resolve_mail_failure", args=[again.pk]), {"by_letter": ""})
    assert (Letter.objects.waiting().get().paper, Task.objects.count()) == (again.paper, 0)
    Message.objects.filter(pk=again.pk).update(dismissed=False)
    with pytest.raises(Refusal, match="already in the print queue"):
        send_by_letter(again, by=office.clerk)
    void(again.paper, "Issued in error")
    with pytest.raises(Refusal, match="is void"):
        send_again(again)


def test_a_wrong_password_is_tried_once_and_pauses_all_mail_until_it_is_mended(office, start, clock):
    server, admin = start(), office.browser(office.admin)
    server.secret = "abcd éfgh"
    account = server.form | {"mail_user": "permits"}
    admin.send(SETTINGS, account | {"mail_password": "wrong"})
    assert tag() == "Not tested"
    queued()
    office.browser().post(reverse("account_reset_password"), {"email": "clerk@example.org"})
    for moment in "01 09:01", "01 12:00", "02 09:00":
        clock(f"2027-03-{moment}")
        deliver_waiting()
    assert (len(server.sign_ins), tag(), office.village.sends_mail) == (1, "Not working", True)
    assert "Mail is paused" in office.browser(office.clerk).read("/desk/")
    assert "refused the sign-in" in admin.read(reverse("status"))

    moved = admin.send(SETTINGS, account | {"mail_host": "localhost"})
    assert list(moved.context["form"].errors) == ["mail_password"]
    assert (office.village.mail_host, office.village.mail_password) == ("127.0.0.1", "wrong")

    admin.send(SETTINGS, account | {"mail_password": "\u200babcd\xa0éfgh\xa0"})
    deliver_waiting()
    assert (len(server.inbox), tag()) == (2, "Ready")

    server.replies = {"AUTH": "535 5.7.139 Disabled for this mailbox"}
    admin.post(reverse("test_mail"))
    queued()
    server.replies = {}
    deliver_waiting()
    assert (len(server.inbox), tag()) == (2, "Not working")
    admin.post(reverse("test_mail"))
    deliver_waiting()
    assert (len(server.inbox), tag()) == (4, "Ready")


def test_a_slow_answer_is_waited_for_and_no_other_worker_takes_the_message_meanwhile(
    live_office, start, clock, monkeypatch
):
    assert smtp.RFC_5321 == (5 * 60, 3 * 60, 10 * 60)
    monkeypatch.setattr(smtp, "RFC_5321", smtp.RFC_5321._replace(block=0.1))
    server = start()

    def much_later():
        server.on_data = lambda: None
        clock("2027-03-01 09:16")
        together(deliver_waiting)

    server.delay, server.on_data = 0.2, much_later
    message = queued()
    deliver_waiting()
    assert (len(server.inbox), fresh(message).status) == (1, "sent")


def test_a_message_that_may_have_arrived_is_sent_once_more_with_the_same_id_and_then_shown(office, start, clock):
    server = start()
    server.hangs_up = True
    message = queued()
    for hour in 10, 13, 16:
        clock(f"2027-03-01 {hour}:00")
        deliver_waiting()
        Village.objects.update(mail_from="permits@renamed.example")
    first, second = server.inbox
    assert first["Message-ID"] == second["Message-ID"] == fresh(message).message_id
    assert first["Message-ID"].endswith("@village.example>")
    assert "It may have arrived" in Message.objects.failing().get(next_try_at=None).error


def test_names_subjects_and_addresses_in_any_script_arrive_as_they_were_written(office, tls, start):
    server = start("tls", ssl_context=tls, auth_exclude_mechanism=["PLAIN"])
    server.secret = "abcd efgh"
    name, subject, text = "Côte, “Ouest”", "Nguyễn 张伟 " * 9 + "end", ".\n.. Été 张伟"
    Village.objects.update(name=name, email="hall@côte.example", mail_user="josé", mail_password="abcd\xa0efgh")
    typed = server.form | {"mail_user": "josé\xa0", "mail_from": "\xa0permits@côte.example\u200b"}
    admin = office.browser(office.admin)
    refused = admin.send(SETTINGS, typed | {"mail_from": "josé@example.org", "mail_host": "smtp.example.org:587"})
    assert set(refused.context["form"].errors) == {"mail_from", "mail_host"}
    admin.send(SETTINGS, typed)
    impossible = queued("josé@example.org")
    queued("wei@bücher.example", subject, text)
    deliver_waiting()
    [mail] = server.to("wei@xn--bcher-kva.example")
    [sender] = mail["From"].addresses
    assert (sender.display_name, sender.domain, mail["Subject"].strip()) == (name, "xn--cte-kna.example", subject)
    assert mail.get_content().splitlines()[:2] == text.splitlines()
    assert (fresh(impossible).status, server.sign_ins) == (FINAL, [("josé", "abcd efgh")])


def test_mail_that_is_switched_off_waits_and_what_went_stale_meanwhile_is_no_failure(office, start, clock):
    server = start()
    office.browser(office.admin).send(SETTINGS, server.form | {"mail_is_off": "on"})
    queued(subject="Old")
    clock("2027-03-09 09:00")
    queued(subject="New")
    deliver_waiting()
    assert (server.inbox, tag(), office.village.sends_mail) == ([], "Switched off", False)
    office.browser(office.admin).send(SETTINGS, server.form)
    deliver_waiting()
    assert ([mail["Subject"] for mail in server.inbox], Message.objects.failing().count()) == (["New"], 0)


def test_microsoft_365_is_signed_in_to_with_a_token(office, tls, start, settings, request):
    server, tokens = start("starttls", tls_context=tls, require_starttls=True), TokenServer(tls)
    for tidy in tokens.server_close, tokens.shutdown, microsoft.forget_token:
        request.addfinalizer(tidy)
    settings.MICROSOFT_AUTHORITY, server.secret = tokens.url, "token" * 300
    admin, form = office.browser(office.admin), server.form | {"mail_sign_in": "microsoft"}
    assert len(admin.send(SETTINGS, form).context["form"].errors) == 3
    form |= {"mail_tenant": "village", "mail_client_id": "site"}

    admin.send(SETTINGS, form | {"mail_client_secret": "lapsed-secret"})
    assert (outcome(), server.sign_ins) == (PAUSED, [])
    assert "The client secret has expired" in office.village.mail_fault
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM records_village, records_event")
        assert "lapsed-secret" not in str(cursor.fetchall())

    admin.send(SETTINGS, form | {"mail_tenant": "other", "mail_client_secret": "right"})
    assert outcome() == PAUSED
    admin.send(SETTINGS, form)
    tokens.is_down = True
    assert outcome() == LATER
    tokens.is_down, tokens.asked = False, []
    assert (outcome(), outcome()) == ("sent", "sent")
    assert server.sign_ins == [("permits@village.example", server.secret)] * 2
    [asked] = tokens.asked
    assert (asked["grant_type"], asked["client_id"]) == ("client_credentials", "site")
    assert asked["scope"] == "https://outlook.office365.com/.default"

    server.secret = "another"
    assert outcome() == PAUSED
    tokens.is_down = True  # The refused token was not kept, so a new one is needed.
    assert outcome() == LATER


def test_a_lost_key_pauses_mail_until_the_password_is_entered_again(office, start, settings, tmp_path):
    server = start()
    server.secret = "right"
    Village.objects.update(mail_user="permits", mail_password="right")
    settings.DATA_DIR = tmp_path
    assert (outcome(), server.sign_ins) == (PAUSED, [])
    assert KEY_FILE in office.village.mail_fault
    office.browser(office.admin).send(SETTINGS, server.form | {"mail_user": "permits", "mail_password": "right"})
    deliver_waiting()
    assert len(server.inbox) == 1
