"""The most that a curve number may be before development, for a cover that an engineer has described in words."""

import re
from typing import NamedTuple

from engineering.curve_numbers import SOILS, covers
from ordinances.hydrology import Hydrology

# Whole words. The first that matches gives TR-55's cover in good condition. Any crop has the same ceiling.
_WOODS = r"wood(?:s|ed|lands?|lots?)?"
_GRASS = r"grass(?:es|ed|y|lands?)?"
_CROPS = r"(?:row)?crop(?:s|ped|lands?)?|grains?|legumes?|fallow|farm\s?lands?|agricultur(?:e|al)|cultivated"
_COVERS = {
    rf"{_WOODS}\b.*\b{_GRASS}|orchards?": "woods and grass good",
    rf"{_WOODS}|forest(?:s|ed|lands?)?|trees": "woods good",
    rf"{_CROPS}|corn(?:fields?)?|soybeans?": "row crops straight row good",
    r"meadows?|prairies?": "meadow",
    r"brush(?:y|lands?)?": "brush good",
    r"pasture(?:s|d|lands?)?|range(?:lands?)?": "pasture good",
    rf"{_GRASS}|lawns?|open spaces?|turf(?:grass)?": "open space good",
}
_BUILT = (
    r"pav(?:ed|ing|ers?|ements?)|roof(?:s|ed|tops?)?|imp|impervious|gravel|streets?|road(?:s|ways?)?|water|lots?"
    r"|residential|commercial|industr(?:y|ial)"
)
# Of a dual group such as B/D, the second has the higher ceiling.
_GROUP = r"(?:[A-C]/)?([A-D])\b"
# The surest way of naming a soil comes first. A letter with other words after it, as in "Type A swale", is no soil.
_SOILS = (
    re.compile(rf"\bHSG[\s:=-]*{_GROUP}", re.IGNORECASE),
    re.compile(rf"\b(?i:soils?(?: group| type)?)[\s:=-]*{_GROUP}"),
    re.compile(rf"\b{_GROUP} (?i:soils?)\b"),
    re.compile(rf"(?:\b(?i:group|type)|,)\s*{_GROUP}\s*(?:[,;()]|$)"),
)


class Ceiling(NamedTuple):
    cn: int
    of: str  # Such as "for cropland on soil group B".


def _names(description: str, words: str) -> bool:
    return bool(re.search(rf"\b(?:{words})\b", description.casefold().replace("_", " ")))


def _cover_in(description: str) -> str:
    return next((name for words, name in _COVERS.items() if _names(description, words)), "")


def is_built_on(description: str) -> bool:
    """Neither ordinance sets a ceiling for such land."""
    return _names(description, _BUILT)


def is_mixed(description: str) -> bool:
    """Such as "Woods along road". Only a person can say whether it has a ceiling."""
    return is_built_on(description) and bool(_cover_in(description))


def soil_in(description: str) -> str:
    """Of two that are named in the same way, the one with the higher ceiling."""
    for pattern in _SOILS:
        if groups := pattern.findall(description):
            return max(str(group).upper() for group in groups)
    return ""


def ceiling_for(description: str, rules: Hydrology) -> Ceiling | None:
    """With no soil group in the description, it is the highest for any soil."""
    name = _cover_in(description)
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
