"""An import lets others save, says truly how far it got, and reads the text as it was saved."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from permits.applications.models import Application
from records import jobs
from records.failures.models import Failure
from records.history.models import Event
from records.projects.actions import add_note
from records.refusals import Refusal
from reports.imports import permit_log
from reports.imports.models import Import
from tests.office import together
from tests.reports.files import LOG, imported, reading_of
from tests.services import wait_for

NAMES = ["José Peña", "Pat O\u2019Brien", "Renée Müller", "Åse Søgaard \u2013 Trust"]


def log_of(rows, owner="Owner"):
    lines = [f"P-{number},Erosion,{number} Elm St,{owner},3/18/2019,Closed" for number in range(rows)]
    return "\r\n".join(["Permit No,Type,Address,Owner,Issued,Status", *lines])


def rows_in():
    return Application.objects.filter(imported=True).count()


def sent(office, content):
    clerk = office.browser(office.clerk)
    path = clerk.post(reverse("imports"), {"kind": "permits", "file": SimpleUploadedFile("log.csv", content)}).url
    jobs.run(jobs.JOBS["imports"])
    return clerk, path


def go_ahead(clerk, path):
    clerk.post(path, Import.objects.get().report["columns"] | {"import": ""})


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_name_is_read_as_it_was_typed(clock, tmp_path, name, encoding, ending):
    content = (log_of(30) + f"\r\nQ-1,Erosion,1 Oak St,{name},3/18/2019,Closed").replace("\r\n", ending)
    assert reading_of(tmp_path, "permits", content.encode(encoding)).records[-1].owner == name


@pytest.mark.parametrize("encoding", ["mac-roman", "cp437"])
def test_another_encoding_is_chosen_on_the_preview(office, encoding):
    clerk, path = sent(office, LOG.encode(encoding))
    assert "José Peña" not in clerk.read(path)
    clerk.post(path, Import.objects.get().report["columns"] | {"encoding": encoding, "import": ""})
    jobs.run(jobs.JOBS["imports"])
    assert ("José Peña" in clerk.read(path), rows_in()) == (True, 0)


def test_the_command_takes_an_encoding_and_names_a_wrong_one(clock, tmp_path, capsys, db):
    (path := tmp_path / "log.csv").write_bytes(LOG.encode("mac-roman"))
    call_command("import_permits", path, "--dry-run", "--json", "--encoding", "mac-roman")
    assert "Jos\\u00e9 Pe\\u00f1a" in capsys.readouterr().out
    with pytest.raises(SystemExit):
        call_command("import_permits", path, "--dry-run", "--encoding", "utf-8")
    assert "was not saved as UTF-8" in capsys.readouterr().out


def test_others_save_while_an_import_runs(live_office, tmp_path):
    project = live_office.on_paper().project

    def save_a_note():
        wait_for(rows_in)
        add_note(project, "Meanwhile", by=live_office.clerk)
        return rows_in()

    outcome, in_when_saved = together(lambda: imported(tmp_path, "permits", log_of(500)), save_a_note)
    assert (outcome["lines"], 0 < in_when_saved < 500) == (["500 new permits"], True)


class Killed(BaseException):
    pass


def failing_after(batches, error, monkeypatch):
    enter, done = permit_log.enter, []

    def enter_or_fail(*arguments, **options):
        permits = enter(*arguments, **options)
        done.append(1)
        if len(done) > batches:
            raise error
        return permits

    monkeypatch.setattr(permit_log, "enter", enter_or_fail)


def test_a_killed_import_says_what_is_in_and_is_finished_when_the_server_starts(office, monkeypatch):
    clerk, path = sent(office, log_of(120).encode())
    go_ahead(clerk, path)
    with monkeypatch.context() as dying:
        failing_after(2, Killed, dying)
        with pytest.raises(Killed):
            jobs.run(jobs.JOBS["imports"])
    assert (rows_in(), "50 rows imported" in clerk.read(path)) == (50, True)
    jobs.recover()
    jobs.run(jobs.JOBS["imports"])
    assert (rows_in(), "The file has been imported" in clerk.read(path)) == (120, True)
    assert Event.objects.get(code="village.imported").listed == ["120 new permits"]


def test_an_import_that_keeps_failing_is_given_up_and_says_how_far_it_got(office, monkeypatch, clock, expected_errors):
    expected_errors.append("The import “log.csv” failed")
    clerk, path = sent(office, log_of(120).encode())
    go_ahead(clerk, path)
    failing_after(1, OSError("The disk went away"), monkeypatch)
    for minute in "01", "02", "10":
        assert not Import.objects.get().failed
        clock(f"2027-03-01 09:{minute}")
        jobs.run(jobs.JOBS["imports"])
    assert (rows_in(), "after 25 of the 120 rows were imported" in clerk.read(path)) == (25, True)
    admin = office.browser(office.admin)
    assert "The disk went away" in admin.read(reverse("status"))
    admin.post(reverse("resolve_failures"), {"dismiss": ""})
    assert Failure.objects.count() == 0


def test_a_number_that_is_given_out_during_an_import_is_not_used_twice(office, tmp_path):
    def apply_meanwhile(done):
        office.on_paper()

    with pytest.raises(Refusal, match=r"EC-2027-0001 was given out .* stopped after 25 rows"):
        imported(tmp_path, "permits", log_of(30).replace("P-29", "EC-2027-0001"), progress=apply_meanwhile)


def test_a_name_with_an_accent_is_previewed_however_far_down_it_is(office):
    clerk, path = sent(office, (log_of(30) + "\r\nQ-1,Erosion,1 Oak St,José Peña,3/18/2019,Closed").encode())
    assert "José Peña" in clerk.read(path)
