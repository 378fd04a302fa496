import io
import json
import time
import zipfile
from dataclasses import replace
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from django.core.management import call_command
from django.urls import reverse

from desk.zoning import clearance
from permits.issued.models import Permit
from permits.old_log.actions import track
from permits.practices import actions as practices
from records.deadlines.models import Deadline, Task
from records.mail.models import Message
from records.papers.models import Letter
from records.projects.models import Parcel, Project
from reports.imports import cells, permit_log
from reports.imports.importing import examine
from tests.office import Office, owing
from tests.reports.files import HEADINGS, LOG, MESSY, geojson, imported, reading_of, rows_of, workbook

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.both_databases]
AS_SAVED = {
    "windows": LOG.replace("\n", "\r\n").encode("cp1252"),
    "unicode text": "\n".join("\t".join(row) for row in rows_of(LOG)).encode("utf-16"),
    "semicolons": "\ufeffsep=;\n" + "\n".join(";".join(row) for row in rows_of(LOG)).replace(".50", ",50"),
    "scientific": LOG.replace("9000", "9.000E+03").replace("50000", '"5,0000E+04"').replace("1200.50", '"$1,200.50"'),
    "another script": LOG + "擦混扮缸",
    "titled": "The log\n\n" + LOG.replace("\nE-26/7", f"\n\n2026\n{HEADINGS}\nE-26/7") + ",,,,,,,,,,1500.50,",
    "a sheet a year": workbook([["Notes to self"]], rows_of(LOG)[:3], [[], rows_of(LOG)[0], *rows_of(LOG)[3:]]),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_log_gives_the_same_rows_however_it_was_saved(tmp_path, form):
    clean, saved = (reading_of(tmp_path, "permits", content) for content in (LOG, AS_SAVED[form]))
    assert (saved.problems, saved.records) == ([], clean.records)
    assert [(one.owner, one.fee) for one in saved.records][1] == ("José Peña", Decimal("1200.50"))


def test_a_messy_workbook_is_read_and_a_column_can_be_named(tmp_path):
    first, second = reading_of(tmp_path, "permits", workbook(MESSY), fee="paid").records
    assert (first.number, first.parcel, first.issued) == ("E-19-1", "061500010001", date(2019, 5, 20))
    assert (first.disturbed_sqft, second.disturbed_sqft, first.fee, second.address) == (65340, 9000, 150, None)
    assert (second.received, second.status, second.parcel) == (date(2026, 12, 1), "issued", "061500020002")


@pytest.mark.parametrize(
    ("old", "new", "column", "cause"),
    [
        ("2026-12-14", "14/12/2026", "Issued", "the day first"),
        ("2026-12-14", "12.04.2026", "Issued", "for certain"),
        ("2026-12-14", "46370", "Issued", "count of days"),
        ("2026-12-14", "Dec 2026", "Issued", "its month, day and year"),
        ("2026-12-14", "2027-12-14", "Issued", "in the future"),
        ("061500020002", "6.15E+10", "Parcel", "lost digits"),
        ("061500020002", "61500020002", "Parcel", "leading zero"),
        ("9000", "9.000", "Disturbed (sq ft)", "decimal point"),
        ("9000", "$9000", "Disturbed (sq ft)", "an amount of money"),
        ("9000", "9E+999999999", "Disturbed (sq ft)", "far too large"),
        ("9000,150.00", "9000,15%", "Fee", "a percentage"),
        ("Issued,9000", "Pending,9000", "Status", "as a paper application"),
        ("2027-06-12,Issued", ",", "Status", "no status and no expiration date"),
        ("9000", "9", "Disturbed (sq ft)", "cut at a comma"),
        ("E-26/7", "2026-07-01", "Permit No", "a figure or a date"),
        ("E-26/7", "2.026E+11", "Permit No", "a figure or a date"),
        ("E-26/7", "#REF!", "Permit No", "not a permit number"),
        ("E-26/7", "S-19-1", "Permit No", "Row 3 has the same number"),
        ('"Oak, Ash & Co"', "Oak, Ash, Elm & Co", None, "more cells than"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named_by_row_and_column(tmp_path, old, new, column, cause):
    reading = reading_of(tmp_path, "permits", LOG.replace(old, new))
    assert [(one.row, one.column, cause in one.message) for one in reading.problems] == [(4, column, True)]
    assert len(reading.records) == 3


def test_an_area_with_no_unit_is_not_guessed():
    with pytest.raises(cells.Unclear, match="acres or square feet"):
        cells.sqft("2.5", "")


def bomb():
    output = io.BytesIO(workbook(rows_of(LOG)))
    with zipfile.ZipFile(output, "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/worksheets/sheet9.xml", b" " * 2**26)
    return output.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (bomb, "would unpack to 64 MB"),
        (lambda: workbook([*rows_of(LOG), *[[]] * 1_000_000, [*[None] * 16_000, "x"]]), "stray cell"),
        (lambda: workbook(rows_of(LOG))[:900], "damaged"),
        (lambda: workbook([*rows_of(LOG)[:2], ["E-2", "EC", 61500020002]], formats="000000000000"), "leading zero"),
        (lambda: HEADINGS + "\nE-1,EC" * 100_000, "more than 20,000 rows"),
        (lambda: LOG + 'E-1,"EC', "Row 6 has a quotation mark"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\x81\x8d", "not CSV, Excel or GeoJSON"),
        (lambda: "Colour,Size,Shape\nred,1,round", "No column was found for the permit number and type"),
        (lambda: "", "no rows"),
        (lambda: LOG + HEADINGS.replace("Address,Owner", "Owner,Address"), "headings differ"),
        (lambda: LOG.encode() + "Peña".encode("cp1252"), "garbled"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_quickly_with_its_cause(tmp_path, content, cause):
    content, started = content(), time.perf_counter()
    assert cause in " ".join(one.message for one in reading_of(tmp_path, "permits", content).problems)
    assert time.perf_counter() - started < 20


def test_the_limit_on_rows_is_exact(tmp_path, monkeypatch):
    for most, problems in (4, 0), (3, 1):
        monkeypatch.setattr(permit_log, "LAYOUT", replace(permit_log.LAYOUT, most_rows=most))
        assert len(reading_of(tmp_path, "permits", LOG).problems) == problems


def test_old_permits_keep_their_numbers_start_nothing_and_are_imported_once(office, tmp_path):
    imported(tmp_path, "permits", LOG)
    assert imported(tmp_path, "permits", LOG)["lines"] == ["0 new permits", "4 already imported, and left unchanged"]
    assert [(one.number, one.status) for one in Permit.objects.standing()] == [
        ("E-19-1", "Closed"),
        ("S-19-1", "Closed"),
        ("E-26/7", "In force"),
    ]
    assert [model.objects.count() for model in (Project, Deadline, Task, Message, Letter)] == [3, 0, 0, 0, 0]
    assert "E-26/7 is in force" in office.browser().read(reverse("find_permit") + "?number=e-26/7")
    assert "closed on" not in office.browser().read(Permit.objects.get(number="E-19-1").public_url)


@pytest.mark.parametrize("ordinance", ["hales-corners", "black-earth"])
def test_a_tracked_permit_is_inspected_like_any_other_and_an_old_pond_can_be_kept(db, tmp_path, ordinance):
    office = Office(ordinance)
    imported(tmp_path, "permits", LOG, track=ordinance == "black-earth")
    permit, old = (Permit.objects.get(number=number) for number in ("E-26/7", "S-19-1"))
    if not permit.tracked:
        assert owing(permit) == {}
        track(permit, by=office.clerk)
    assert owing(permit) != {}
    office.inspect(permit, fault_due="2027-03-05")
    assert "2027-03-05" in owing(permit).values()
    pond = practices.add(old, by=office.clerk, name="Pond", kind="Wet pond")
    assert office.inspect(pond, "maintenance").result == "nothing to correct"
    clerk = office.browser(office.clerk)
    for review in (
        one for project in Project.objects.all() for each in project.applications.all() for one in each.reviews.all()
    ):
        pages = [review, review.project, review.application, *filter(None, [review.permit])]
        assert all(review.number in clerk.read(one.get_absolute_url()) for one in pages)


def test_a_new_application_passes_over_an_old_number_and_an_old_one_cannot_take_a_new(office, tmp_path):
    imported(tmp_path, "permits", LOG.replace("E-26/7", "EC-2027-0001"))
    assert office.submitted().number == "EC-2027-0002"
    [problem] = reading_of(tmp_path, "permits", LOG.replace("E-26/7", "EC-2027-0002"), office.village).problems
    assert "already given the number" in problem.message


def test_the_command_imports_all_or_nothing(office, tmp_path, capsys):
    (path := tmp_path / "log.csv").write_text(LOG.replace("Withdrawn", "Lost"))
    with pytest.raises(SystemExit, match="1"):
        call_command("import_permits", path, "--json")
    said = json.loads(capsys.readouterr().out)
    assert ([one["row"] for one in said["problems"]], said["rows"][1]["fee"]) == ([5], 1200.5)
    path.write_text(LOG)
    call_command("import_permits", path, "--dry-run")
    assert Project.objects.count() == 0
    call_command("import_permits", path)
    assert "Imported: 4 new permits." in capsys.readouterr().out


def test_a_refresh_updates_owners_keeps_outlines_and_points_out_a_sold_pond(office, tmp_path):
    _, permit = office.permits()
    imported(
        tmp_path,
        "parcels",
        geojson(("6150042000", "12 TEST ST", "APPLICANT, TEST"), ("ROW", "", ""), ("7771", "", "A")),
    )
    refresh = (
        "PIN,Owner,Owner 2,Mail Address,Mail City,Mail Zip\n615-0042-000,NEW BUYER,CO BUYER,1 Far Rd,Away,53001\n7771,B"
    )
    outcome = imported(tmp_path, "parcels", refresh)
    assert [(one["old"], one["new"]) for one in outcome["new_keepers"]] == [("APPLICANT, TEST", "NEW BUYER & CO BUYER")]
    parcel = permit.project.parcels.get()
    assert (parcel.mailing_address, parcel.point, bool(parcel.outline)) == (
        "1 Far Rd, Away, 53001",
        (-88.049, 42.9405),
        True,
    )
    page = office.browser(office.clerk).read(parcel.get_absolute_url())
    assert [words in page for words in ("Check who is responsible", "APPLICANT, TEST", permit.number)] == [True] * 3
    assert imported(tmp_path, "parcels", refresh)["lines"][::2] == ["0 new parcels", "2 unchanged"]
    assert Parcel.objects.count() == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (geojson(("1001", "", "A")).replace("42.94", "284112.5"), "not in Wisconsin"),
        ("PIN,Owner,Lat,Lon\n1001,A,-88.05,42.94", "not in Wisconsin"),
        ("PIN,Owner\n1001,A\n1001,B", "with another owner"),
        (geojson(("1001", "", "A"))[:-20], "cut short"),
    ],
)
def test_a_parcel_that_cannot_be_right_is_a_problem(tmp_path, content, cause):
    assert [cause in one.message for one in reading_of(tmp_path, "parcels", content).problems] == [True]


def test_two_parcels_in_a_cell_stay_two_and_a_firm_named_total_is_no_total(tmp_path):
    [first, *_] = reading_of(tmp_path, "permits", LOG.replace("061500010001", "061500010001/061500010002")).records
    assert first.parcels == ["061500010001", "061500010002"]
    assert len(reading_of(tmp_path, "parcels", "Owner,PIN,Address,Acres\nTotal Lawn Care,1001,1 A St,").records) == 1


def test_another_permit_under_an_imported_number_is_not_taken_for_a_repeat(office, tmp_path):
    imported(tmp_path, "permits", LOG)
    [problem] = reading_of(tmp_path, "permits", LOG.replace("7,Erosion", "7,Stormwater"), office.village).problems
    assert "Another permit with this number" in problem.message


def test_an_old_permit_does_not_displace_the_present_one_in_the_zoning_answer(office, tmp_path):
    parcel = office.permit(parcels="061500010001").project.parcels.get()
    imported(tmp_path, "permits", LOG)
    assert clearance(office.village, parcel).may_issue is True
    assert "E-26/7 (in force)" in clearance(office.village, Parcel.objects.get(key="061500020002")).why


def test_all_of_a_rows_problems_are_told_at_once(tmp_path):
    log = "Permit no,Type,Address,Received,Issued,Status,Fee\nE-1,EC,1 Elm,1/5/2020,1/9/2020,closed,5\n"
    problems = reading_of(tmp_path, "permits", log + "E-1,,,2/30/2020,1/9/2099,closed,lots\n").problems
    said = ["not a real date", "not a number", "Enter erosion or", "neither a parcel", "in the future", "same number"]
    assert [words in one.message for words, one in zip(said, problems, strict=True)] == [True] * 6


def test_a_type_can_be_written_as_the_pack_names_it(db, tmp_path):
    village = Office(str(Path(__file__).parents[1] / "ordinances" / "pine-hollow")).village
    rows = [
        f"{number},{kind},1 Elm,1/9/2020,closed" for number, kind in enumerate(["clearing", "Clearing permit", "EC"])
    ]
    (path := tmp_path / "log.csv").write_text("\n".join(["Permit no,Type,Address,Issued,Status", *rows]))
    reading = examine("permits", path, {}, village)
    assert [one.type for one in reading.records] == ["clearing"] * 2
    assert [one.message for one in reading.problems] == ["“EC” is not clearing."]
