from django.urls import reverse

from engineering.network.model import read_site
from permits.applications.drafts import Draft
from permits.calculations import study_inputs
from permits.calculations.entry.forms import DrainageForm
from permits.calculations.entry.tables import TABLES
from permits.calculations.study import Study
from siltline.demo.figures import CALCULATIONS
from siltline.demo.report import sites
from tests.office import LARGE

PASTED = {
    "points": "South ditch",
    "areas": "Name\tCondition\tDrains to\tTc (min)\nField\tExisting\tSouth ditch\t\nLot\tProposed\tpond 1\t8",
    "covers": "Field, 2.8, row crops straight row good, B\nLot, 1.4, Parking, , , 98\n, 1.4, open space good, B, heavy",
    "paths": "Field, sheet, 100, 2, 0.17\nField, shallow unpaved, 450, 1.5",
    "ponds": "Pond 1, after, South ditch",
    "storage": TABLES["storage"].example,
    "outlets": TABLES["outlets"].example,
}


def form_of(office, typed):
    return DrainageForm({}, saved=typed, rules=office.village.pack().permits["stormwater"])


def test_rows_take_the_place_of_the_boxes_and_are_pasted_corrected_and_recomputed(black_earth):
    draft, me = black_earth.draft(**LARGE | CALCULATIONS), black_earth.browser(black_earth.applicant)
    section = reverse("section", args=[draft.pk, "hydrology-stormwater"])
    # Answers in the five boxes still open, until they are removed.
    assert "Pond 1, 813.5, , 6" in me.read(section)
    assert me.get(f"{section}rows/areas/").url == section
    assert len(Draft(draft).plans["stormwater"].contents().calculations["areas"]) == 3
    me.post(f"{section}remove/")
    assert "Or enter it by hand" in me.read(section)

    for table, text in PASTED.items():
        assert me.post(f"{section}rows/{table}/", {"paste": text}).status_code == 302
    study = Draft(draft).plans["stormwater"].drainage.study
    [field], [lot], [pond] = study.before.areas, study.after.areas, study.after.ponds
    assert (field.cn, [cover.cn for cover in lot.covers], lot.to) == (68, [98, 74], "Pond 1")
    assert round(field.tc_minutes) == 15
    assert [part.voids for part in pond.storage] == [1, 0.4]
    assert [(outlet.kind, outlet.through) for outlet in pond.outlets] == [("culvert", None), ("orifice", "Pipe")]
    inputs = study_inputs.tables(Draft(draft).plans["stormwater"].contents().calculations)
    assert next(inputs)["rows"][0] == ["Field", "sheet", "100", "2", "0.17"]
    assert "now holds the recomputed" in me.post(section, {"fill_peaks": ""}, follow=True).text
    assert [row["storm_years"] for row in Draft(draft).plans["stormwater"].contents().figures["peaks"]] == [
        "2",
        "10",
        "100",
    ]

    ponds = f"{section}rows/ponds/"
    row = {"ponds-0-name": "Pond 1", "ponds-0-when": "after", "ponds-0-to": "North ditch"}
    refused = me.post(ponds, row | {"ponds-0-start_ft": "high", "paste": "Pond 2, soon"})
    assert "Row 1: " in refused.context["form"].errors["ponds-0-start_ft"][0]
    assert "Line 1, When" in refused.text
    assert "Pond 2, soon" in refused.text
    me.post(ponds, row)
    assert "Ponds, row 1, Drains to: “North ditch” is not a discharge point" in me.read(section)
    assert "ponds-0-to" in me.get(f"{ponds}?check").context["form"].errors
    assert not Draft(draft).sections["hydrology-stormwater"].done

    # One page is left open while the table is saved from another.
    opened = me.get(ponds)
    me.post(ponds, row | {"ponds-0-name": "Their pond"})
    clash = me.send(ponds, row | {"ponds-0-name": "My pond"}, opened=opened)
    assert "saved other answers" in clash.text
    assert clash.context["differences"] == [("Name", "Their pond")]
    assert 'value="My pond"' in clash.text

    # A page holds only some of a long table's rows, and leaves the others alone.
    me.post(ponds, row | {"paste": "".join(f"Basin {number}, after\n" for number in range(31))})
    kept = {"ponds-31-name": "Last", "ponds-31-when": "after"}
    me.post(f"{ponds}?row=31", kept | {"ponds-30-name": "Gone", "remove-30": "on"})
    names = [row.cells["name"] for row in Draft(draft).plans["stormwater"].drainage.rows["ponds"]]
    assert (len(names), names[0], names[-2:]) == (31, "Pond 1", ["Basin 28", "Last"])


