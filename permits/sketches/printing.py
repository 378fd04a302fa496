"""A sketch as a vector PDF, to a standard scale. It is slow, so it is never made under the lock."""

import base64
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone

from engineering import geometry
from ordinances.sketching import Mark
from permits.sketches import sheets, surveys
from permits.sketches.board import Board
from permits.sketches.marks import LOOKS, Form
from permits.sketches.sheets import Sheet
from permits.sketches.sketch import Sketch
from records.papers.typesetting import CannotRender, typeset
from records.refusals import Refusal
from records.village.models import Village

SURVEY = "survey:photo"
# Each form's sample in the legend, in points.
SAMPLES: dict[Form, list[geometry.Point]] = {
    "box": [(2, 3), (28, 3), (28, 15), (2, 15)],
    "outline": [(2, 3), (28, 3), (28, 15), (2, 15)],
    "line": [(2, 9), (28, 9)],
    "arrow": [(2, 9), (28, 9)],
    "spot": [(15, 9)],
}


def as_pdf(board: Board) -> bytes:
    sketch = board.sketch
    images = {}
    if sketch.drawing.base == "photo" and (survey := board.survey(sketch.drawing.photo)):
        images[SURVEY] = surveys.picture(survey).read_bytes()
    context = {
        "village": Village.objects.get(),
        "demo": settings.DEMO,
        "rules": board.rules,
        "title": board.title,
        "day": timezone.localdate(),
        "sketch": sketch,
        "north": _picture("north", north=sketch.north),
        "legend": list(_legend(sketch)),
        "pages": [_page(sketch, sheet) for sheet in sheets.sheets_of(sketch)],
    }
    try:
        return typeset(render_to_string("sketches/sheets.html", context), images)
    except CannotRender as error:
        raise Refusal("Your sketch is saved, but could not be made into a PDF. Call the village office.") from error


def _picture(name: str, **context: Any) -> str:
    """An SVG as the address of an image, since only an image can have the alternative text that a tagged PDF needs."""
    svg = render_to_string(f"sketches/{name}.svg", context)
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()


def _page(sketch: Sketch, sheet: Sheet) -> dict[str, Any]:
    picture = _picture(
        "map",
        side=sheets.MAP,
        grid=sheets.grid(),
        figures=list(sheets.figures(sketch, sheet)),
        labels=list(sheets.labels(sketch, sheet)),
        is_over_photo=sketch.drawing.base == "photo",
    )
    page: dict[str, Any] = {
        "sheet": sheet,
        "map": picture,
        "bar": _picture("bar", one_inch=sheet.scale, two_inches=2 * sheet.scale),
    }
    if sketch.drawing.base == "photo" and sketch.drawing.ruler:
        left, top = sheet.placed((0, 0))
        width = sheet.points(sketch.drawing.ruler.photo_width)
        page["photo"] = {"address": SURVEY, "place": f"left: {left:.3f}pt; top: {top:.3f}pt; width: {width:.3f}pt"}
    return page


def _legend(sketch: Sketch) -> Iterator[dict[str, str]]:
    for kind, look in LOOKS.items():
        if kind in sketch.marks and look.form in SAMPLES:
            sample = _picture("sample", figure=sheets.figure(look, SAMPLES[look.form]))
            yield {"sample": sample, "name": look.name, "amount": _amount(sketch, kind)}


def _amount(sketch: Sketch, kind: Mark) -> str:
    if kind == "lot":
        return f"{sketch.areas['lot']:,} sq ft"
    if kind == "disturbed":
        return f"{sketch.areas['disturbed']:,} sq ft"
    if kind == "fence":
        return sheets.feet(round(sum(map(geometry.length, sketch.drawing.rings(kind)))))
    if kind == "slope":
        return "points downhill"
    if LOOKS[kind].is_closed:
        return f"{sketch.area_of(kind):,} sq ft"
    return ""
