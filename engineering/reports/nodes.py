"""The nodes of a report, as printed for one storm. A figure that could not be read is None."""

from typing import Literal

from pydantic import BaseModel

Condition = Literal["before", "after"]


class Cover(BaseModel):
    """One row of a subcatchment's table of areas."""

    acres: float
    cn: float
    description: str
    page: int


class Segment(BaseModel):
    """One row of the table that adds up to a time of concentration."""

    kind: Literal["sheet", "shallow", "channel", "direct", "other"]
    minutes: float
    length_ft: float | None = None
    slope: float | None = None
    velocity_fps: float | None = None
    n: float | None = None
    two_year_inches: float | None = None
    kv_fps: float | None = None  # The speed of shallow flow, over the root of its slope.
    description: str
    page: int


class Stage(BaseModel):
    elevation_ft: float
    sqft: float | None = None
    added_cuft: float | None = None
    total_cuft: float
    voids: float = 1  # Of the layer below this stage.
    page: int


class Storage(BaseModel):
    """One part of a pond's storage. A shape, such as a row of chambers, has no stages."""

    number: str
    invert_ft: float
    available_cuft: float
    count: int = 1
    voids: float = 1
    description: str
    stages: list[Stage] = []
    page: int

    @property
    def is_conic(self) -> bool:
        return any(shape in self.description for shape in ("Conic", "Irregular", "Pyramidal"))


class Outlet(BaseModel):
    """`routing` is primary, secondary, tertiary, discarded or device. A device discharges `through` that outlet."""

    number: str
    kind: Literal["culvert", "orifice", "grate", "weir", "notch", "exfiltration", "other"] = "other"
    routing: str
    through: str | None = None
    invert_ft: float
    count: int = 1
    diameter_in: float | None = None
    opening_in: tuple[float, float] | None = None
    frame_in: tuple[float, float] | None = None
    c: float | None = None
    is_limited_to_weir_flow: bool = True
    end_contractions: int = 0
    angle_degrees: float | None = None
    length_ft: float | None = None
    breadth_ft: float | None = None
    heads_ft: list[float] = []
    coefficients: list[float] = []
    outlet_invert_ft: float | None = None
    slope: float | None = None
    n: float | None = None
    ke: float | None = None
    cc: float | None = None
    inches_per_hour: float | None = None
    over: Literal["surface", "wetted", "horizontal"] | None = None
    description: str
    page: int


class Flow(BaseModel):
    """One line of results. Newer versions say where it goes `to`."""

    peak_cfs: float
    peak_hour: float | None = None
    volume_acft: float
    to: str | None = None
    page: int


class Node(BaseModel):
    """`peak_cfs` and `volume_acft` are what the report claims to leave it, without what soaks into the ground."""

    name: str
    page: int
    pages: dict[str, int] = {}  # Of the figures that are not on `page`.
    has_summary: bool = True  # Otherwise it is known only from the list of nodes.
    condition: Condition | None = None
    to: str | None = None
    to_is: Literal["stated", "inferred", "unknown"] = "unknown"  # Inferred, with no `to`: it leaves the site.
    acres: float | None = None  # Its own, or all that drain to it.
    depth_inches: float | None = None
    peak_cfs: float | None = None
    volume_acft: float | None = None
    flows: dict[str, Flow] = {}  # By label: runoff, inflow, outflow, primary, secondary, tertiary, discarded.
    method: str = ""
    lacks: list[str] = []  # The methods in it that we do not have.

    def page_of(self, figure: str) -> int:
        return self.pages.get(figure, self.page)


class Area(Node):
    """A subcatchment. It has no `cn` if each cover's runoff is worked out separately."""

    cn: float | None = None
    weighting: Literal["cn", "runoff"] = "cn"
    tc_minutes: float | None = None
    is_least_tc: bool = False  # The report raised the sum of the segments to a minimum.
    covers: list[Cover] = []
    segments: list[Segment] = []


class Pond(Node):
    peak_elevation_ft: float | None = None
    peak_storage_cuft: float | None = None
    start_ft: float | None = None
    flood_ft: float | None = None
    storage: list[Storage] = []
    outlets: list[Outlet] = []


class Reach(Node):
    """With no `section`, it passes its inflow on unchanged."""

    section: str = ""
    diameter_in: float | None = None
    bottom_ft: float | None = None
    depth_ft: float | None = None
    side_slope: float | None = None
    length_ft: float | None = None
    slope: float | None = None
    n: float | None = None
    invert_ft: float | None = None
    outlet_invert_ft: float | None = None


class Link(Node):
    pass
