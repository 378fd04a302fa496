"""A note that was put on the wrong project is withdrawn, with its files, from everyone outside the office."""

from django.urls import reverse

from records.mail.models import Message
from records.papers.actions import record_sent
from records.papers.models import Delivery, Letter
from records.projects.actions import NOTE_SUBJECT, add_note, note_tray
from records.projects.mistaken_notes import withdraw_note
from reports.archives.project import members
from tests.office import mail, pdf_file
from tests.records.test_mending import REASON, is_void, press


def test_a_withdrawn_note_and_its_file_are_kept_for_staff_alone(office):
    project, clerk, applicant = (
        office.in_review().project,
        office.browser(office.clerk),
        office.browser(office.applicant),
    )
    page = project.get_absolute_url()
    note_tray(project, office.clerk).add(pdf_file("elsewhere.pdf"), kind="office", by=office.clerk)
    add_note(project, "Your neighbor's pond leaks", by=office.clerk, for_parties=True)
    file = reverse("document", args=[project.documents.get(kind="office").pk])
    assert "Withdraw this note" not in applicant.read(page)
    Message.objects.update(tries=1)
    press(clerk, page, "Withdraw this note", REASON)
    add_note(project, "Call us", by=office.clerk, for_parties=True)

    theirs, ours = applicant.read(page), clerk.read(page)
    copy = b"".join(dict(members(office.village, project, with_staff_only=False))["index.html"]).decode()
    for words in "pond leaks", "elsewhere.pdf":
        assert (words in theirs, words in copy, words in ours) == (False, False, True)
    assert "Call us" in theirs
    assert "was added in error, and is withdrawn" in theirs
    assert ours.count("Withdrawn: staff only") == 2
    assert (applicant.get(file).status_code, clerk.head(file).status_code) == (404, 200)
    assert [message.dismissed for message in mail("applicant", NOTE_SUBJECT)] == [True, False]
    assert len(mail("applicant", "A note is withdrawn")) == 1


def test_a_withdrawn_note_leaves_the_print_queue_or_is_followed_by_a_letter(office):
    project = office.on_paper().project
    Letter.objects.update(cancelled=True)
    for text in "It's mailed", "Still queued":
        add_note(project, text, by=office.clerk, for_parties=True)
    mailed, queued = Letter.objects.waiting().order_by("id")
    record_sent(mailed, by=office.clerk, how=Delivery.MAIL)
    first, second = project.history.filter(code="project.note_for_parties").order_by("id")
    withdraw_note(first, by=office.clerk, **REASON)
    assert (is_void(mailed.paper), is_void(queued.paper)) == (True, False)
    withdraw_note(second, by=office.clerk, **REASON)
    assert [letter.paper.title for letter in Letter.objects.waiting()] == ["A note is withdrawn"]
