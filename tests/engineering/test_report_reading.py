"""Reading a report. Every name and figure here is invented."""

import io
import json
import re
import time

import pypdf
import pytest
from django.core.management import CommandError, call_command

from engineering.hydrographs import Storm
from engineering.network.routing import route_site
from engineering.reports import reader
from engineering.reports.reader import TooLarge, read, read_pasted
from engineering.reports.reading import Reading
from engineering.reports.sites import site_of
from siltline.demo import report

STORMS = {"2-Year": Storm(2.64, "mse3"), "100-Year, 24-hr": Storm(6.06, "type_ii")}
PAGES = report.pages(STORMS)
READING = read(PAGES)
BEFORE, AFTER = "Elm Court existing", "Elm Court proposed"
DRAINS = {"1S": "1P", "2S": "2P", "3S": "1L", "1P": "1R", "2P": "1P", "1R": "1L", "1L": None}

OLD = """Type II 24-hr 10 YR Rainfall=4.00"Birch Lane
Page 2Prepared by Example Engineering
8/4/2006HydroCAD® 7.10 s/n 000000 © 2005 HydroCAD Software Solutions LLC
Subcatchment EX1: Meadow
Runoff = 2.10 cfs @ 12.01 hrs, Volume= 0.111 of, Depth= 1.33"
Runoff by SCS TR-20 method, UH=SCS, Time Span= 0.00-48.00 hrs, dt= 0.05 hrs
Type /I 24-hr 10 YR Rainfall=4.00"
Area (sf) CN Description
28,56O 70 1/2 acre lots, 25% imp, Lot 3
* 15, 000 70 Woods
43,560 70 Weighted Average
Tc Length Slope Velocity Capacity Description
(min) (feet) (ft/ft) (ft/sec) (cfs)
4.0 Direct Entry,
0.5 120 0.0100 4.00 3.14 Circular Channel (pipe), Diam= 12.0" n= 0.013
4.5 120 Total, Increased to minimum Tc = 6.0 min
Subcatchment EX1: Meadow
Hydrograph Runoff=2.10 cfs Tc=6.0 min CN=70
Subcatchment PR1: Roofs
Runoff = 5.50 cfs @ 11.96 hrs, Volume= 0.314 af, Depth= 3.77"
Runoff by SCS TR-20 method, UH=SCS, Time Span= 0.00-48.00 hrs, dt= 0.05 hrs
Area (ac) CN Description
1.000 98 Roofs
Tc Length Slope Velocity Capacity Description
6.0 Direct Entry,
Pond 1P: Basin
Inflow Area = 1.000 ac, Inflow Depth = 3.77" for 10 YR event
Inflow = 5.50 cfs @ 11.96 hrs, Volume= 0.314 af
Outflow = 1.00 cfs @ 12.20 hrs, Volume= 0.314 af, Atten= 82%, Lag= 14.4 min
Primary = 1.00 cfs @ 12.20 hrs, Volume= 0.314 af
Routing by Stor-Ind method, Time Span= 0.00-48.00 hrs, dt= 0.05 hrs
Peak Elev= 801.30' @ 12.20 hrs Surf.Area= 0.113 ac Storage= 0.138 af
# Invert Avail.Storage Storage Description
1 800.00' 0.360 af Custom Stage Data (Prismatic) Listed below
Elevation Surf.Area Inc.Store Cum.Store
(feet) (acres) (acre-feet) (acre-feet)
800.00 0.100 0.000 0.000
802.00 0.120 0.220 0.220
Type II 24-hr 10 YR Rainfall=4.00"Birch Lane
Page 3Prepared by Example Engineering
8/4/2006HydroCAD® 7.10 s/n 000000 © 2005 HydroCAD Software Solutions LLC
Elevation Surf.Area Inc.Store Cum.Store
(feet) (acres) (acre-feet) (acre-feet)
803.00 0.160 0.140 0.360
# Routing Invert Outlet Devices
1 Primary 800.00' 15.0" x 50.0' long Culvert RCP, square edge headwall, Ke= 0.500
Outlet Invert= 799.50' S= 0.0100 '/' n= 0.013 Cc= 0.900
2 Device 1 800.00' 6.0" W x 4.0" H Vert. Orifice/Grate C= 0.600
3 Device 1 802.00' 2.0" x 2.0" Horiz. Orifice/Grate X 6.00 columns
X 6 rows C= 0.600 in 24.0" x 24.0" Grate Limited to weir flow at low heads
4 Primary 802.50' 4.0' long Sharp-Crested Rectangular Weir 2 End Contraction(s)
5 Device 1 801.50' 90.0 deg Sharp-Crested Vee/Trap Weir Cv= 2.50 (C= 3.13)
Primary OutFlow Max=1.00 cfs @ 12.20 hrs HW=801.30' (Free Discharge)
"""


