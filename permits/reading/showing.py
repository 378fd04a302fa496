"""What was read, in words that a person can hold against the report."""

from collections.abc import Iterator
from typing import Any

from engineering.reports.nodes import Area, Node, Pond, Reach
from engineering.reports.reading import Reading
from permits.reading.ends import places_in


def models_in(reading: Reading) -> Iterator[dict[str, Any]]:
    """Each project file, with its storms and a row for each node."""
    places = places_in(reading)
    for file in reading.files:
        runs = reading.runs(file)
        printed = [(run.name, run.nodes) for run in runs]
        rows = []
        for place in places:
            if place.file != file:
                continue
            peaks = []
            for storm, nodes in printed:
                if node := nodes.get(place.number):
                    peaks.append((storm, node.peak_cfs, node.page_of("peak_cfs")))
            rows.append({"place": place, "lines": list(_lines(place.node)), "peaks": peaks})
        yield {"file": file, "runs": runs, "rows": rows}


def _lines(node: Node) -> Iterator[str]:
    if isinstance(node, Area):
        yield _given({"{} acres": node.acres, "CN {}": node.cn, "Tc {} min": node.tc_minutes})
    elif isinstance(node, Pond):
        for part in node.storage:
            yield _given({"Holds {} cu ft": part.available_cuft, "from {} ft": part.invert_ft})
        if node.start_ft is not None:
            yield _given({"Starts full to {} ft": node.start_ft})
        for outlet in node.outlets:
            sizes = {"{} in": outlet.diameter_in, "{} ft long": outlet.length_ft, "{} in/hr": outlet.inches_per_hour}
            line = f"#{outlet.number} {outlet.kind}: {_given(sizes | {'at {} ft': outlet.invert_ft})}"
            if outlet.through:
                line += f", through #{outlet.through}"
            yield line
    elif isinstance(node, Reach) and node.section:
        yield _given({"{} ft long": node.length_ft, "slope {}": node.slope, "n {}": node.n})
    if node.to:
        yield f"Drains to {node.to}" + {"inferred": ", as its flows add up"}.get(node.to_is, "")
    if node.lacks:
        yield f"Cannot be recomputed, because it uses {'; '.join(node.lacks)}"


def _given(figures: dict[str, float | None]) -> str:
    return ", ".join(words.format(f"{round(value, 4):,.10g}") for words, value in figures.items() if value is not None)
