"""What Excel, ArcGIS and the counties really put in a file."""

import io
import json

import pytest
from xlsxwriter import Workbook

from permits.issued.models import Permit
from permits.practices import actions as practices
from records.projects.models import Parcel
from tests.reports.files import HEADINGS, LOG, geojson, imported, reading_of, rows_of, workbook

pytestmark = pytest.mark.usefixtures("clock")


def test_hidden_sheets_are_named_and_left_out_and_hidden_rows_are_pointed_out(tmp_path):
    headings, *rows = rows_of(LOG)
    output = io.BytesIO()
    with Workbook(output) as book:
        old, log, lists = (book.add_worksheet(name) for name in ("Old", "Log", "Lists"))
        for sheet, its_rows in (old, rows[:1]), (log, rows[1:3]), (lists, rows[3:]):
            for number, row in enumerate([headings, *its_rows]):
                sheet.write_row(number, 0, row)
        old.write_formula("M2", "=1/0", value="#DIV/0!")
        log.set_row(2, options={"hidden": True})
        log.activate()
        old.hide()
        lists.very_hidden()
    reading = reading_of(tmp_path, "permits", output.getvalue())
    assert (reading.problems, [permit.number for permit in reading.records]) == ([], ["S-19-1", "E-26/7"])
    assert [(remark.row, remark.message[:18]) for remark in reading.warnings] == [
        (None, "Sheet “Old” is hid"),
        (3, "This row is hidden"),
        (None, "Sheet “Lists” is h"),
    ]


def test_other_ways_of_giving_no_owner_are_not_names(tmp_path):
    blanks = ["NOT AVAIL", "OWNER NOT FOUND", "#REF!", "TO BE DETERMINED", "NO NAME ON FILE", "AVAILABLE UPON REQUEST"]
    names = ["TOBE FOUND", "#1 STORAGE LLC"]
    rows = [f"61500{place}0001,{owner}" for place, owner in enumerate(blanks + names)]
    reading = reading_of(tmp_path, "parcels", "\n".join(["PIN,Owner", *rows]))
    assert [parcel.owner for parcel in reading.records] == [None] * len(blanks) + names


def test_a_layer_that_the_server_cut_off_is_refused_wherever_it_says_so(tmp_path):
    layer = json.loads(geojson(("1001", "", 'Said "exceededTransferLimit": true')))
    flag = {"exceededTransferLimit": True}
    in_layers = {"layers": [{"featureSet": layer | flag}]}
    for cut in flag | layer, layer | flag, layer | {"properties": flag}, {"metadata": flag} | layer, in_layers:
        reading = reading_of(tmp_path, "parcels", json.dumps(cut, indent=1))
        assert (reading.records, ["is incomplete" in problem.message for problem in reading.problems]) == ([], [True])
    assert reading_of(tmp_path, "parcels", json.dumps(layer | {"exceededTransferLimit": False})).problems == []


def test_a_map_servers_error_that_was_saved_as_the_layer_is_named(tmp_path):
    [problem] = reading_of(tmp_path, "parcels", json.dumps({"error": {"code": 500, "details": []}})).problems
    assert "report of an error" in problem.message


def test_the_json_of_arcgis_reads_like_geojson(tmp_path):
    plain = geojson(("1001", "1 Elm St", "A"))
    [feature] = json.loads(plain)["features"]
    [ring] = feature["geometry"]["coordinates"]
    own = {"features": [{"attributes": feature["properties"], "geometry": {"rings": [ring[::-1]]}}]}
    [parcel] = reading_of(tmp_path, "parcels", json.dumps(own)).records
    assert [parcel] == reading_of(tmp_path, "parcels", plain).records


