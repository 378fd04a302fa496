"""A study's inputs as tables, from which another engineer could repeat the calculation."""

from collections.abc import Iterator, Mapping
from typing import Any

from engineering.network.fields import Part
from permits.calculations.entry.forms import flow_paths
from permits.calculations.findings import when
from permits.calculations.study import CONDITIONS, Study

# How each figure of an outlet or a reach is said.
_WORDS = {
    "count": "{} side by side",
    "invert_ft": "invert {} ft",
    "diameter_in": "{} in round",
    "opening_in": "opening {} in",
    "openings": "{} openings",
    "frame_in": "frame {} in",
    "outlet_invert_ft": "outlet invert {} ft",
    "length_ft": "{} ft long",
    "breadth_ft": "{} ft broad",
    "bottom_ft": "bottom {} ft",
    "depth_ft": "{} ft deep",
    "side_slope": "sides {} to 1",
    "slope": "slope {} ft/ft",
    "angle_degrees": "{} degrees",
    "end_contractions": "{} end contractions",
    "inches_per_hour": "{} in/hr",
    "over": "over the {} area",
    "n": "n {}",
    "ke": "Ke {}",
    "cc": "Cc {}",
    "c": "C {}",
    "coefficients": "C by head: {}",
    "rows": "cfs by elevation: {}",
    "through": "through {}",
    "to": "to {}",
}
_HEADINGS = {
    "Covers": ["Area", "Cover", "Acres", "CN"],
    "Storage": ["Pond", "Part", "Elevation (ft)", "Area (sq ft)", "Holds (cu ft)"],
    "Outlets and reaches": ["Node", "Kind", "Figures"],
}


def tables(calculations: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    study = Study.given_in(calculations)
    if study is None:
        return
    yield from flow_paths(calculations)
    for condition in CONDITIONS:
        site = study.site(condition)
        covers, storage, devices = [], [], []
        for area in site.areas:
            for cover in area.covers:
                covers.append([area.name, cover.description, f"{cover.acres:,.3f}", f"{cover.cn:g}"])
        for pond in site.ponds:
            for number, part in enumerate(pond.storage, start=1):
                name = f"{number}, {part.voids:.0%} voids" if part.voids < 1 else str(number)
                sqft = {elevation: f"{area:,.0f}" for elevation, area in part.stages}
                for elevation, cuft in zip(part.elevations, part.held_cuft(part.elevations), strict=True):
                    storage.append([pond.name, name, f"{elevation:.2f}", sqft.get(elevation, ""), f"{cuft:,.0f}"])
            if pond.start_ft is not None:
                devices.append([pond.name, "Standing water", f"starts at {pond.start_ft:.2f} ft"])
            for outlet in pond.outlets:
                devices.append([pond.name, f"{outlet.kind.capitalize()} {outlet.name}", _in_words(outlet)])
        for reach in site.reaches:
            devices.append([reach.name, "Reach", _in_words(reach)])
        for (title, headings), rows in zip(_HEADINGS.items(), (covers, storage, devices), strict=True):
            if rows:
                yield {"title": f"{title}, {when([condition])}", "headings": headings, "rows": rows}


def _in_words(part: Part) -> str:
    figures = part.model_dump(exclude_none=True)
    if figures.get("coefficients"):
        del figures["c"]
    said = []
    for key, words in _WORDS.items():
        is_single = key in ("count", "openings") and figures.get(key) == 1
        if figures.get(key) and not is_single:
            said.append(words.format(_figure(figures[key])))
    if figures.get("discarded"):
        said.append("discarded")
    return ", ".join(said)


def _figure(value: Any) -> str:
    if isinstance(value, str):
        return value
    if not isinstance(value, tuple):
        return f"{value:.10g}"
    if isinstance(value[0], tuple):
        return "; ".join(f"{amount:g} at {feet:g} ft" for feet, amount in value)
    return " by ".join(map(_figure, value))
