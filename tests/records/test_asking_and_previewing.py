"""What every step page does before it acts: it asks about what looks wrong, and shows what it would send."""

from django.urls import reverse

from records.mail.models import Message
from records.papers.models import Letter, Paper
from records.projects.views import WriteLetter
from tests.office import codes, fresh, text_in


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