def test_roads_water_and_gaps_are_skipped_and_numbers_with_letters_are_kept(tmp_path):
    labels = [
        "STH 100",
        "USH-12",
        "CTH M",
        "CTH K2",
        "I-43",
        "US 14",
        "HWY100",
        "LOT 1 (GAP)",
        "GAP_17",
        "OVERLAP 2",
        "ROW",
        "R/W 12",
        "R.O.W. 4",
        "RW-3",
        "HYDRO",
        "WATER_204",
        "RAIL 7",
        "RR 2",
        "S 108TH ST",
        "OUTLOT 3",
        "CSM 4411",
        "MUD LAKE #2",
        "SEE DEED #12",
        "000-0000-000",
        "ROW 6150042000",
    ]
    real = ["VH-747", "V3_0123", "MNFV0001999", "RW 00012", "RR-12", "CTH 00012", "6-13-123.1", "GLP 00001A"]
    rows = [(label, "", "NOT AVAILABLE") for label in labels] + [(number, "", "PAT ROW") for number in real]
    rows += [("BKFT1234567", "", ""), ("I-94", "", "WISCONSIN DOT"), ("LOT 2", "", "LEE SAMPLE")]
    reading = reading_of(tmp_path, "parcels", geojson(*rows))
    assert reading.problems == []
    assert [listed.parcel for listed in reading.records] == [*map(Parcel.key_of, real), "BKFT1234567"]
    assert len(reading.skipped) == len(labels) + 2
    assert [remark.row for remark in reading.warnings] == [len(rows) - 1, len(rows)]


def test_a_withheld_name_is_no_owner_and_no_sale(office, tmp_path):
    def county(owner, second=""):
        row = f"PIN,Owner,Owner 2,Mailing address\n061500010001,{owner},{second},NOT AVAILABLE"
        return imported(tmp_path, "parcels", row)

    imported(tmp_path, "permits", LOG.replace("José Peña", ""))
    practices.add(Permit.objects.get(number="S-19-1"), by=office.clerk, name="Pond", kind="Wet pond")
    parcel = Parcel.objects.filter(key="061500010001")
    parcel.update(owner="NOT AVAILABLE", mailing_address="PO Box 1")  # As an earlier release stored it.
    outcomes = [county("ANN LAKE", "BO LAKE"), county("ANN LAKE", "NAME WITHHELD")]
    for placeholder in "NOT AVAILABLE", "Unknown Owner", "CONFIDENTIAL", "WITHHELD AT OWNER'S REQUEST", "CURRENT OWNER":
        outcomes.append(county(placeholder))
    assert [outcome["new_keepers"] for outcome in outcomes] == [[]] * 7
    assert parcel.values_list("owner", "mailing_address", "earlier_owners").get() == (
        "ANN LAKE & BO LAKE",
        "PO Box 1",
        [],
    )
    assert [sale["old"] for sale in county("UNKNOWN BREWING LLC")["new_keepers"]] == ["ANN LAKE & BO LAKE"]


def test_utf_8_with_accents_and_chinese_is_not_taken_for_windows_text(tmp_path):
    note = "擦混扮缸" * 7
    [first, *_] = reading_of(tmp_path, "permits", LOG.replace("Café lot", note)).records
    assert (first.owner, first.notes) == ("José Peña", note)


def test_a_nul_or_an_overlong_cell_is_named_by_row_column_and_cause_in_every_format(tmp_path):
    def told(kind, content):
        problems = reading_of(tmp_path, kind, content).problems
        assert not any("\0" in problem.message or len(problem.message) > 200 for problem in problems)
        return [(problem.row, problem.column, problem.message[:20]) for problem in problems]

    nul, too_long = "The cell has a NUL c", "The cell is too long"
    damaged = LOG.replace("Lee Sample", "Lee\0Sample").replace("Café lot", "x" * 200_000)
    for encoding in "utf-8", "cp1252", "utf-16":
        assert told("permits", damaged.encode(encoding)) == [(2, "Notes", too_long), (5, "Owner", nul)]
    assert told("permits", LOG.encode("cp1252") + b"\0" * 400) == [(6, "Permit No", nul)]
    assert told("permits", LOG.replace(HEADINGS, HEADINGS + "\0")) == [(1, "Notes\u2400", nul)]
    in_excel = workbook(rows_of(LOG.replace("Café", "Caf\0").replace("2026-12-14", "9" * 300)))
    assert told("permits", in_excel) == [(2, "Notes", nul), (4, "Issued", too_long)]
    layer = geojson(("1001", "", "A\0"), ("1002", "", "B" * 191), ("1" * 300, "", "C"))
    for content in layer, layer.replace("\\u0000", "\0"):
        assert told("parcels", content) == [(1, "OwnerName", nul), (2, "OwnerName", too_long), (3, "TaxKey", too_long)]
    assert told("parcels", f"PIN,Owner,WKT\n1001,A{' ' * 300},{'1' * 200_000}") == []
