"""What every step page does before it acts: it asks about what looks wrong, and shows what it would send."""

from decimal import Decimal

from django.urls import reverse
from django.utils import timezone

from accounts.models import Designation, User
from desk.parties import merge
from inspections.site_log import actions as site_log
from inspections.site_log.models import Rainfall
from records.history.models import Event
from records.mail.models import Message
from records.papers.models import Letter, Paper
from records.projects.models import Project
from records.projects.views import WriteLetter
from tests.enforcement.cases import appeal, stop, violation
from tests.office import PAPER_FORM, codes, fresh, text_in


def test_a_preview_shows_the_letter_and_its_readers_and_leaves_no_trace(office):
    review, zoning = office.on_paper(), office.browser(office.zoning)
    path, typed = reverse("disapprove", args=[review.pk]), {"items": "The plan has no silt fence."}

    def records():
        return codes(review), fresh(review).state, *(rows.objects.count() for rows in (Paper, Letter, Message))

    before, opened = records(), zoning.get(path)
    assert 'name="preview"' in opened.text

    listed = zoning.send(path, typed | {"preview": ""}, opened).text
    assert "For the print queue: Paper Applicant." in listed
    assert "The plan has no silt fence." in listed  # What was typed is still in its box.
    words = text_in(b"".join(zoning.send(path, typed | {"preview": "1"}, opened).streaming_content))
    assert "The plan has no silt fence." in words
    assert "PREVIEW: this has not been issued" in words
    assert records() == before

    assert zoning.send(path, typed, opened).status_code == 302
    assert "preview" not in Paper.objects.get(kind="disapproval").html


def test_a_page_with_no_project_of_its_own_has_a_preview_if_it_can_send_anything(office):
    office.tell(office.permit(), "start")
    review, clerk, admin = office.on_paper(), office.browser(office.clerk), office.browser(office.admin)
    filed = appeal(office, stop(office, found := violation(office), posted=False).paper, by=office.clerk, on_paper=True)
    letter = Letter.objects.waiting().filter(paper__project=review.project).first()
    site_log.enter_village_rain(by=office.inspector, ended_at=timezone.now(), inches=Decimal(1))
    rain, kept, other = Rainfall.objects.get(), review.project.applicant, found.responsible[0]

    def records():
        rows = (Paper, Letter, Message, Event, Project, User, Designation)
        counts = [model.objects.count() for model in rows]
        return counts, fresh(filed).state, fresh(rain).struck, fresh(letter).sent_at, fresh(other).same_as

    def preview(browser, path, **typed):
        before, opened = records(), browser.get(path)
        assert 'name="preview"' in opened.text
        shown = browser.send(path, typed | {"preview": ""}, opened)
        assert ("nothing has been saved" in shown.text, records()) == (True, before)
        return shown.context["preview"]

    assert preview(clerk, reverse("withdraw_appeal", args=[filed.pk]), reason="x").letters_to == ["Paper Applicant"]
    zoning = office.browser(office.zoning)
    assert "applicant@example.org" in preview(zoning, reverse("strike_rain", args=[rain.pk]), reason="x").mail_to
    assert len(preview(zoning, reverse("open_project"), **PAPER_FORM).drafts) == 1
    preview(clerk, f"{reverse('record_sent')}?letter={letter.pk}", how="mail", day="3/1/2027")
    preview(clerk, reverse("merge_party", args=[kept.pk]), others=other.pk)
    merge(kept, [other], by=office.clerk)
    preview(clerk, reverse("separate_party", args=[other.pk]), reason="x")
    preview(admin, reverse("invite_staff"), name="New Hire", email="new@example.org", roles="inspector")
    named = {"principal": office.zoning.pk, "designee": office.clerk.pk, "first_day": "3/1/2027", "authority": "Board"}
    assert preview(clerk, reverse("designate"), **named).mail_to == [office.zoning.email]
    opened = admin.get(reverse("settings_calendar"))
    calendar = {field.name: field.value() for field in opened.context["form"] if field.value()}
    preview(admin, reverse("settings_calendar"), **calendar | {"closed": "3/3/2027"})
    assert 'name="preview"' not in zoning.get(reverse("warn_verbally", args=[found.pk])).text


def test_an_applicant_cannot_preview_and_nothing_is_done_instead(office):
    review, applicant = office.in_review(), office.browser(office.applicant)
    path = reverse("withdraw", args=[review.application_id])
    assert 'name="preview"' not in applicant.get(path).text
    assert "This step has no preview." in applicant.send(path, {"reason": "No need.", "preview": ""}).text
    assert fresh(review).state == "in_review"


def test_a_tick_answers_only_the_questions_that_were_shown_with_it(office, monkeypatch):
    monkeypatch.setattr(WriteLetter, "doubts", lambda page, answers: iter([f"Is “{answers['subject']}” right?"]))
    project, clerk = office.on_paper().project, office.browser(office.clerk)
    path, typed = reverse("write_letter", args=[project.pk]), {"to": project.applicant.pk, "text": "Hello."}

    asked = clerk.send(path, typed | {"subject": "Fence"})
    assert "Is “Fence” right?" in asked.text
    tick = {"confirmed": asked.context["questions"].tick}
    assert "Is “Pond” right?" in clerk.send(path, typed | tick | {"subject": "Pond"}).text
    assert not project.papers.filter(kind="message").exists()

    assert clerk.send(path, typed | tick | {"subject": "Fence"}).status_code == 302
    assert project.papers.get(kind="message").title == "Fence"