def figures(reading, *left_out):
    """A reading as JSON, without the keys that are named."""

    def without(pairs):
        return {key: value for key, value in pairs if key not in left_out}

    return json.loads(reading.model_dump_json(), object_pairs_hook=without)


def changed(old, new):
    """The report with one misprint, and the page that it is on."""
    place = next(place for place, page in enumerate(PAGES) if old in page)
    return read([*PAGES[:place], PAGES[place].replace(old, new, 1), *PAGES[place + 1 :]]), place + 1


def test_a_report_is_read_whole_with_the_page_of_each_figure():
    assert READING.unread == []
    assert [(run.file, run.name, run.distribution, run.rain_inches) for run in READING.storms] == [
        (file, name, storm.distribution, storm.inches) for file in (BEFORE, AFTER) for name, storm in STORMS.items()
    ]
    run = READING.runs(AFTER)[0]
    parking, pond = run.areas["1S"], run.ponds["1P"]
    assert (parking.name, parking.acres, parking.cn, parking.tc_minutes) == ("Parking", 2.2, 88, 12)
    assert [(segment.kind, segment.length_ft) for segment in parking.segments] == [("sheet", 80), ("shallow", 290)]
    assert [outlet.kind for outlet in pond.outlets] == ["culvert", "orifice", "grate", "weir"]
    assert run.span.end_hour == 72
    assert {number: node.to for number, node in run.nodes.items()} == DRAINS
    assert READING.ends(BEFORE, "before") == READING.ends(AFTER, "after") == ["1L"]
    for number, node in run.nodes.items():
        assert re.search(f"Summary for .* {number}: {node.name}", PAGES[node.page - 1])
        assert f"{node.peak_cfs:.2f} cfs @" in PAGES[node.page_of("peak_cfs") - 1]
    assert Reading.model_validate_json(READING.model_dump_json()) == READING


def test_our_methods_reproduce_the_claims_from_what_was_read():
    for run in READING.storms:
        result = route_site(site_of(READING, run.file), Storm(run.rain_inches, run.distribution))
        for number, node in run.nodes.items():
            assert result.nodes[number].peak_cfs == pytest.approx(node.peak_cfs, abs=0.006)
        for number, pond in run.ponds.items():
            assert result.nodes[number].levels.peak_stage_ft == pytest.approx(pond.peak_elevation_ft, abs=0.006)


def fused(page):
    page = re.sub(
        r'\A(Elm Court \w+) +(.*")\n(Prepared.*?) +(Printed.*)\n(.*LLC) +(Page \d+)', r"\2\1\n\4\3\n\6\5", page
    )
    return re.sub(r"(?m)^((?:Subcatchment|Pond|Reach|Link) \w+: .*?)  +(\S.*)$", r"\2\1", page)


