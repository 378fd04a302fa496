"""An import that is undone leaves the village as it was, and can be made again."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from permits.issued.models import Permit
from records.deadlines.models import Deadline
from records.deadlines.sweep import sweep
from records.history.models import Event
from records.papers.models import Letter
from records.projects.actions import add_note
from records.projects.models import Parcel, Project
from reports.imports import parcel_list, permit_log, running, undoing
from reports.imports.models import Import, ImportRun
from tests.reports.files import HEADINGS, LOG, imported

pytestmark = pytest.mark.both_databases
PAGES = ["/projects/", "/permits/", "/parties/", "/parcels/", "/search/?q=mill", "/public/register/", "/print-queue/"]
PAGES += ["/inspections/", "/map/", "/reports/annual/?year=2026", "/reports/monthly/?year=2026&month=12"]
COUNTY = "Parcel,Address,Owner,Mailing address,Acres\n"


def undo(office, run):
    clerk, page = office.browser(office.clerk), reverse("undo_import", args=[run.pk])
    assert page in clerk.read(reverse("imports"))
    clerk.send(page, {"reason": "The wrong file"})
    running.run_waiting()


def refusal(office, run):
    return office.browser(office.clerk).read(reverse("undo_import", args=[run.pk]))


def test_an_undone_log_leaves_every_page_as_it_was_and_can_be_imported_again(office, clock, monkeypatch):
    monkeypatch.setattr(permit_log, "BATCH", 1)
    clock("2027-06-20 09:00")
    clerk = office.browser(office.clerk)

    def pages():
        return {page: clerk.read(page).partition("<main")[2] for page in PAGES}

    before = pages()
    clock("2027-03-01 09:00")
    clerk.post(reverse("imports"), {"kind": "permits", "file": SimpleUploadedFile("log.csv", LOG.encode())})
    Import.objects.update(stage="importing", track=True)
    running.run_waiting()
    clock("2027-06-20 09:00")
    sweep()  # The tracked permit expires, and its holder gets a letter. That is nobody's work.
    assert (Permit.objects.count(), Letter.objects.waiting().exists()) == (3, True)
    project, upload = Project.objects.first(), Import.objects.get()
    assert "Undo this import" in clerk.read(upload.get_absolute_url())

    undo(office, upload.run)
    assert pages() == before
    assert [clerk.get(page).status_code for page in (project.get_absolute_url(), "/public/permits/E-19-1/")] == [
        404
    ] * 2
    assert (Deadline.objects.count(), project.history.latest("id").data["reason"]) == (0, "The wrong file")
    assert "Undone" in clerk.read(upload.get_absolute_url())
    assert "Undid the import of permits from “log.csv”" in clerk.read(reverse("settings"))

    clerk.post(reverse("imports"), {"kind": "permits", "file": SimpleUploadedFile("log.csv", LOG.encode())})
    Import.objects.filter(stage="reading").update(stage="importing")
    running.run_waiting()
    assert sorted(Permit.objects.values_list("number", flat=True)) == ["E-19-1", "E-26/7", "S-19-1"]


def test_a_site_that_has_been_worked_on_keeps_its_import_and_is_never_removed(office, tmp_path):
    imported(tmp_path, "permits", LOG)
    run, project = ImportRun.objects.get(), Project.objects.get(address="14 Mill Street")
    assert undoing.work_in_the_way(run) == ""
    add_note(project, "Called the owner", by=office.clerk)
    assert "someone has since worked on 14 Mill Street" in refusal(office, run)

    undoing.ask_to_undo(run, by=office.clerk, reason="As if the note had come while it ran")
    assert imported(tmp_path, "permits", LOG) is None
    running.run_waiting()
    assert (list(Project.objects.filter(on_file=True)), Permit.objects.count()) == ([project], 2)
    assert Event.objects.latest("id").listed == ["Left on file, because someone had worked on it: 14 Mill Street"]


def test_undoing_parcels_puts_back_what_they_were_newest_import_first(office, tmp_path):
    def parcels():
        return list(Parcel.objects.order_by("key").values("key", "words", "earlier_owners", *parcel_list.KEPT))

    _, built = office.permits()
    imported(tmp_path, "permits", f"{HEADINGS}\nE-1,Erosion,,7 New Road,Lee Sample,2019-05-06,2019-05-20,,Closed,,,")
    old_site = Project.objects.get(address="7 New Road")
    typed_only = parcels()
    imported(tmp_path, "parcels", f"{COUNTY}615-0042-000,12 Test St,Test Applicant,,1\n615-1,1 Oak St,Ash,,2")
    listed = parcels()
    wrong = "615-0042-000,,Wrong Buyer,,\n615-2,7 New Road,Lee Sample,PO Box 1,\n615-0099-000,9 Elm Row,Elm,,"
    imported(tmp_path, "parcels", COUNTY + wrong)
    first, second = ImportRun.objects.filter(kind="parcels").order_by("id")
    assert (old_site.parcels.count(), "Undo that import first" in refusal(office, first)) == (1, True)

    office.on_paper()
    undo(office, second)
    kept = Parcel.objects.get(number="615-0099-000")
    assert ([row for row in parcels() if row["key"] != kept.key], kept.owner, kept.projects.count()) == (listed, "", 1)
    assert (old_site.parcels.count(), Project.objects.get(pk=old_site.pk).owner.address) == (0, "")
    assert "named Wrong Buyer as the owner" in str(built.project.history.latest("id"))
    undo(office, first)
    assert [row for row in parcels() if row["key"] != kept.key] == typed_only
