"""What visitors who are not signed in, and accounts that were never confirmed, can take together."""

import http.client
import io
import socket
import threading
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image
from waitress import buffers, wasyncore

from accounts import strangers
from accounts.models import AccountEvent, User
from accounts.signing_in import vouch_for
from enforcement.complaints import actions as complaints
from enforcement.complaints.models import Complaint
from permits.applications import actions, drafting
from permits.applications.drafts import Draft
from records import admission, tidying
from records.admission import MB
from records.documents import quota
from records.documents.models import Upload
from records.mail.models import Message
from records.people import unproved
from records.refusals import Refusal
from records.village import status
from siltline import server
from tests.office import PARTIES, PASSWORD, Person, pdf_file
from tests.services import wait_for


def stranger(name):
    return User.objects.create(name="Test Stranger", email=f"{name}@example.org")


def upload(user, size, name="plan.pdf"):
    tray = Draft(drafting.start(by=user)).tray
    tray.add(SimpleUploadedFile(name, b"%PDF-1.7".ljust(size)), kind="erosion_plan", by=user)


def photo():
    Image.new("RGB", (4, 4)).save(picture := io.BytesIO(), "PNG")
    return SimpleUploadedFile("mud.png", picture.getvalue().ljust(1000))


def test_strangers_share_one_room_for_files_and_known_people_are_not_held_up(office, settings, monkeypatch):
    settings.STRANGER_QUOTA_BYTES = 4000
    first, second, third, late = map(stranger, ("first", "second", "third", "late"))
    for user in first, second, third:
        upload(user, 1000)
    with pytest.raises(Refusal, match=r"may have 1000.bytes waiting for the village, and yours has 1000"):
        upload(first, 10, "more.pdf")
    complaint = complaints.complain(address="192.0.2.1", place="Elm Row", text="Mud", photo=photo())
    with pytest.raises(Refusal, match="unconfirmed e-mail addresses is full"):
        upload(late, 10)
    page = Person().send(reverse("complain"), {"place": "Oak Row", "text": "Silt", "photo": photo()})
    assert "Send the report without one" in page.text
    assert Person().send(reverse("complain"), {"place": "Oak Row", "text": "Silt"}).status_code == 302
    assert "unconfirmed accounts is nearly full" in status.warnings(office.village)[0]
    assert "first@example.org: 1000" in office.browser(office.admin).read(reverse("status"))

    upload(office.applicant, 5000)
    complaints.complain(address=None, place="Ash Row", text="By phone", photo=photo())
    complaints.close(complaint, by=office.zoning, reason="Swept up")
    vouch_for(first)
    assert quota.used_by_strangers() == 2000

    with monkeypatch.context() as race:  # Each of two requests saw room before either had the lock.
        race.setattr(quota, "require_room", lambda *_: None)
        with pytest.raises(Refusal, match="yours has 1000"):
            upload(second, 10, "raced.pdf")
    monkeypatch.setattr(quota.shutil, "disk_usage", lambda _: SimpleNamespace(total=100 * 2**30, free=900 * MB))
    with pytest.raises(Refusal, match="is full"):
        upload(late, 10)
    assert [admission.admit(MB, user).status for user in (late, first)] == [503, 200]


def test_a_strangers_application_counts_until_staff_take_it_up(office):
    application = office.draft(by=(user := stranger("new")))
    actions.submit(application, by=user, signature=PARTIES["applicant_name"])
    assert quota.used_by_strangers() >= pdf_file().size
    office.pay(application.reviews.get())
    assert quota.used_by_strangers() == 0


def test_each_thing_that_strangers_can_make_has_a_share_for_the_day(office, clock, monkeypatch):
    for name in "ACCOUNTS", "DRAFTS", "COMPLAINTS", "KEPT_FORMS", "MAIL_TO_NOBODY":
        monkeypatch.setattr(strangers, name, replace(getattr(strangers, name), each=1, together=2))
    monkeypatch.setattr(strangers, "TYPED_BYTES", replace(strangers.TYPED_BYTES, each=5000))
    for number, host in enumerate("1123"):
        email, origin = f"new{number}@example.org", {"REMOTE_ADDR": f"192.0.2.{host}"}
        signed_up = Person(**origin).post("/accounts/signup/", {"name": "N", "email": email, "password1": PASSWORD})
        complained = Person(**origin).send(reverse("complain"), {"place": "Elm Row", "text": email})
        Person(**origin).post(reverse("account"), {"name": "Typed while signed out"})
        Person(**origin).post("/accounts/password/reset/", {"email": f"nobody{host}@example.org"})
    assert ("Too many accounts" in signed_up.text, complained.status_code) == (True, 429)
    made = User.objects.filter(email__startswith="new").order_by("id")
    assert [user.email for user in made] == ["new0@example.org", "new2@example.org"]
    assert sum("interrupted_form" in session.get_decoded() for session in Session.objects.all()) == 2
    assert (Complaint.objects.count(), Message.objects.filter(to__startswith="nobody").count()) == (2, 2)

    me = office.browser(made[0])
    section = me.post(reverse("apply")).url
    assert me.post(section, {"tiny": [pdf_file(), pdf_file()]}).status_code == 429
    assert me.send(section, {"description": "Shed"}).status_code == 200
    assert me.send(section, {"description": "Barn"}).status_code == 429
    with pytest.raises(Refusal, match="as many applications as they may today"):
        drafting.start(by=made[0])
    clock("2027-03-02 09:00")
    assert me.post(reverse("apply")).url != section


