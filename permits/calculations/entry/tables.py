"""The tables in which a drainage study is typed. Where it can be, a column's key is the network's name for it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ordinances.numbers import PLAIN
from permits.calculations import tables as boxes
from ui.fields import Line, Number
from ui.rows import Column, Rows, Word

YES_NO = {"yes": ["y", "true"], "no": ["n", "false"]}
MOST_PLACES = 9000  # A removed row leaves a gap, so that no open page can write over another row.
_CELL = re.compile(r"([a-z]+)-(0|[1-9]\d{0,3})-(\w+)", re.ASCII)


@dataclass(frozen=True)
class Table:
    """A cell is named like `covers-3-acres`. The `rare` columns are folded away."""

    key: str
    title: str
    noun: str
    hint: str
    columns: Sequence[Column]
    example: str
    most: int
    rare: Sequence[str] = ()

    def cell(self, place: int, column: str) -> str:
        return f"{self.key}-{place}-{column}"

    @cached_property
    def headings(self) -> dict[str, str]:
        return {column.key: column.heading for column in self.columns}

    def typed_rows(self, typed: Mapping[str, str]) -> dict[int, dict[str, str]]:
        """This table's cells that are not empty, by the place of their row."""
        rows: dict[int, dict[str, str]] = {}
        for name, text in typed.items():
            match = _CELL.fullmatch(name)
            if match and match[1] == self.key and match[3] in self.headings and text.strip():
                rows.setdefault(int(match[2]), {})[match[3]] = text
        return dict(sorted(rows.items()))

    def as_typed(self, rows: Mapping[int, Mapping[str, str]]) -> dict[str, str]:
        typed = {}
        for place, row in rows.items():
            for column, text in row.items():
                typed[self.cell(place, column)] = text
        return typed

    def paste_box(self) -> Rows:
        hint = "Copy the rows with their headings, in any order. They are added to those above."
        return Rows(self.columns, label="Rows to add", help_text=hint, example=self.example, most=self.most)


def _text(key: str, heading: str, *also: str, required: bool = False, most: int = 200) -> Column:
    return Column(key, heading, Line(max_length=most, required=required), also)


def _figure(key: str, heading: str, *also: str, unit: str = PLAIN, required: bool = False) -> Column:
    field = Number(unit=unit, required=required, signed=unit == "feet", max_digits=30, decimal_places=20)
    return Column(key, heading, field, also)


def _word(key: str, heading: str, spellings: Mapping[str, Sequence[str]], *, required: bool = False) -> Column:
    return Column(key, heading, Word(spellings, required=required))


def _part_of(heading: str, *also: str) -> Column:
    return replace(_text("of", heading, *also, required=True), repeats=True)


WHEN = Column("when", "When", Word(boxes.WHEN), ["Condition"])
WHICH = Column("when", "When, if two have that name", Word(boxes.WHEN, required=False), ["When", "Condition"])
TO = _text("to", "Drains to", "To", "Discharge point", "Outfall")
LACKS = _text("lacks", "Why it cannot be recomputed", most=5000)
_OF_AREA = _part_of("Area", *boxes.OF_AREA.also)
_COUNTS = ("count", "openings", "end_contractions")

_OPENING = ("invert_ft", "diameter_in", "width_in", "height_in")
# The figures that each kind of outlet takes.
OUTLET_FIGURES = {
    "culvert": (*_OPENING, "outlet_invert_ft", "length_ft", "n", "ke", "cc"),
    "orifice": (*_OPENING, "c"),
    "grate": (*_OPENING, "c", "openings", "frame_width_in", "frame_height_in", "limited_to_weir_flow"),
    "weir": ("invert_ft", "length_ft", "breadth_ft", "c", "coefficients", "end_contractions"),
    "notch": ("invert_ft", "angle_degrees", "c"),
    "rated": ("rows",),
    "exfiltration": ("invert_ft", "inches_per_hour", "over"),
}
OF_ANY_OUTLET = ("of", "name", "kind", "through", "count", "to", "discarded", "when")

