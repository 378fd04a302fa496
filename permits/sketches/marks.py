"""The things that can be drawn, and how each looks. The page and the PDF both draw from this table."""

from dataclasses import dataclass
from typing import Literal

from ordinances.sketching import Mark

# A box keeps its shape as it is resized. The corners of an outline or a line are moved one by one.
Form = Literal["box", "outline", "line", "arrow", "spot", "words"]
CORNERS: dict[Form, range] = {
    "box": range(4, 13),
    "outline": range(3, 41),
    "line": range(2, 41),
    "arrow": range(2, 3),
    "spot": range(1, 2),
    "words": range(1, 2),
}


@dataclass(frozen=True)
class Look:
    """`size` is the width and length in feet at which it is first placed. Dashes tell things apart without color."""

    name: str
    form: Form
    stroke: str
    fill: str = "none"
    dashes: str = "none"
    weight: float = 1.5
    size: tuple[int, int] = (0, 0)
    short: str = ""

    @property
    def is_closed(self) -> bool:
        return self.form in ("box", "outline")


# Each is drawn over those before it.
LOOKS: dict[Mark, Look] = {
    "lot": Look("Lot line", "outline", "#1b2422", dashes="12 3 2 3", size=(80, 120)),
    "disturbed": Look("Disturbed area", "outline", "#8a5a12", "#f6dfae", "6 3", size=(36, 36)),
    "existing": Look(
        "Existing building or pavement", "box", "#66716e", "#e2e5e3", weight=1, size=(40, 28), short="Existing"
    ),
    "paving": Look("New pavement", "outline", "#3d4644", "#c3c9c7", weight=1, size=(10, 30)),
    "pad": Look("Tracking pad", "box", "#4b3f72", "#d9d3ec", "1.5 2", size=(12, 50), short="Pad"),
    "pile": Look("Stockpile", "box", "#5c3a14", "#d2a679", size=(10, 10), short="Pile"),
    "building": Look("New building", "box", "#0b3a34", "#a9d3cb", weight=2, size=(24, 24), short="New building"),
    "fence": Look("Silt fence", "line", "#a51d1d", dashes="8 2", weight=3, size=(40, 0)),
    "slope": Look("Slope arrow", "arrow", "#0b5a8c", size=(0, 18)),
    "inlet": Look("Inlet protection", "spot", "#0b5a8c", "#e1eefa", short="IP"),
    "label": Look("Label", "words", "#1b2422"),
}
HARD_SURFACE: tuple[Mark, ...] = ("building", "paving")
# Nothing is built, paved or piled without disturbing the ground under it.
DISTURBS: tuple[Mark, ...] = ("disturbed", *HARD_SURFACE, "pad", "pile")
