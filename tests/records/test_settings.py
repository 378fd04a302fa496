import io
import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image
from pypdf import PdfReader

from accounts.models import User
from records.history.models import Event
from records.papers.rendering import pdf_of
from records.village import set_up
from records.village.checklist import checklist
from records.village.models import Village
from tests.office import FACTS, PARTIES, PASSWORD, SITE, Person, text_of

FIRST = {"ordinance": "hales-corners", "name": "First", "email": "first@example.org", "password": PASSWORD}
LETTERHEAD = {"name": "Village of Test", "address": "1 Hall Road", "phone": "555-0100"}


def unset(village):
    return {topic.title: topic.unset for topic in checklist(village) if topic.unset}


def test_the_set_up_link_works_once_and_cannot_be_guessed(db, expected_errors):
    expected_errors += ["Service Unavailable: /desk/"]
    assert Person().get("/desk/").status_code == 503
    assert Person().post("/link/setup/guess/", FIRST).status_code == 404
    assert "too common" in Person().post(set_up.link(), FIRST | {"password": "1234567890"}).text
    Person().post(set_up.link(), FIRST)
    Person().post(set_up.link(), FIRST | {"email": "second@example.org"})
    assert User.objects.get().offices == ["administrator"]
    assert set(unset(Village.objects.get())) == {
        "Letterhead",
        "Office calendar",
        "Fees",
        "Interpretations of the ordinance",
        "Mail",
        "Staff",
        "Wording",
        "Design storms",
        "Appeals and interest",
    }
    Village.objects.update(backups_kept=None)
    assert "Backups and signing in" in unset(Village.objects.get())


def test_the_village_must_choose_its_reading_and_until_then_the_checklist_says_the_default_stands(office):
    admin = office.browser(office.admin)
    assert "the default applies: after ten business days" in unset(office.village)["Interpretations of the ordinance"]
    assert " checked" not in admin.read("/settings/readings/?set-up")
    assert admin.send("/settings/readings/").context["form"].errors == {"erosion_deemed_approval": ["Choose one."]}
    admin.send("/settings/readings/", {"erosion_deemed_approval": "ten_days"})
    assert "Interpretations of the ordinance" not in unset(office.village)
    assert "After ten business days" in Event.objects.latest("id").listed[0]


def test_the_calendar_refuses_an_impossible_date_and_an_office_that_never_opens(office):
    page = office.browser(office.clerk).send("/settings/calendar/", {"closed": "7/5/2027\n11/31/2027"})
    assert set(page.context["form"].errors) == {"open_weekdays", "closed"}
    assert "“11/31/2027” is not a real date" in page.text


def test_the_seal_is_on_the_site_and_on_papers(office):
    seal = io.BytesIO()
    Image.new("RGB", (900, 900), "blue").save(seal, "JPEG")
    admin = office.browser(office.admin)
    page = admin.send("/settings/letterhead/", LETTERHEAD | {"seal": SimpleUploadedFile("seal.png", b"words")})
    assert list(page.context["form"].errors) == ["seal"]
    admin.send("/settings/letterhead/", LETTERHEAD | {"seal": SimpleUploadedFile("seal.jpg", seal.getvalue())})
    assert Image.open(io.BytesIO(Person().get("/public/seal.png").getvalue())).size == (400, 400)
    assert len(PdfReader(io.BytesIO(pdf_of(office.submitted().application.receipt))).pages[0].images) == 1


def test_the_mail_password_is_never_shown_and_never_follows_a_change_of_server(office, smtp):
    admin = office.browser(office.admin)
    server = {"mail_host": "127.0.0.1", "mail_port": smtp.port, "mail_security": "none", "mail_from": "a@example.org"}
    admin.send("/settings/mail/", server | {"mail_password": "hunter-two"})
    admin.send("/settings/mail/", server | {"mail_from": "b@example.org"})
    assert office.village.mail_password == "hunter-two"
    assert "hunter-two" not in admin.read("/settings/mail/") + admin.read("/settings/")
    assert "accepted a test message" in admin.post(reverse("test_mail"), follow=True).text
    assert smtp.to("admin@example.org")[0]["From"].endswith("<b@example.org>")
    admin.send("/settings/mail/", server | {"mail_host": "localhost"})
    assert office.village.mail_password == ""


def test_inviting_staff_shuts_out_whoever_had_only_claimed_their_address(office):
    squatter = Person()
    squatter.post(reverse("account_signup"), {"name": "Squatter", "email": "new@example.org", "password1": PASSWORD})
    assert squatter.get("/mine/").status_code == 200
    admin = office.browser(office.admin)
    admin.send(reverse("invite_staff"), {"name": "New Clerk", "email": "new@example.org", "roles": ["clerk"]})
    assert squatter.get("/desk/").status_code == 302

    link = re.search(r"/link/welcome/[^<\s]+", admin.read(reverse("staff")))[0]
    assert link not in office.browser(office.clerk).read(reverse("staff"))
    assert "New Clerk" in Person().post(link, {"password": "another long phrase"}, follow=True).text
    assert Person().get(link).status_code == 404


def test_removing_a_role_takes_effect_at_once_but_the_last_administrator_stays(office):
    admin, clerk = office.browser(office.admin), office.browser(office.clerk)
    admin.send(reverse("change_roles", args=[office.clerk.pk]))
    assert clerk.get("/desk/").status_code == 403
    assert "no administrator" in admin.send(reverse("change_roles", args=[office.admin.pk])).text
    assert admin.get("/settings/mail/").status_code == 200


def test_a_correction_of_the_details_is_history_and_changes_no_paper(office):
    review = office.in_review()
    typed = SITE | PARTIES | FACTS | {"address": "21 Test Street", "reason": "Digits swapped"}
    office.browser(office.clerk).send(reverse("correct_details", args=[review.project_id]), typed)
    assert Event.objects.latest("id").listed == ["Address: from “12 Test Street” to “21 Test Street”"]
    assert "21 Test Street" not in text_of(review.application.receipt)
