"""The tables in which a plan describes its drainage and its grading."""

from engineering.curve_numbers import SOILS
from engineering.ponds import MOST_ROWS
from engineering.soil_loss import MOST_PHASES
from ordinances.numbers import PLAIN
from ui.fields import Day, Line, Number
from ui.rows import Column, Rows, Word

MOST_AREAS = 50
MOST_POINTS = 10
MOST_PONDS = 10
# The units that a heading does not spell out.
UNITS = {"acres": "acres", "ft": "feet", "in": "inches", "min": "minutes"}


def _name(key: str, heading: str, *also: str, required: bool = True, repeats: bool = False) -> Column:
    """A column of names. `also` are other headings by which a pasted table may call it."""
    return Column(key, heading, Line(max_length=80, required=required), also, repeats)


def _figure(key: str, heading: str, *also: str, required: bool = False) -> Column:
    """A column of numbers. No heading in `also` names another unit, so such a heading is refused and never misread."""
    unit = heading.partition("(")[2].removesuffix(")") or UNITS.get(key, PLAIN)
    return Column(
        key, heading, Number(unit=UNITS.get(unit, unit), required=required, max_digits=30, decimal_places=20), also
    )


OF_AREA = _name("area", "Area", "Name", "Drainage area", "Subarea", "Subcatchment", "Watershed", repeats=True)
OF_POND = _name("pond", "Pond", "Name", "Basin", repeats=True)
STAGE = _figure(
    "stage", "Stage (ft)", "Stage", "Elevation", "Elevation (ft)", "Elevation (feet)", "Depth (ft)", required=True
)
SLOPE = _figure("slope", "Slope (%)", "Slope percent", required=True)
WHEN = {"before": ["pre", "existing", "predevelopment"], "after": ["post", "proposed", "post-development"]}
DISTURBANCE = {"heavy": ["heavily"], "light": ["lightly"], "restored": [], "none": ["undisturbed"]}
SEGMENTS = {
    "sheet": ["sheet flow"],
    "shallow unpaved": ["unpaved"],
    "shallow paved": ["paved"],
    "channel": ["channel flow", "pipe", "ditch"],
}

AREAS = Rows(
    [
        OF_AREA,
        Column("when", "When", Word(WHEN), ["Condition"]),
        _name("point", "Discharge point", "Point", "Outfall"),
        _figure("tc", "Tc (min)", "Tc (minutes)"),
        _name("pond", "Pond", "Through pond", required=False),
    ],
    label="Drainage areas",
    help_text=f"List the areas before development and after it, for up to {MOST_POINTS} discharge points. "
    "Leave the time of concentration (Tc) empty if you give the area's flow path.",
    example="Field, before, South ditch\nLot, after, South ditch, 8, Pond 1",
    most=MOST_AREAS,
)
COVERS = Rows(
    [
        OF_AREA,
        _figure("acres", "Acres", "Area (acres)", "Area (ac)", required=True),
        _name("cover", "Cover", "Land use", "Land cover", "Description", required=False),
        Column("soil", "Soil", Word({soil: [f"HSG {soil}"] for soil in SOILS}, required=False), ["Soil group", "HSG"]),
        Column("disturbance", "Disturbance", Word(DISTURBANCE, required=False)),
        _figure("cn", "CN", "Curve number", "RCN"),
        _figure("impervious", "Impervious (%)"),
        _figure("unconnected", "Unconnected (%)"),
    ],
    label="What covers each area",
    help_text="Give a cover from the list below and its soil group, or else a curve number.",
    example="Field, 2.8, row crops straight row good, B\nLot, 1.4, impervious\nLot, 1.4, open space good, B, heavy",
    most=300,
)
PATHS = Rows(
    [
        OF_AREA,
        Column("kind", "Flow", Word(SEGMENTS), ["Kind", "Type", "Segment"]),
        _figure("length", "Length (ft)", "Length", "Length (feet)", required=True),
        SLOPE,
        _name("n", "Manning's n", "n", "Surface", required=False),
        _figure("flow_sqft", "Flow area (sq ft)", "Flow area (sf)"),
        _figure("perimeter", "Wetted perimeter (ft)", "Wetted perimeter"),
    ],
    label="Flow paths",
    help_text="For sheet flow, give Manning's n or a surface from the list below. "
    "For a channel, give Manning's n, the flow area and the wetted perimeter.",
    example="Field, sheet, 100, 2, 0.17\nField, shallow unpaved, 450, 1.5\nField, channel, 300, 0.8, 0.035, 6, 9",
    most=200,
)
PONDS = Rows(
    [
        OF_POND,
        STAGE,
        _figure("sqft", "Area (sq ft)", "Area (sf)", "Surface area (sq ft)"),
        _figure("storage", "Storage (cu ft)", "Storage (cf)", "Volume (cu ft)"),
        _figure("cfs", "Discharge (cfs)", "Outflow (cfs)"),
    ],
    label="Ponds",
    help_text=f"Describe up to {MOST_PONDS} ponds, each from its normal water level upward. At each stage, give the "
    "surface area and list the outlets below, or else give the storage and the discharge.",
    example="Pond 1, 810, 4000\nPond 1, 814, 9500",
    most=MOST_ROWS,
)
OUTLETS = Rows(
    [
        OF_POND,
        STAGE,
        _figure("diameter", "Orifice diameter (in)", "Diameter (in)"),
        _figure("length", "Weir length (ft)", "Length (ft)"),
        _figure("coefficient", "Coefficient"),
    ],
    label="Outlets",
    help_text="The stage is an orifice's invert, or a weir's crest.",
    example="Pond 1, 810, 4\nPond 1, 813, , 6",
    most=50,
)
PHASES = Rows(
    [
        _name("phase", "Phase", "Activity", "Name"),
        Column("first_day", "First day", Day(), ["Start", "Start date", "Begin date"]),
        Column("last_day", "Last day", Day(), ["End", "End date"]),
        _figure("k", "K", "K factor", required=True),
        SLOPE,
        _figure("length", "Length (ft)", "Slope length (ft)", "Length", required=True),
        _figure("c", "C", "C factor", required=True),
        _figure("efficiency", "Efficiency (%)", "Efficiency"),
    ],
    label="Phases",
    help_text="Describe the slope that loses the most soil, from first grading to stabilization. "
    "The efficiency is the percentage of that soil which the practices catch.",
    example="Bare, 5/1/2027, 6/30/2027, 0.32, 4, 150, 1, 40\nMulched, 7/1/2027, 9/15/2027, 0.32, 4, 150, 0.2, 40",
    most=MOST_PHASES,
)
