"""Heavy work is bounded, is never done under the lock, and is not done again when it has failed."""

import threading
from contextlib import ExitStack

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from records import heavy
from records.documents import previews
from records.locking import locked
from records.projects.actions import add_note, note_tray
from records.refusals import TryLater
from records.side_process import SideProcess
from tests.drills.site import COMPOSE
from tests.office import pdf_file, together
from tests.services import wait_for


def document_of(office, project, file):
    note_tray(project, office.clerk).add(file, kind="office", by=office.clerk)
    add_note(project, "", by=office.clerk)
    return project.documents.latest("id")


def test_a_pool_does_two_things_at_once_and_turns_away_whoever_has_no_place():
    pool, may_finish, working = heavy.Pool("test", places=4), threading.Event(), []

    def work():
        working.append(1)
        return may_finish.wait(30)

    def watch():
        wait_for(lambda: len(turned_away) == 6 and len(working) == 2)
        seen = len(working)
        may_finish.set()
        return seen

    def ask():
        try:
            return pool.run(work)
        except heavy.Busy:
            turned_away.append(1)

    turned_away = []
    *answers, at_once = together(*[ask] * 10, watch)
    assert (answers.count(True), len(turned_away), at_once) == (4, 6, 2)


def test_the_pools_leave_threads_for_pages_in_either_server():
    command = COMPOSE["services"]["web"]["command"]
    assert int(command[command.index("--threads") + 1]) == heavy.SERVER_THREADS
    assert heavy.PAPERS.places + heavy.DRAWINGS.places + heavy.PAGE_COUNTS.places <= heavy.SERVER_THREADS - 6


def test_with_every_place_for_drawings_taken_a_sheet_is_told_to_wait_and_the_rest_works(office, settings, tmp_path):
    settings.PREVIEW_DIR = tmp_path
    review = office.in_review()
    sheet = reverse("document_page", args=[document_of(office, review.project, pdf_file(pages=3)).pk, 2])
    clerk = office.browser(office.clerk)
    with ExitStack() as taken:
        for _ in range(heavy.DRAWINGS.places):
            heavy.DRAWINGS._free_places.acquire()
            taken.callback(heavy.DRAWINGS._free_places.release)
        busy = clerk.get(sheet)
        assert (busy.status_code, busy["Retry-After"]) == (503, "5")
        for path in review.get_absolute_url(), review.application.receipt.get_absolute_url(), "/healthz":
            assert clerk.get(path).status_code == 200
    assert clerk.get(sheet)["Content-Type"] == "image/jpeg"


def test_heavy_work_under_the_lock_is_an_error_in_the_log(office, expected_errors, caplog):
    expected_errors.append("under the village's lock")
    with locked():
        heavy.PAPERS.run(int)
    assert "Heavy work (papers) was asked for under the village's lock" in caplog.text


@pytest.mark.parametrize(
    "file", [SimpleUploadedFile("cut.pdf", b"%PDF-1.7 cut"), SimpleUploadedFile("cut.jpg", b"\xff\xd8\xff cut")]
)
def test_a_drawing_that_failed_is_remembered_for_an_hour(office, clock, monkeypatch, settings, tmp_path, file):
    settings.PREVIEW_DIR = tmp_path
    document, run, tries = document_of(office, office.in_review().project, file), SideProcess.ask, []
    monkeypatch.setattr(SideProcess, "ask", lambda *request: tries.append(1) or run(*request))
    assert ([previews.page_image(document, 1) for _ in range(3)], len(tries)) == ([None] * 3, 1)
    clock("2027-03-01 10:05")
    assert (previews.page_image(document, 1), len(tries)) == (None, 2)


def test_a_drawing_that_a_restart_cuts_short_is_not_taken_for_a_damaged_file(office, monkeypatch, settings, tmp_path):
    settings.PREVIEW_DIR = tmp_path / "previews"
    document = document_of(office, office.in_review().project, pdf_file())
    (tmp_path / "stopped.py").write_text("import os, signal; os.kill(os.getpid(), signal.SIGTERM)")
    with monkeypatch.context() as restarting:
        restarting.setenv("PYTHONPATH", str(tmp_path))
        restarting.setattr(previews, "DRAFTER", SideProcess("stopped", most_seconds=60, idle_seconds=1))
        with pytest.raises(TryLater):
            previews.page_image(document, 1)
    assert previews.page_image(document, 1).exists()
