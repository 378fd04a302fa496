import re

import pytest
from allauth.mfa.totp.internal.auth import TOTP, format_hotp_value, hotp_value
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from accounts.models import AccountEvent, User
from records.documents import quota
from records.mail.models import Message
from records.papers.rendering import to_pdf
from records.people.actions import invite_staff, set_roles
from records.people.own_account import make_key
from records.projects import actions as projects
from records.refusals import Refusal
from records.village.models import Village
from tests.office import PASSWORD, Person, pdf_file, text_in


def sign_in(who, password=PASSWORD, client=None, **options):
    client = client or Person()
    return client, client.post("/accounts/login/", {"login": f"{who}@example.org", "password": password}, **options)


def code_for(secret):
    return format_hotp_value(hotp_value(secret, int(timezone.now().timestamp()) // 30))


def test_a_required_second_step_holds_staff_until_it_is_set_up_and_is_then_asked_for(
    office, clock, django_capture_on_commit_callbacks
):
    Village.objects.update(requires_second_step=True)
    clerk, _ = sign_in("clerk")
    assert clerk.post(reverse("enter_paper")).url == reverse("mfa_activate_totp")
    assert sign_in("applicant")[0].get("/mine/").status_code == 200
    clerk.post(reverse("account_reauthenticate"), {"password": PASSWORD})
    secret = re.search(r'class="secret">(\w+)', clerk.read("/desk/"))[1]
    with django_capture_on_commit_callbacks(execute=True):
        clerk.post(reverse("mfa_activate_totp"), {"code": code_for(secret)})
    assert clerk.get("/desk/").status_code == 200

    clock("2027-03-01 10:00")
    again, _ = sign_in("clerk")
    again.post(reverse("mfa_authenticate"), {"code": "000000"})
    assert again.get("/desk/").url.startswith("/accounts/login/")
    again.post(reverse("mfa_authenticate"), {"code": code_for(secret)})
    assert again.get("/desk/").status_code == 200

    logged = [one.what for one in AccountEvent.objects.filter(user=office.clerk).order_by("id")]
    assert logged == ["signed_in", "second_step_added", "wrong_code", "signed_in"]


def test_an_administrator_removes_a_lost_authenticator(office):
    TOTP.activate(office.clerk, "A" * 32)
    admin = office.browser(office.admin)
    admin.send(reverse("help_with_account"), {"email": office.clerk.email, "step": "second_step"})
    assert sign_in("clerk")[0].get("/desk/").status_code == 200
    assert "Removed the authenticator app of Test Clerk" in admin.read(reverse("settings"))


def test_a_link_from_the_office_replaces_a_password_but_not_the_second_step(office):
    TOTP.activate(office.clerk, "A" * 32)
    old_session, asked = office.browser(office.clerk), {"email": office.clerk.email, "step": "password"}
    page = office.browser(office.admin).send(reverse("help_with_account"), asked, follow=True).text
    assert old_session.get("/desk/").status_code == 302
    link, clerk = re.search(r"/link/welcome/\S+?/\S+?/", page)[0], office.browser()
    clerk.post(link, {"password": PASSWORD})
    assert (clerk.get("/desk/").status_code, clerk.get(link).status_code) == (302, 404)
    assert sign_in("clerk")[1].url == reverse("mfa_authenticate")


@pytest.mark.parametrize("way", ["the office", "the command", "forgotten"])
def test_any_reset_of_a_password_ends_the_persons_token_and_calendar_link(office, way):
    token = {"Authorization": f"Bearer {make_key(office.clerk, 'api', 'GIS')}"}
    feed = reverse("calendar_feed", args=[make_key(office.clerk, "calendar", "Phone")])
    make_key(office.zoning, "api", "Another's")
    visitor, admin = Person(), office.browser(office.admin)

    def statuses():
        return visitor.get("/api/v1/projects/", headers=token).status_code, visitor.get(feed).status_code

    # Anyone can ask for the link, so asking must end nothing.
    visitor.post("/accounts/password/reset/", {"email": office.clerk.email})
    assert statuses() == (200, 200)
    if way == "the office":
        admin.send(reverse("help_with_account"), {"email": office.clerk.email, "step": "password"})
    elif way == "the command":
        call_command("reset_sign_in", office.clerk.email)
    else:
        link = re.search(r"/accounts/password/reset/key/\S+", Message.objects.get().body)[0]
        page = visitor.post(visitor.get(link).url, {"password1": PASSWORD, "password2": PASSWORD}, follow=True)
        assert "calendar links have stopped working" in page.text
    assert (statuses(), office.zoning.keys.count()) == ((401, 404), 1)
    assert "Revoked the API token “GIS” of Test Clerk" in admin.read(reverse("settings"))


def test_the_holder_of_an_office_is_told_when_someone_names_themselves_its_designee(office):
    named = {"principal": office.zoning.pk, "designee": office.clerk.pk, "first_day": "3/1/2027", "authority": "Me"}
    office.browser(office.clerk).send(reverse("designate"), named)
    message = Message.objects.get()
    assert message.to == office.zoning.email
    assert "Test Clerk has named themselves as your designee, from March 1, 2027" in message.body
    assert "Test Clerk may act for you from March 1, 2027" in office.browser(office.zoning).read("/desk/")


def test_a_closed_account_is_shut_out_at_once_until_it_is_reopened(office):
    admin, me = office.browser(office.admin), office.browser(office.applicant)
    token = {"Authorization": f"Bearer {make_key(office.applicant, 'api', 'x')}"}

    def help_with(who, step):
        return admin.send(reverse("help_with_account"), {"email": f"{who}@example.org", "step": step})

    assert "Take away their roles first" in help_with("clerk", "close").text
    assert "No account has that address" in help_with("nobody", "close").text
    help_with("applicant", "close")
    assert (me.get("/mine/").status_code, me.get("/api/v1/projects/", headers=token).status_code) == (302, 401)
    help_with("applicant", "reopen")
    assert sign_in("applicant")[0].get("/mine/").status_code == 200


def test_a_change_of_name_is_logged(office):
    office.browser(office.clerk).send(reverse("rename"), {"name": "New Name"})
    assert "from Test Clerk to New Name" in office.browser(office.admin).read(reverse("settings"))


def test_whoever_registered_an_address_first_keeps_no_way_in_when_its_owner_joins_the_staff(office):
    squatter = User.objects.create(name="Squatter", email="new@example.org")
    token, session = make_key(squatter, "api", "x"), office.browser(squatter)
    TOTP.activate(squatter, "A" * 32)
    invite_staff("New Clerk", "new@example.org", {"clerk"}, by=office.admin)
    assert Person().get("/api/v1/projects/", headers={"Authorization": f"Bearer {token}"}).status_code == 401
    assert (session.get("/desk/").status_code, squatter.authenticator_set.count()) == (302, 0)


def test_removing_a_role_or_a_party_takes_effect_at_once(office):
    project = office.submitted().project
    project.members.add(office.neighbor)
    sessions = [office.browser(who) for who in (office.inspector, office.neighbor)]
    assert [one.get(project.get_absolute_url()).status_code for one in sessions] == [200, 200]
    set_roles(office.inspector, set(), by=office.admin)
    projects.remove_member(project, office.neighbor, by=office.clerk)
    assert [one.get(project.get_absolute_url()).status_code for one in sessions] == [404, 404]


@pytest.mark.parametrize(
    ("path", "most"),
    [
        ("/accounts/login/", 30),
        ("/accounts/signup/", 20),
        ("/accounts/password/reset/", 20),
        ("/public/report-a-problem/", 60),
    ],
)
def test_forms_are_limited_by_the_address_that_the_proxy_saw_and_not_one_that_the_client_claims(
    office, settings, path, most
):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1

    def status(number, seen):
        form = {"email": f"n{number}@example.org"}
        return Person().post(path, form, headers={"X-Forwarded-For": f"198.51.100.{number}, {seen}"}).status_code

    assert [status(number, "192.0.2.1") == 429 for number in range(most + 1)] == [False] * most + [True]
    assert status(99, "192.0.2.2") != 429


def test_public_exports_are_limited_too(office):
    statuses = [Person().get("/public/register/?export=csv").status_code for _ in range(61)]
    assert (statuses[-2:], Person().get("/public/register/").status_code) == ([200, 429], 200)


def test_no_form_says_who_has_an_account(office):
    Village.objects.update(mail_host="mail.invalid")

    def answers(email):
        forms = {
            "/accounts/login/": {"login": email, "password": "wrong password"},
            "/accounts/password/reset/": {"email": email},
            "/accounts/signup/": {"email": email, "name": "N", "password1": PASSWORD},
        }
        pages = [Person().post(path, form, follow=True).text for path, form in forms.items()]
        return [re.sub(r"\w{64}", "", page.replace(email, "")) for page in pages]

    assert answers("clerk@example.org") == answers("nobody@example.org")
    failed = AccountEvent.objects.filter(what="wrong_password").order_by("id")
    assert [(one.user, one.ip) for one in failed] == [(office.clerk, "127.0.0.1"), (None, "127.0.0.1")]


def test_a_reset_link_leads_to_the_villages_address_whatever_host_was_asked(office, settings):
    settings.ALLOWED_HOSTS = ["*"]
    Person().post("/accounts/password/reset/", {"email": "clerk@example.org"}, headers={"Host": "elsewhere.invalid"})
    assert re.findall(r"https?://[^/]+", Message.objects.get().body) == ["https://permits.example.org"]


def test_pages_allow_nothing_inline_and_only_the_tiles_from_elsewhere(office):
    Village.objects.update(map_tiles="https://tiles.example.org/{z}/{x}/{y}.png")
    for path in "/", "/nowhere/", "/map/":
        policy = office.browser(office.clerk).get(path)["Content-Security-Policy"]
        assert policy.startswith(
            "default-src 'self'; img-src 'self' data: blob: https://tiles.example.org; object-src 'none'"
        )
        assert "unsafe" not in policy


def test_an_uploaded_page_is_refused_and_one_that_passes_for_a_pdf_cannot_run(office):
    project = office.submitted().project
    tray = projects.note_tray(project, office.clerk)
    for name, content in ("x.svg", b"<svg onload='x'/>"), ("x.html", b"<script>x</script>"), ("x.html", b"<p>%PDF-"):
        with pytest.raises(Refusal):
            tray.add(SimpleUploadedFile(name, content), kind="office", by=office.clerk)
    tray.add(SimpleUploadedFile("x.pdf", b"<script>x</script>%PDF-"), kind="office", by=office.clerk)
    headers = office.browser(office.clerk).get(tray.uploads().get().get_absolute_url()).headers
    assert (headers["Content-Security-Policy"], headers["X-Content-Type-Options"]) == ("sandbox", "nosniff")
    assert (headers["Content-Type"], headers["Content-Disposition"][:10]) == ("application/pdf", "attachment")


def test_the_pdf_renderer_reads_no_file_of_the_computers(db, tmp_path):
    (style := tmp_path / "style.css").write_text("p::after { content: 'fetched' }")
    html = f'<html lang="en"><title>T</title><link rel="stylesheet" href="{style.as_uri()}"><p>Plain</p>'
    assert "fetched" not in text_in(to_pdf(html))


def test_an_account_stores_up_to_its_quota_and_a_file_counts_once(office, settings):
    review = office.submitted()
    size, tray = pdf_file().size, projects.note_tray(review.project, office.applicant)
    tray.refill(review.project.documents.all())
    settings.APPLICANT_QUOTA_BYTES = 2 * size
    tray.add(pdf_file("second.pdf"), kind="office", by=office.applicant)
    with pytest.raises(Refusal, match=r"third.pdf” was not kept: your account may store"):
        tray.add(pdf_file("third.pdf"), kind="office", by=office.applicant)
    assert quota.used_by(office.applicant) == 2 * size