ORDERS = {
    "figures before names": fused,
    "a cell to a line": lambda page: re.sub(r" {2,}", "\n", page),
    "a page to a line": lambda page: " ".join(page.split()),
    "from a word processor": lambda page: page.replace('"', "\u201d").replace("'", "\u2019").replace("\n", "\r\n\r\n"),
    "the head by columns": lambda page: re.sub(
        r'\A(Elm Court \w+) +(.*")\n(Prepared.*?) +(Printed.*)\n(.*LLC) +(Page \d+)', r"\1\n\3\n\5\n\2\n\4\n\6", page
    ),
    "the head last": lambda page: "\n".join(page.split("\n")[3:] + page.split("\n")[:3]),
}


@pytest.mark.parametrize("order", ORDERS)
def test_the_order_of_the_text_changes_nothing(order):
    assert figures(read([ORDERS[order](page) for page in PAGES])) == figures(READING)


def test_pasted_text_is_paged_by_its_heads_wherever_the_pages_break():
    pasted = read_pasted("\n".join(PAGES))
    assert figures(pasted, "page", "pages") == figures(READING, "page", "pages")
    assert pasted.runs(AFTER)[0].areas["1S"].page == 2
    broken = []
    for page in PAGES[1:]:
        lines = page.split("\n")
        broken += ["\n".join(lines[:3] + lines[first : first + 3]) for first in range(3, len(lines), 3)]
    assert figures(read(broken), "page", "pages") == figures(READING, "page", "pages")


def test_an_old_version_with_both_conditions_in_one_file():
    reading = read_pasted(OLD)
    assert reading.unread == []
    (run,) = reading.storms
    meadow, pond = run.areas["EX1"], run.ponds["1P"]
    assert (run.name, run.distribution, meadow.acres, meadow.cn, meadow.tc_minutes) == ("10 YR", "type_ii", 1, 70, 6)
    assert [(stage.sqft, stage.page) for stage in pond.storage[0].stages] == [(4356, 2), (5227.2, 2), (6969.6, 3)]
    assert [node.name for node in site_of(reading, "Birch Lane", "before").nodes] == ["EX1"]
    pipe, slot, grate, weir, notch = site_of(reading, "Birch Lane", "after").ponds[0].outlets
    assert (pipe.diameter_in, pipe.length_ft, pipe.outlet_invert_ft, slot.opening_in) == (15, 50, 799.5, (6, 4))
    assert (grate.openings, grate.frame_in, weir.end_contractions, notch.angle_degrees) == (36, (24, 24), 2, 90)


@pytest.mark.parametrize(
    ("old", "new", "lack"),
    [
        ("(Free Discharge)", "TW=800.40' (Dynamic Tailwater)", "tailwater"),
        ("90.0 deg Sharp-Crested Vee/Trap Weir", "Pump", "outlet #5 (Pump"),
        ("SCS TR-20", "SBUH", "SBUH"),
        ("6.0 Direct", "0.0 Direct", "The time of concentration is 0"),
        ("802.00 0.120", "802.00 0.720", "could not be read, on page 2"),
    ],
)
def test_what_we_cannot_compute_is_named_and_not_checked(old, new, lack):
    site = site_of(read_pasted(OLD.replace(old, new)), "Birch Lane", "after")
    pond = route_site(site, Storm(4, "type_ii")).nodes["1P"]
    assert pond.peak_cfs is None
    assert lack in pond.not_checked


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("56,628", "58,628", "areas add up"),
        ("56,628   98", "56,628   93", "curve numbers average"),
        ("56,628", "56,b28", "areas add up"),
        ("121,968   68", "121,968   63", "curve number and the rain give"),
        (" 12.0     370", " 17.0     370", "travel times add up"),
        ("290   0.0100", "790   0.0100", "length and speed"),
        ("290   0.0100", "290   0.0700", "slope and surface"),
        ("n= 0.150", "n= 0.450", "slope and surface"),
        ("Span= 0.00-72.00", "Span= 0.00-12.00", "time span"),
        ("Inflow    =   4.", "Inflow    =   9.", "Inflow line is not the same"),
        ("7,200", "7,700", "stage below"),
        ("7,200", "7,2?0", "stages could not be read"),
        ("809.60'", "808.60'", "inverts"),
        ('3.0" Vert', '3.x" Vert', "outlet #2"),
        ("#4  Primary", "#4  Prirnary", "outlets"),
        ("Summary for Subcatchment 2S:", "Summ ary f0r Sub catchment", "title"),
    ],
)
def test_a_misread_figure_is_listed_with_its_page(old, new, why):
    reading, page = changed(old, new)
    assert any(why in fault.why and fault.page == page for fault in reading.unread), reading.unread


