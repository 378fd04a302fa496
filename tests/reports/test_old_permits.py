"""An old permit shows what its log said, can be checked by its number, and follows the log's corrections."""

import json
from dataclasses import replace
from datetime import date
from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from api.schemas import PermitOut
from desk import search
from desk.bare_site import correct_site
from permits.issued.models import Permit
from permits.old_log.comparing import logged_rows
from permits.old_log.models import LoggedRow
from permits.review.models import Review
from records.deadlines.models import Deadline, Task
from records.mail.models import Message
from records.papers.models import Letter
from reports.imports import corrections, running
from reports.imports.importing import take_in
from reports.imports.models import Import, ImportRun
from tests.office import owing
from tests.reports.files import LOG, imported, reading_of
from tests.reports.test_undoing import refusal, undo

pytestmark = pytest.mark.usefixtures("clock")
SHORT = "Permit No,Type,Address,Received,Issued,Expires,Status\n"


def test_an_old_status_shows_as_the_log_gave_it(office, tmp_path):
    rows = [
        "A,EC,1 Elm,1/5/2020,1/9/2020,,CANCELLED",
        "B,EC,2 Elm,1/5/2020,1/9/2020,,Expired",
        "C,EC,3 Elm,1/5/2020,1/9/2020,1/9/2099,lapsed",
        "D,EC,4 Elm,1/5/2020,1/9/2020,,Closed",
        "E,EC,5 Elm,1/5/2020,,,Void",
        "F,EC,6 Elm,1/5/2020,,,Denied",
    ]
    imported(tmp_path, "permits", SHORT + "\n".join(rows))
    reviews = list(Review.objects.order_by("id"))
    assert [review.status for review in reviews] == ["Cancelled", "Expired", "Lapsed", "Closed", "Void", "Denied"]
    clerk, cancelled = office.browser(office.clerk), reviews[0].permit
    pages = [cancelled.public_url, cancelled.get_absolute_url(), cancelled.project.get_absolute_url()]
    for page in pages:
        text = clerk.read(page).partition("<main")[2].lower()
        assert ("cancelled" in text, "as closed" in text, ">closed<" in text) == (True, False, False)
    assert ">Denied<" in clerk.read(reviews[5].project.get_absolute_url())
    assert PermitOut.of(cancelled, None).status == "Cancelled"
    for status, numbers in {"cancelled": "A", "expired": "BC", "closed": "D"}.items():
        register = clerk.read(f"{reverse('register')}?status={status}")
        assert "".join(number for number in "ABCD" if f"/public/permits/{number}/" in register) == numbers


def test_an_old_number_can_be_checked_and_found_whatever_its_punctuation(office, tmp_path, monkeypatch):
    numbers = ["1.", "8/", "8", "/9", "4/../B", "5//6", "#12", "19 (A)", "A&B?", "50%", "1-A", "1-B"]
    rows = [f"{number},EC,Elm Road,1/{day}/2020,2/9/2020,,open" for day, number in enumerate(numbers, 1)]
    imported(tmp_path, "permits", SHORT + "\n".join(rows))
    anyone = office.browser()

    def found(page, **query):
        return [permit.number for permit in anyone.get(page, query or None, follow=True).context["permits"]]

    for permit in Permit.objects.all():
        assert (
            found(reverse("find_permit"), number=permit.number.lower()) == found(permit.public_url) == [permit.number]
        )
        assert not any(tidied_away in permit.public_url for tidied_away in ("//", "/./", "/../"))
    assert [found(reverse("find_permit"), number=typed) for typed in ("1", "19a", "19-a", "..")] == [
        ["1."],
        [],
        ["19 (A)"],
        [],
    ]
    monkeypatch.setattr(search, "SHOWN", 1)
    first = Permit.objects.get(number="1.").project
    assert f'"{first.get_absolute_url()}"' in office.browser(office.clerk).read("/search/?q=1.")


