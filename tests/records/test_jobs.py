"""Jobs run apart, their failures are seen and tried again, and what a kill leaves is cleared away."""

import os
import threading
import time
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.urls import reverse

from inspections.visits import checklist
from inspections.visits.actions import photo_tray
from records import jobs, tidying
from records.backup import nightly
from records.deadlines import duties, reminders
from records.deadlines.duties import Duty
from records.deadlines.kinds import KINDS, DeadlineKind
from records.deadlines.models import Task
from records.documents.models import Upload
from records.documents.storing import storing
from records.failures.models import Failure
from records.village.models import Village
from tests.enforcement.cases import photo
from tests.office import mail, together


def test_a_failure_is_logged_shown_and_cleared_by_the_next_success(office, expected_errors, caplog):
    expected_errors.append("Counting the ponds failed")
    answers = iter([0, 0, 1])
    job = jobs.Job("counting", "Counting the ponds", lambda: 1 / next(answers))
    assert [jobs.run(job), jobs.run(job)] == [False, False]
    admin = office.browser(office.admin)
    assert "Counting the ponds failed." in admin.read("/desk/")
    status = admin.read(reverse("status"))
    assert ("division by zero" in status, "failed 2 times" in status, "ZeroDivisionError" in caplog.text) == (True,) * 3
    assert "Counting the ponds" not in office.browser(office.clerk).read("/desk/")
    assert jobs.run(job)
    assert "Counting the ponds" not in admin.read(reverse("status"))


def test_a_job_that_is_asked_for_while_it_runs_goes_round_again_and_never_runs_twice_at_once(live_office):
    running, may_finish, rounds = threading.Event(), threading.Event(), []

    def work():
        rounds.append(threading.current_thread())
        running.set()
        assert may_finish.wait(30)

    def ask_again():
        assert running.wait(30)
        for _ in range(3):
            jobs.run(job)
        may_finish.set()

    job = jobs.Job("slow", "Slow work", work)
    assert together(lambda: jobs.run(job), ask_again) == [True, None]
    assert rounds == [rounds[0]] * 2


def test_a_deadline_that_cannot_fire_is_shown_to_the_administrator(office, clock, monkeypatch, expected_errors):
    expected_errors += ["Carrying out the deadlines of 12 Test Street failed"]
    office.in_review()
    clock("2027-03-16 09:00")
    with monkeypatch.context() as broken:
        broken.setitem(KINDS, "review.deemed_approval", DeadlineKind(lambda act, deadline: 1 / 0))
        jobs.run(jobs.JOBS["sweep"])
        assert "12 Test Street:</strong> division by zero" in office.browser(office.admin).read(reverse("status"))
    assert (jobs.run(jobs.JOBS["sweep"]), Failure.objects.count()) == (True, 0)


def test_a_backup_that_fails_is_tried_again_that_day(live_office, settings, tmp_path, clock, expected_errors):
    expected_errors.append("Making the nightly backup failed")
    Village.objects.update(backups_kept=2)
    settings.BACKUP_DIR = tmp_path / "disk" / "backups"
    (tmp_path / "disk").write_text("The disk is not mounted.")
    for _ in range(5):
        nightly.back_up_nightly()
    assert (Failure.objects.get().tries, len(mail("admin", "backup"))) == (2, 1)
    (tmp_path / "disk").unlink()
    admin = live_office.browser(live_office.admin)
    assert "Will be tried again" in admin.read(reverse("status"))
    admin.post(reverse("resolve_failures"))
    nightly.back_up_nightly()
    assert (len(list(settings.BACKUP_DIR.iterdir())), Failure.objects.count()) == (1, 0)


class Killed(BaseException):
    pass


def age(folder):
    for path in Path(folder).iterdir():
        os.utime(path, (time.time() - 7200,) * 2)


def test_what_a_kill_leaves_is_cleared_once_it_is_old(office, settings, tmp_path):
    settings.BACKUP_DIR, settings.FILE_UPLOAD_TEMP_DIR = tmp_path / "backups", tmp_path / "incoming"
    for folder in settings.BACKUP_DIR, settings.FILE_UPLOAD_TEMP_DIR:
        folder.mkdir()
    for name in "backups/.unfinished-1", "backups/nightly-2027-02-01-010000.zip", "incoming/tmp1.upload.pdf":
        (tmp_path / name).write_text("x")

    names = []

    def store_and_die(write_row):
        with storing(ContentFile(b"x")) as stored:
            if write_row:
                Village.objects.update(seal=stored)
            names.append(stored)
            raise Killed

    for write_row in False, True:
        with pytest.raises(Killed):
            store_and_die(write_row)
    for folder in settings.BACKUP_DIR, settings.FILE_UPLOAD_TEMP_DIR:
        age(folder)
    (tmp_path / "incoming" / "on-its-way.upload.pdf").write_text("x")
    os.utime(tmp_path / "incoming" / "on-its-way.upload.pdf", (time.time(),) * 2)
    tidying.tidy()
    left = sorted(path.name for path in tmp_path.glob("*/*"))
    assert left == ["nightly-2027-02-01-010000.zip", "on-its-way.upload.pdf"]
    assert [default_storage.exists(name) for name in names] == [False, True]


def test_the_tray_of_a_form_that_was_never_sent_is_emptied_but_a_drafts_is_not(office, clock):
    permit = office.permit()
    items = checklist.items(permit)
    office.draft()
    photo_tray(permit, "a" * 32, items).add(photo(), kind=items[0].photo_kind, by=office.inspector)
    abandoned = Upload.objects.get(name="photo.jpg").file.name
    clock("2027-03-30 09:00")
    tidying.tidy()
    assert Upload.objects.filter(name="photo.jpg").exists()
    clock("2027-04-02 09:00")
    tidying.tidy()
    assert list(Upload.objects.values_list("name", flat=True)) == ["plan.pdf"]
    assert Upload.objects.get().file.name != abandoned


def test_upgrade_brings_a_new_kind_of_duty_to_old_projects(live_office, monkeypatch, capsys):
    project = live_office.permit().project

    def new_kind(village, project):
        yield Duty(reminders.DUTY, project, "Count the geese", "§ 1", "/", owners=["clerk"])

    monkeypatch.setattr(duties, "SOURCES", [*duties.SOURCES, new_kind])
    for _ in range(2):
        call_command("upgrade")
    assert [task.project for task in Task.objects.filter(label="Count the geese")] == [project]
    assert capsys.readouterr().out.count("brought up to date on 1 project") == 1
