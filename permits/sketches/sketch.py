"""A drawing on its lot: what it shows, what it measures, and what it still lacks."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import product

from engineering import geometry
from engineering.geometry import Box
from ordinances.sketching import Mark, Measure, Sketching
from permits.sketches import lots
from permits.sketches.drawing import MOST_FEET, Drawing
from permits.sketches.lots import Lot
from permits.sketches.marks import DISTURBS, HARD_SURFACE

STEEPEST = "max_slope_percent"  # One of the facts that packs share.
LEEWAY = 0.25  # Feet. A finger moves a shape by half a foot at a time.


@dataclass(frozen=True)
class Sketch:
    """`county` is the outline that the county has for the site's parcels. It never comes from the browser."""

    drawing: Drawing
    county: Lot

    @cached_property
    def lot(self) -> Lot:
        drawing = self.drawing
        if drawing.base == "parcel":
            return self.county
        if drawing.base == "blank" and drawing.width and drawing.depth:
            return lots.blank(drawing.width, drawing.depth)
        return Lot(drawing.rings("lot"))

    @property
    def north(self) -> float:
        if self.drawing.base == "parcel":
            return 0
        return self.drawing.north

    @cached_property
    def marks(self) -> frozenset[Mark]:
        """The kinds of thing that are on it."""
        marks = {shape.kind for shape in self.drawing.shapes}
        if self.lot.outlines:
            marks.add("lot")
        return frozenset(marks)

    def area_of(self, *kinds: Mark) -> int:
        return round(geometry.covered_area(self.drawing.rings(*kinds)))

    @cached_property
    def areas(self) -> dict[Measure, int]:
        """In whole square feet."""
        return {
            "lot": round(self.lot.area),
            "disturbed": self.area_of(*DISTURBS),
            "building": self.area_of("building"),
            "hard_surface": self.area_of(*HARD_SURFACE),
        }

    def facts(self, rules: Sketching) -> dict[str, str]:
        """The facts that it measures. What is not drawn is not known, so that is left out."""
        return {fact: str(self.areas[measure]) for fact, measure in rules.measures.items() if self.areas[measure]}

    @property
    def steepest(self) -> Decimal | None:
        """The percent of its steepest arrow. Ground that has no arrow may be steeper."""
        percents = [shape.percent for shape in self.drawing.shapes if shape.kind == "slope" and shape.percent]
        if not percents:
            return None
        return Decimal(f"{round(max(percents), 2):g}")

    def faults(self) -> Iterator[str]:
        """What must be put right before it can be printed."""
        if fault := self._fault_in_base():
            yield fault
            return
        if "disturbed" not in self.marks:
            yield "Add the disturbed area: all the ground that you will clear, dig, fill or grade."
            return
        for shape in self.drawing.shapes:
            name = shape.look.name
            if shape.look.is_closed and geometry.crosses_itself(shape.points):
                yield f"The outline of “{name}” crosses itself. Move a corner to untangle it."
            elif shape.look.is_closed and geometry.area(shape.points) < 1:
                yield f"“{name}” covers less than a square foot. Make it larger, or delete it."
            elif shape.look.form in ("line", "arrow") and geometry.length(shape.points) < 1:
                yield f"“{name}” is less than a foot long. Make it longer, or delete it."
            elif shape.kind == "slope" and shape.percent is None:
                yield "Choose each slope arrow, and say how steep the ground is there."
        if self.extent.longer_side > MOST_FEET:
            yield f"The sketch is more than {MOST_FEET:,} feet across. Draw on a smaller lot, or upload a plan instead."
        if self.lot.outlines and self.areas["disturbed"] > self.areas["lot"]:
            yield "The disturbed area is larger than the whole lot. Check the sizes of both."

    def _fault_in_base(self) -> str:
        drawing = self.drawing
        if drawing.base is None:
            return "Choose what to draw on."
        if drawing.base == "parcel" and not self.county.outlines:
            return "The county's file has no outline for this parcel. Draw on a blank lot or a photo instead."
        if drawing.base == "blank" and not (drawing.width and drawing.depth):
            return "Enter the width and depth of the lot."
        if drawing.base == "photo" and not drawing.photo:
            return "Add a photo of your survey."
        if drawing.base == "photo" and not drawing.ruler:
            return "Scale the photo: put the two points on a line whose length you know, and enter that length."
        if drawing.base != "photo" and drawing.rings("lot"):
            return "This lot already has its lines. Delete the lot line that you drew."
        return ""

    def doubts(self) -> Iterator[str]:
        if not self.lot.outlines:
            return
        for shape in self.drawing.shapes:
            if shape.kind in DISTURBS and not self.lot.contains(Box.around(shape.points).middle):
                yield f"The middle of “{shape.look.name}” is outside your lot."
            elif shape.kind == "building" and not all(map(self._is_on_lot, shape.points)):
                yield f"Part of “{shape.look.name}” is over your lot line."

    def _is_on_lot(self, point: geometry.Point) -> bool:
        """A corner that is on the line itself counts."""
        x, y = point
        nearby = product((x - LEEWAY, x + LEEWAY), (y - LEEWAY, y + LEEWAY))
        return any(map(self.lot.contains, nearby))

    @property
    def extent(self) -> Box:
        """The lot, with everything that is drawn."""
        points: list[geometry.Point] = []
        for ring in self.lot.outlines:
            points += ring
        for shape in self.drawing.shapes:
            points += shape.points
        return Box.around(points)

    @property
    def work(self) -> Box:
        """The disturbed ground, with its fence and slopes."""
        points: list[geometry.Point] = []
        for ring in self.drawing.rings(*DISTURBS, "fence", "slope"):
            points += ring
        return Box.around(points)