@pytest.mark.both_databases
def test_a_corrected_row_is_offered_taken_and_undone_in_the_browser(office, tmp_path):
    imported(tmp_path, "permits", LOG)
    before, clerk = logged_rows(), office.browser(office.clerk)
    log = LOG.replace("2026-12-02,,,Withdrawn,4100,,", "2026-12-03,2026-12-09,,Cancelled,4200,75,Refunded")
    log = log.replace("061500030003,3 Low Road,Lee", "061500030004,3 Low Road,Leigh").replace("150.00,Café", "15,Café")
    clerk.post(reverse("imports"), {"kind": "permits", "file": SimpleUploadedFile("again.csv", log.encode())})
    running.run_waiting()
    upload = Import.objects.get()
    assert "Owner: from “Lee Sample” to <strong>“Leigh Sample”" in clerk.read(upload.get_absolute_url())
    clerk.post(
        upload.get_absolute_url(), {**upload.report["columns"], "import": "", "take": upload.report["offered"][1]}
    )
    running.run_waiting()

    def on_file():
        review = Review.objects.get(application__number="E-26-8")
        project = review.project
        return review.status, bool(review.permit), project.owner.name, project.parcel_numbers, project.facts

    assert on_file() == ("Cancelled", True, "Leigh Sample", ["061500030004"], {"disturbed_sqft": "4200.00"})
    assert logged_rows()["E-19-1"] == before["E-19-1"]  # It was not ticked.
    assert "1 permit corrected" in clerk.read(upload.get_absolute_url())
    project = Permit.objects.get(number="E-26-8").project
    note, entry = project.history.order_by("-id")[:2]
    assert (note.data["reason"], entry.by, "leigh" in project.words) == ("Refunded", office.clerk, True)
    assert "Status: from “Withdrawn” to “Cancelled”" in entry.listed
    assert [model.objects.count() for model in (Deadline, Task, Message, Letter)] == [0] * 4

    first, second = ImportRun.objects.order_by("id")
    assert "“again.csv” has since corrected" in refusal(office, first)
    undo(office, second)
    assert on_file() == ("Withdrawn", False, "Lee Sample", ["061500030003"], {"disturbed_sqft": "4100.00"})
    assert logged_rows() == before
    undo(office, first)
    assert logged_rows() == {}


def test_the_command_shows_differences_and_never_overwrites_what_staff_changed(office, tmp_path, capsys):
    imported(tmp_path, "permits", LOG, track=True)
    permit = Permit.objects.get(number="E-26/7")
    log = LOG.replace('0002,,"Oak', '0002,7 Log Lane,"Oak').replace("2027-06-12", "2027-07-12")
    previewed = reading_of(tmp_path, "permits", log, office.village)
    correct_site(permit.project, by=office.clerk, address="9 Staff St", parcels=["061500020002"], reason="Seen")
    outcome = take_in("permits", previewed, "file", by=None, accepted=corrections.tokens(previewed))
    assert outcome["lines"][-1] == "1 already imported, with differences that have not been taken"

    call_command("import_permits", tmp_path / "file")
    said = capsys.readouterr().out
    assert ("from “June 12, 2027” to “July 12, 2027”" in said, "--update" in said) == (True, True)
    assert Permit.objects.get(pk=permit.pk).last_day == date(2027, 6, 12)
    call_command("import_permits", tmp_path / "file", "--update", "--json")
    [difference] = json.loads(capsys.readouterr().out)["differences"]
    assert ["9 Staff St" in change["kept"] for change in difference["changes"]] == [True, False]
    permit = Permit.objects.get(pk=permit.pk)
    assert (permit.project.address, permit.last_day) == ("9 Staff St", date(2027, 7, 12))
    assert "2027-07-12" in owing(permit).values()

    def kept(content):
        differences = reading_of(tmp_path, "permits", content, office.village).differences
        return [change.kept[:22] for _, difference in differences for change in difference.changes]

    assert kept(log.replace("Issued,9000", "Closed,9000"))[1] == "This permit is tracked"
    assert kept(log.replace("José Peña", "A", 1).replace("José Peña", "B"))[0] == "S-19-1 is on the same "
    assert kept("Permit No,Type,Parcel,Issued,Status\nS-19-1,SW,061500010001,2019-06-03,Closed") == []
    [problem] = reading_of(tmp_path, "permits", SHORT + "S-19-1,SW,8 Far Rd,,1/9/2020,,closed", office.village).problems
    assert "Another permit with this number" in problem.message
    [warning] = reading_of(tmp_path, "permits", log.replace("E-26-8", "E-26-9"), office.village).warnings
    assert "only its number differs from E-26-8" in warning.message


def test_what_an_earlier_release_imported_gets_its_status_and_its_row_back(office, tmp_path):
    log = LOG.replace(",,Closed", ",,Expired")
    imported(tmp_path, "permits", log)
    rows = {number: replace(row, notes=None) for number, row in logged_rows().items()}
    LoggedRow.objects.all().delete()
    Review.objects.update(logged_as="")
    import_module("permits.migrations.0010_rows_logged_before").keep_rows(apps, None)
    assert (logged_rows(), Permit.objects.get(number="S-19-1").status) == (rows, "Expired")
    assert reading_of(tmp_path, "permits", log, office.village).differences == []