def test_any_study_becomes_rows_that_give_it_back_and_a_fault_names_its_cell(office):
    after = sites.AFTER.model_dump(mode="json")
    after["areas"][2] |= {"weighting": "runoff", "lacks": ["the SBUH method", "base flow"]}
    after["ponds"][0]["storage"].append({"volumes": [[-1, 0], [810, 1 / 3]], "voids": 0.35})
    after["ponds"][0]["outlets"] += [
        {"name": "pump", "kind": "rated", "rows": [[810, 0], [812, 1.5]], "to": "1L: South ditch"},
        {"name": "v", "kind": "notch", "invert_ft": 811, "angle_degrees": 90, "count": 2, "discarded": True},
        {"name": "bars", "kind": "grate", "invert_ft": 813, "opening_in": [2, 3], "frame_in": [24, 24], "openings": 9},
        {"name": "w", "kind": "weir", "invert_ft": 814, "length_ft": 3, "coefficients": [[0.2, 2.5], [1, 2.7]]},
    ]
    point = {"name": "Ditch", "before": "1L: South ditch", "after": "1L: South ditch"}
    study = Study(before=sites.BEFORE, after=read_site(after), points=[point])
    typed = DrainageForm.typed_from({"study": study.stored()})
    assert form_of(office, typed).given()["study"] == study.stored()

    for change, fault in [
        ({"covers-1-cn": "120"}, "What covers each area, row 2, CN: The curve number is 120"),
        ({"covers-0-of": "Lawn"}, "row 1, Area: There is no “Lawn” before under “Drainage areas”"),
        ({"areas-1-tc_minutes": ""}, "row 2, Tc (min): Enter a Tc, or give"),
        ({"areas-2-name": "1s: parking"}, "row 3, Name: Something else after the work is named"),
        ({"areas-2-to": "1S: Parking"}, "is an area, which takes only rain"),
        ({"storage-1-elevation": "805"}, "row 2, Elevation (ft): It must be above the 806 ft"),
        ({"storage-0-voids": "140"}, "row 1, Voids (%): This must be at most 100"),
        ({"outlets-0-n": ""}, "row 1, Manning's n: Enter a figure"),
        ({"outlets-1-length_ft": "3"}, "row 2, Length (ft): An outlet of the kind “orifice” has no such figure"),
        ({"outlets-1-through": "riser"}, "row 2, Goes through: “1P: Wet pond” has no outlet named “riser”"),
        ({"outlets-4-rows": "810, 0"}, "Give pairs of figures"),
        ({"outlets-5-count": "1.5"}, "How many: Enter a whole number"),
        ({"outlets-6-height_in": ""}, "Height (in): Give both sides"),
        ({"reaches-1-depth_ft": ""}, "row 2, Depth (ft): Give either"),
        ({"points-0-after": "9P"}, "Node after: There is no area, pond or reach named “9P”"),
        ({"points-1-name": "Creek"}, "row 2, Name: Nothing drains to “Creek”"),
    ]:
        form = form_of(office, typed | change)
        assert fault in str(form.faults[0])
        assert (form.is_valid(), form.given()) == (False, {})
