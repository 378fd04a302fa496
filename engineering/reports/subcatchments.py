"""A subcatchment's summary: its table of areas, and the path that gives its time of concentration."""

import re
from typing import Literal

from engineering.curve_numbers import whole
from engineering.reports.nodes import Area, Cover, Segment
from engineering.reports.results import note
from engineering.reports.text import FIGURE, NUMBER, Passage, acres, number

_COVERS_HEAD = r"Area ?\((sf|ac|acres|sq-ft)\) CN (?:Adj )?Description"
_PATH_HEAD = r"\bTc (?:\(min\) )?Length"
_CN = r"(100|\d\d)(?!\S)"
# A description may end in a figure, as "Lot 3" does. Then three figures stand together, and the row is the last two.
_COVER = rf"(?<!\S){FIGURE} {_CN}(?! \d\d(?!\S))"
_AVERAGE = rf"{FIGURE} (?:{_CN} )?(?:{_CN} )?Weighted Average"
_SHARES = rf"{NUMBER} (?:\d{{1,3}} )?(?:[\d.]{{1,6}}% )?(?:Pervious|Impervious) Area"
_KINDS: dict[str, Literal["sheet", "shallow", "channel", "direct", "other"]] = {
    "Sheet Flow": "sheet",
    "Shallow Concentrated Flow": "shallow",
    "Channel Flow": "channel",
    "Trap/Vee/Rect Channel Flow": "channel",
    "Pipe Channel": "channel",
    "Circular Channel": "channel",
    "Parabolic Channel": "channel",
    "Direct Entry": "direct",
    "Lag/CN Method": "other",
    "Lake or Reservoir": "other",
}
_SEGMENT = rf"(?<!\S)(\d{{1,4}}\.\d)((?: {NUMBER}){{0,4}}) ({'|'.join(_KINDS)}|Total)"


def read_subcatchment(area: Area, summary: Passage) -> list[str]:
    """Fill in an area, and return what could not be read."""
    if summary.find(r"Weighted-Q"):
        area.weighting = "runoff"
    if area.method and "TR-20" not in area.method:
        area.lacks.append(f"runoff by the {area.method} method")
    if (unit := summary.find(r"UH=([\w-]{1,30})")) and unit[1] != "SCS":
        area.lacks.append(f"the {unit[1]} unit hydrograph")
    if summary.find(r"Split Pervious"):
        area.lacks.append("separate runoff from pervious and impervious ground")
    return _read_covers(area, summary.before(_PATH_HEAD)) + _read_path(area, summary.after(_PATH_HEAD))


def _read_covers(area: Area, summary: Passage) -> list[str]:
    head = summary.find(_COVERS_HEAD)
    if not head:
        return ["Its table of areas was not found. If the text came out column by column, send the PDF itself."]
    table = summary.part(head.end())
    rows = table.before(_AVERAGE).before(_SHARES)
    for row, rest in rows.rows(_COVER):
        description = rest.before(_COVERS_HEAD).text.strip(" *")[:200]
        page = rows.page(row.start())
        area.covers.append(Cover(acres=acres(row[1], head[1]), cn=number(row[2]), description=description, page=page))
    if average := table.find(_AVERAGE):
        area.acres = acres(average[1], head[1])
        if cn := average[3] or average[2]:
            area.cn = number(cn)
        if average[3]:
            area.lacks.append("a curve number that is adjusted for unconnected pavement or for moisture")
        page = table.page(average.start())
    elif len(area.covers) == 1:
        area.acres, area.cn, page = area.covers[0].acres, whole(area.covers[0].cn), area.covers[0].page
    else:
        return ["Its total area and curve number could not be read."]
    note(area, "acres", page)
    note(area, "cn", page)
    if not area.covers:
        return ["The rows of its table of areas could not be read."]
    return []


def _read_path(area: Area, table: Passage) -> list[str]:
    faults = []
    for row, rest in table.rows(_SEGMENT):
        page = table.page(row.start())
        if row[3] == "Total":
            area.tc_minutes = number(row[1])
            note(area, "tc_minutes", page)
            if least := rest.figure(rf"Increased to minimum Tc={FIGURE}"):
                area.tc_minutes = least
                area.is_least_tc = True
            break
        area.segments.append(_segment(row, rest, page))
    if len(area.segments) != len(re.findall("|".join(rf"{kind}(?:,| \(pipe)" for kind in _KINDS), table.text)):
        faults.append("A row of its flow path could not be read.")
    elif area.tc_minutes is None and len(area.segments) == 1 and not table.find(r"\bTotal\b(?! Runoff)"):
        area.tc_minutes = area.segments[0].minutes
        note(area, "tc_minutes", area.segments[0].page)
    if area.tc_minutes is None:
        faults.append("Its time of concentration could not be read.")
    return faults


def _segment(row: re.Match[str], rest: Passage, page: int) -> Segment:
    description = row[3] + rest.before(_PATH_HEAD).text[:200].rstrip(" ,")
    segment = Segment(kind=_KINDS[row[3]], minutes=number(row[1]), description=description, page=page)
    figures = [number(figure) for figure in row[2].split()]
    if figures:
        segment.length_ft = figures[0]
    if len(figures) >= 3:
        segment.slope, segment.velocity_fps = figures[1:3]
    segment.n = rest.figure(rf"\bn={FIGURE}")
    segment.two_year_inches = rest.figure(rf"P2={FIGURE}")
    segment.kv_fps = rest.figure(rf"Kv={FIGURE}")
    return segment