def test_what_strangers_abandon_is_cleared_after_thirty_days(office, clock, monkeypatch):
    monkeypatch.setattr(unproved, "NAMELESS_SIGN_INS_KEPT", 1)
    never, gone, back = map(stranger, ("never", "gone", "back"))
    for user in never, None:
        AccountEvent.objects.create(user=user, what=AccountEvent.What.WRONG_PASSWORD)
    for user in gone, back, office.applicant:
        office.browser(user)
        upload(user, 100)
    clock("2027-03-30 09:00")
    office.browser(back)
    tidying.tidy()
    assert (Upload.objects.count(), strangers.unproved_accounts().count()) == (3, 3)
    clock("2027-04-01 09:00")
    tidying.tidy()
    assert {kept.sent_by for kept in Upload.objects.all() if Path(kept.file.path).exists()} == {back, office.applicant}
    assert set(strangers.unproved_accounts()) == {gone, back}
    assert (AccountEvent.objects.filter(user=None).count(), Session.objects.count()) == (1, 1)


def test_a_large_body_is_refused_unread_unless_its_sender_is_known_or_has_a_place(office):
    def announce(user, size, **headers):
        client = office.browser(user, headers=headers)
        return client.get("/", CONTENT_LENGTH=str(size)).status_code

    new, other = stranger("new"), stranger("other")
    assert [announce(None, 32 * MB), announce(None, 33 * MB), announce(new, 257 * MB)] == [200, 413, 413]
    assert announce(None, 33 * MB, hx_request="true") == 401
    taken = [admission.admit(size, other) for size in [MB] * 8 + [250 * MB] * 2]
    assert [announce(None, MB), announce(new, 250 * MB), announce(None, MB // 2)] == [503, 503, 200]
    assert [announce(user, 251 * MB) for user in (office.applicant, office.clerk)] == [200, 200]
    for place in taken:
        place.close()
    assert announce(new, 250 * MB) == 200


@pytest.fixture
def port(live_office):
    listener = socket.create_server(("127.0.0.1", 0))
    site = server.create(listener)
    thread = threading.Thread(target=site.run)
    thread.start()
    yield listener.getsockname()[1]
    site.task_dispatcher.shutdown()
    site.trigger.pull_trigger(lambda: wasyncore.close_all(site._map))
    thread.join()


@pytest.mark.journey
def test_waitress_stores_nothing_of_a_refused_body_and_frees_the_place_of_one_cut_short(live_office, port, monkeypatch):
    spooled, spool = [], buffers.TempfileBasedBuffer.newfile
    monkeypatch.setattr(buffers.TempfileBasedBuffer, "newfile", lambda self: spooled.append(1) or spool(self))
    monkeypatch.setattr(admission, "PLACES", 1)

    def connect():
        return http.client.HTTPConnection("127.0.0.1", port, timeout=20)

    def announce(size):
        connection = connect()
        connection.request("POST", reverse("complain"), headers={"Content-Length": size})
        return connection

    assert b"Without signing in you can send 32 MB" in announce(1900 * MB).getresponse().read()
    slow = announce(MB)
    eager = connect()
    eager.request("GET", "/healthz")
    eager.getresponse().read()  # By now the server has seen the slow one's headers too.
    eager.request("POST", reverse("complain"), b"x" * MB)
    assert b"cannot take another large file" in eager.getresponse().read()
    eager.request("GET", "/healthz")
    assert (eager.getresponse().read(), spooled) == (b"ok\n", [])

    cookie = live_office.browser(live_office.applicant).cookies["sessionid"].value
    eager.request("POST", "/mine/", b"x" * MB, {"Cookie": f"sessionid={cookie}"})
    assert (eager.getresponse().status, spooled) == (403, [1])  # It was taken in, and has no CSRF token.
    slow.close()
    wait_for(lambda: admission.admit(MB, AnonymousUser()).place).release()

    monkeypatch.setattr(admission, "MOST_ANONYMOUS", admission.SMALL + 1)
    endless = connect()
    endless.request(
        "POST", reverse("complain"), b"fffff\r\n".ljust(admission.SMALL + 1), {"Transfer-Encoding": "chunked"}
    )
    assert endless.getresponse().status == 413
