"""The most that a curve number may be before development, for a cover that an engineer has described in words."""

import re
from typing import NamedTuple

from engineering.curve_numbers import SOILS, covers
from ordinances.hydrology import Hydrology

# The first that matches gives TR-55's cover in good condition. Any crop has the same ceiling.
_COVERS = {
    r"wood.*grass|orchard": "woods and grass good",
    r"wood|forest|trees": "woods good",
    r"crop|grain|legume|fallow|farm\s?land|agricultur|cultivated|corn|soybean": "row crops straight row good",
    r"meadow|prairie": "meadow",
    r"brush": "brush good",
    r"pasture|range\b": "pasture good",
    r"grass|lawn|open space|turf": "open space good",
}
_BUILT = re.compile(r"\b(?:pav|roof|imp\b|impervious|gravel|street|road|water|lots?\b|residential|commercial|industr)")
# Of a dual group such as B/D, the second has the higher ceiling.
_SOIL = re.compile(r"(?:(?i:hsg|soil|group|type)\s*|,\s*)(?:[A-C]/)?([A-D])\b|\b([A-D]) soil")


class Ceiling(NamedTuple):
    cn: int
    of: str  # Such as "for cropland on soil group B".


def is_built_on(description: str) -> bool:
    """Neither ordinance sets a ceiling for such land."""
    return bool(_BUILT.search(description.casefold()))


def soil_in(description: str) -> str:
    if match := _SOIL.search(description):
        return match[1] or match[2]
    return ""


def ceiling_for(description: str, rules: Hydrology) -> Ceiling | None:
    """With no soil group in the description, it is the highest for any soil."""
    name = next((name for words, name in _COVERS.items() if re.search(rf"\b(?:{words})", description.casefold())), "")
    if not name or is_built_on(description):
        return None
    cover = covers()[name]
    soil = soil_in(description)
    on_soil = f"on soil group {soil}" if soil else "on any soil"
    soil = soil or SOILS[-1]
    for land, by_soil in rules.ceilings.items():
        if land == cover.land:
            return Ceiling({str(group): cn for group, cn in by_soil.items()}[soil], f"for {land} {on_soil}")
    if rules.good_condition and cover.land != "cropland":
        kind = name.removesuffix(" good")
        return Ceiling(cover.by_soil[soil], f"for {kind} in good condition {on_soil}, under {rules.good_condition}")
    return None