def test_stated_routing_is_taken_and_checked_and_planted_faults_read_as_printed():
    pages = report.pages({"2-Year": STORMS["2-Year"]}, wrong_inches={"2-Year": 2.4}, end_hour=20, says_routing=True)
    reading = read(pages)
    run = reading.runs(AFTER)[0]
    assert (reading.unread, run.rain_inches, run.span.end_hour) == ([], 2.4, 20)
    assert {number: node.to for number, node in run.nodes.items() if node.to_is == "stated"} == DRAINS
    astray = read([page.replace("Routed to Pond 1P", "Routed to Pond 2P", 1) for page in pages])
    assert any("not the sum" in fault.why for fault in astray.unread)


def test_a_storm_that_prints_only_the_list_of_nodes_still_has_its_peaks():
    reading = read([page for page in PAGES if "100-Year" not in page or "Time span=" in page])
    assert reading.unread == []
    for listed, whole in zip(reading.storms, READING.storms, strict=True):
        assert [(node.peak_cfs, node.to) for node in listed.nodes.values()] == [
            (node.peak_cfs, node.to) for node in whole.nodes.values()
        ]


def test_twin_areas_are_not_guessed_between():
    roofs = OLD[OLD.index("Subcatchment PR1") : OLD.index("Pond 1P")]
    reading = read_pasted(OLD + roofs.replace("PR1", "PR2"))
    assert [node.to_is for node in reading.storms[0].nodes.values()] == ["unknown"] * 4
    assert [fault.node for fault in reading.unread] == ["1P"]
    assert site_of(reading, "Birch Lane").ponds[0].lacks
    assert not site_of(reading, "Birch Lane", drains={"PR2": "1P"}).ponds[0].lacks


def test_limits_are_stated_and_junk_is_read_quickly():
    with pytest.raises(TooLarge, match="2,000"):
        read([""] * (reader.MOST_PAGES + 1))
    with pytest.raises(TooLarge, match="8,000,000"):
        read_pasted("x" * (reader.MOST_CHARACTERS + 1))
    started = time.process_time()
    for junk in ("1", "1 ", "1,", " \n", "Pond 1:", "HydroCAD 10.0 ", 'Rainfall=1"', "Elevation Voids "):
        assert read([OLD + junk * (20_000 // len(junk))]).storms
    assert time.process_time() - started < 3


def command(path):
    output = io.StringIO()
    call_command("read_report", path, stdout=output)
    return json.loads(output.getvalue())


def test_the_command_reads_a_pdf_or_text_and_says_why_it_cannot(tmp_path, capsys):
    path, pdf = tmp_path / "report", report.pdf(PAGES)
    for content in (pdf, report.text(PAGES).encode("utf-16"), report.text(PAGES).encode("cp1252")):
        path.write_bytes(content)
        assert command(path) == figures(READING)
    assert read([page.extract_text() for page in pypdf.PdfReader(io.BytesIO(pdf)).pages]) == READING
    path.write_bytes(report.pdf(["", ""]))
    with pytest.raises(SystemExit):
        call_command("read_report", path)
    assert "may be a scan" in capsys.readouterr().out
    path.write_bytes(pdf[:200])
    with pytest.raises(CommandError, match="it is damaged"):
        command(path)
