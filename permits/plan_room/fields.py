"""Fields that static/plan-room.js fills in from what is drawn on the sheet, and the plain list that stands for them."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from records.documents.drawing.places import BOX, Place, Point

MOST_POINTS = 200
NOT_ON_SHEET = "What was drawn did not arrive whole. Draw it on the sheet again."
ROWS, COLUMNS = ("Top", "Middle", "Bottom"), ("left", "center", "right")


def zones() -> dict[str, str]:
    """The nine parts of a sheet, as places, for someone who does not draw."""
    named = {}
    for row, row_name in enumerate(ROWS):
        for column, column_name in enumerate(COLUMNS):
            place = Place(BOX, column / 3, row / 3, (column + 1) / 3, (row + 1) / 3)
            named[str(place)] = f"{row_name} {column_name}"
    return named


class Drawn(forms.Field):
    widget = forms.HiddenInput


class PlaceField(Drawn):
    def to_python(self, value: Any) -> Place | None:
        try:
            return Place.read(value) if value else None
        except ValueError as error:
            raise ValidationError(NOT_ON_SHEET) from error


class PointsField(Drawn):
    """As in "0.1,0.2 0.5,0.2"."""

    def to_python(self, value: Any) -> list[Point]:
        pairs = (value or "").split()
        if len(pairs) > MOST_POINTS:
            raise ValidationError(f"Use at most {MOST_POINTS} points. Measure it in parts.")
        points: list[Point] = []
        for pair in pairs:
            try:
                across, down = map(float, pair.split(","))
            except ValueError as error:
                raise ValidationError(NOT_ON_SHEET) from error
            if not (0 <= across <= 1 and 0 <= down <= 1):
                raise ValidationError(NOT_ON_SHEET)
            if (across, down) not in points[-1:]:  # A double click gives the last one twice.
                points.append((across, down))
        return points
