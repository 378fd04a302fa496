"""Setting a sheet's scale, measuring on it, and holding an outlined disturbance against the application."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from accounts.models import User
from engineering import geometry
from engineering.geometry import Point, Ring
from ordinances import thresholds, words
from permits import events
from permits.plan_room.models import Measurement, Scale
from permits.review.models import Review
from records.documents.sheets import Sheet
from records.moves import Move
from records.refusals import Refusal

Kind = Measurement.Kind
DISTURBED = "disturbed_sqft"

# In any state: a size may be asked about long after the permit issues.
SET_SCALE = Move[Review]("set_scale", "Set the sheet's scale", steps=["review", "advise"])
MEASURE = Move[Review]("measure", "Keep a measurement", steps=["review", "advise"])
REMOVE = Move[Measurement](
    "remove_measurement",
    "Remove the measurement",
    steps=["review", "advise"],
    guard=lambda measurement: "That measurement has been removed." if measurement.removed else "",
)


def scale_of(sheet: Sheet) -> Scale | None:
    return Scale.objects.filter(document=sheet.document, page=sheet.page).first()


def set_scale(review: Review, sheets: Sequence[Sheet], *, by: User, feet_a_point: float, how: str) -> None:
    """`how` says where the scale came from, as in "1 inch = 20 feet"."""
    with SET_SCALE.making(review, by=by) as act:
        for sheet in sheets:
            size = {"feet_across": sheet.width * feet_a_point, "feet_down": sheet.height * feet_a_point, "how": how}
            Scale.objects.update_or_create(document=sheet.document, page=sheet.page, defaults=size)
        act.record(events.SCALE_SET, number=review.number, sheets=[sheet.name for sheet in sheets], how=how)


def measure(
    review: Review, sheet: Sheet, *, by: User, kind: str, points: Sequence[Point], label: str = ""
) -> Measurement:
    """Keep a line or an outline. Its size is worked out whenever it is shown."""
    if len(points) < (2 if kind == Kind.LENGTH else 3):
        raise Refusal("Draw it on the sheet first. A length needs two points, and an area three.")
    if kind != Kind.LENGTH and geometry.crosses_itself(tuple(points)):
        raise Refusal("The outline crosses itself, so it has no one area. Draw it again, corner after corner.")
    with MEASURE.making(review, by=by) as act:
        scale = scale_of(sheet)
        if scale is None:
            raise Refusal("Set this sheet's scale first.")
        measurement = Measurement.objects.create(
            review=review, document=sheet.document, page=sheet.page, kind=kind, points=list(points), label=label, by=by
        )
        size = Measured(measurement, scale).in_words
        act.record(events.MEASURED, number=review.number, what=str(measurement), sheet=sheet.name, size=size)
        return measurement


def remove_measurement(measurement: Measurement, *, by: User) -> None:
    """It was drawn wrongly, or is no longer wanted."""
    with REMOVE.making(measurement, by=by) as act:
        measurement.removed = True
        measurement.save()
        act.record(events.MEASUREMENT_REMOVED, number=measurement.review.number, what=str(measurement))


@dataclass(frozen=True)
class Measured:
    measurement: Measurement
    scale: Scale

    @property
    def in_feet(self) -> Ring:
        return tuple((x * self.scale.feet_across, y * self.scale.feet_down) for x, y in self.measurement.points)

    @property
    def square_feet(self) -> Decimal:
        return Decimal(round(geometry.area(self.in_feet)))

    @property
    def in_words(self) -> str:
        if self.measurement.kind == Kind.LENGTH:
            return f"{geometry.length(self.in_feet):,.1f} ft"
        return words.area(self.square_feet)


def measured_on(review: Review, sheet: Sheet, scale: Scale | None) -> list[Measured]:
    if scale is None:
        return []
    on_sheet = review.measurements.filter(document=sheet.document, page=sheet.page, removed=False)
    return [Measured(measurement, scale) for measurement in on_sheet.order_by("id")]


@dataclass(frozen=True)
class Disturbance:
    """What is outlined as disturbed on one sheet, with any overlap counted once, beside what was applied for."""

    measured: str
    applied_for: str
    difference: str
    thresholds: list[str]


def disturbance(review: Review, measured: Sequence[Measured]) -> Disturbance | None:
    outlines = [outline for outline in measured if outline.measurement.kind == Kind.DISTURBANCE]
    if not outlines:
        return None
    total = Decimal(round(geometry.covered_area(tuple(outline.in_feet for outline in outlines))))
    applied = review.site.value(DISTURBED)
    if not isinstance(applied, Decimal):
        return Disturbance(words.area(total), "not given", "", [])
    difference = f"{words.area(abs(total - applied))} {'more' if total >= applied else 'less'}"
    pack, known = review.pack, review.known
    passed = thresholds.crossed(pack, known, DISTURBED, total) + thresholds.consequences(pack, known, DISTURBED, total)
    return Disturbance(words.area(total), words.area(applied), difference, passed)