POINTS = Table(
    "points",
    "Discharge points",
    "Discharge point",
    "Name each place where water leaves the site. An area, pond or reach can then drain to that name. "
    "If the point is itself one of those, say which.",
    [
        _text("name", "Name", "Discharge point", "Point", "Outfall", required=True),
        _text("before", "Node before", "Before"),
        _text("after", "Node after", "After"),
    ],
    "South ditch",
    most=boxes.MOST_POINTS,
    rare=["before", "after"],
)
AREAS = Table(
    "areas",
    "Drainage areas",
    "Area",
    "List the areas before the work and after it. Each drains to a pond, a reach or a discharge point. "
    "Leave the time of concentration (Tc) empty if you will give the flow path.",
    [
        _text("name", "Name", "Area", *boxes.OF_AREA.also, required=True),
        WHEN,
        TO,
        _figure("tc_minutes", "Tc (min)", "Tc (minutes)", unit="minutes"),
        _word("weighted_runoff", "Weighted Q, with no composite CN", YES_NO),
        LACKS,
    ],
    "Field, before, South ditch, 18\nLot, after, Pond 1, 8",
    most=400,
    rare=["weighted_runoff", "lacks"],
)
COVERS = Table(
    "covers",
    "What covers each area",
    "Cover",
    "Give the curve number (CN) that the design uses. Or leave it empty, and give a cover from the list below "
    "with its soil group: the ordinance's number is then used. An empty Area means the one above.",
    [
        _OF_AREA,
        boxes.COVERS.columns[1],
        _text("cover", "Cover", "Land use", "Land cover", "Description", most=480),
        *boxes.COVERS.columns[3:],
        WHICH,
    ],
    "Field, 2.8, row crops straight row good, B\nLot, 1.4, Parking, , , 98",
    most=3000,
    rare=["impervious", "unconnected", "when"],
)
PATHS = Table(
    "paths",
    "Flow paths",
    "Segment",
    "An area's Tc is worked out from its path, if it has one. For sheet flow, give Manning's n or a surface from the "
    "list below. For a channel, give Manning's n, the flow area and the wetted perimeter.",
    [_OF_AREA, *boxes.PATHS.columns[1:], WHICH],
    boxes.PATHS.example,
    most=1000,
    rare=["flow_sqft", "perimeter", "when"],
)
PONDS = Table(
    "ponds",
    "Ponds",
    "Pond",
    "List each pond, basin and rain garden. Give a wet pond's normal water level, and none for a dry basin.",
    [
        _text("name", "Name", "Pond", "Basin", required=True),
        WHEN,
        TO,
        _figure("start_ft", "Water level at the start (ft)", "Starting elevation (ft)", unit="feet"),
        LACKS,
    ],
    "Pond 1, after, South ditch, 810",
    most=200,
    rare=["lacks"],
)
STORAGE = Table(
    "storage",
    "Each pond's storage",
    "Stage",
    "From the bottom up, give each elevation with its area, or else with the volume so far. Name the parts of a pond "
    "that has several, such as stone under a basin. Give the voids and the shape on a part's first row.",
    [
        _part_of("Pond", "Name", "Basin"),
        _figure("elevation", "Elevation (ft)", "Stage (ft)", *boxes.STAGE.also, unit="feet", required=True),
        _figure("sqft", "Area (sq ft)", "Area (sf)", "Surface area (sq ft)"),
        _figure("cuft", "Volume (cu ft)", "Storage (cu ft)", "Storage (cf)"),
        _text("part", "Part"),
        _figure("voids", "Voids (%)", unit="%"),
        _word("method", "Shape", {"prismatic": [], "conic": []}),
        WHICH,
    ],
    "Pond 1, 810, 4000\nPond 1, 814, 9500\nPond 1, 808, 4000, , Stone, 40\nPond 1, 810, 4000, , Stone",
    most=3000,
    rare=["method", "when"],
)
OUTLETS = Table(
    "outlets",
    "Each pond's outlets",
    "Outlet",
    "An orifice or a grate in a riser goes through the culvert that drains it. Give an opening's diameter, or its "
    "width and height. A coefficient that is left empty takes its usual value.",
    [
        _part_of("Pond", "Basin"),
        _text("name", "Name", "Outlet", required=True),
        _word("kind", "Kind", dict.fromkeys(OUTLET_FIGURES, ()) | {"notch": ["V-notch"]}, required=True),
        _figure("invert_ft", "Invert or crest (ft)", "Invert (ft)", "Elevation (ft)", "Stage (ft)", unit="feet"),
        _figure("diameter_in", "Diameter (in)", unit="inches"),
        _text("through", "Goes through"),
        _figure("length_ft", "Length (ft)", unit="feet"),
        _figure("outlet_invert_ft", "Outlet invert (ft)", unit="feet"),
        _figure("n", "Manning's n", "n"),
        _figure("inches_per_hour", "Rate (in/hr)"),
        _figure("angle_degrees", "Angle (degrees)"),
        _text("rows", "Elevation and cfs, as 810 0; 812 3.5", "Rating", most=8000),
        _figure("width_in", "Width (in)", unit="inches"),
        _figure("height_in", "Height (in)", unit="inches"),
        _figure("count", "How many"),
        _figure("c", "Coefficient", "C"),
        _figure("ke", "Entrance loss, Ke", "Ke"),
        _figure("cc", "Contraction, Cc", "Cc"),
        _figure("openings", "Openings in the grate"),
        _figure("frame_width_in", "Frame width (in)", unit="inches"),
        _figure("frame_height_in", "Frame length (in)", unit="inches"),
        _word("limited_to_weir_flow", "Limited to weir flow", YES_NO),
        _figure("breadth_ft", "Breadth (ft)", unit="feet"),
        _figure("end_contractions", "End contractions"),
        _text("coefficients", "Head and C, as 0.2 2.5; 1 2.7", "Coefficients", most=2000),
        _word("over", "Soaks through", {"surface": ["surface area"], "wetted": ["wetted area"]}),
        _text("to", "Drains to, if not where the pond does", "Drains to"),
        _word("discarded", "Its water is lost to the ground", YES_NO),
        WHICH,
    ],
    "Pond 1, Pipe, culvert, 810, 12, , 40, 809.6, 0.013\nPond 1, Low, orifice, 810, 4, Pipe",
    most=1000,
    rare=[
        *_COUNTS,
        *("width_in", "height_in", "c", "ke", "cc", "frame_width_in", "frame_height_in", "limited_to_weir_flow"),
        *("breadth_ft", "coefficients", "over", "to", "discarded", "when"),
    ],
)
REACHES = Table(
    "reaches",
    "Reaches and junctions",
    "Reach",
    "Give a pipe's diameter, or a channel's depth with its bottom width and sides. "
    "A row with no figures is a junction, where flows only add.",
    [
        _text("name", "Name", "Reach", required=True),
        WHEN,
        TO,
        _figure("length_ft", "Length (ft)", unit="feet"),
        _figure("slope", "Slope (%)", unit="%"),
        _figure("n", "Manning's n", "n"),
        _figure("diameter_in", "Diameter (in)", unit="inches"),
        _figure("depth_ft", "Depth (ft)", unit="feet"),
        _figure("bottom_ft", "Bottom width (ft)", unit="feet"),
        _figure("side_slope", "Sides (run per foot of rise)", "Side slope"),
        LACKS,
    ],
    "Swale, after, South ditch, 120, 1, 0.03, , 1.5, 2, 3",
    most=400,
    rare=["lacks"],
)
TABLES = {table.key: table for table in (POINTS, AREAS, COVERS, PATHS, PONDS, STORAGE, OUTLETS, REACHES)}

# How a cell's text becomes the network's value.
WHOLE_NUMBERS = _COUNTS
PERCENTS = ("voids", "slope")
PAIRS = ("rows", "coefficients")
FLAGS = ("discarded", "limited_to_weir_flow")
SIDES = {"opening_in": ("width_in", "height_in"), "frame_in": ("frame_width_in", "frame_height_in")}
# The tables whose rows belong to a row of another.
PART_OF = {"covers": "areas", "paths": "areas", "storage": "ponds", "outlets": "ponds"}
