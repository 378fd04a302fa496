"""The report's own sums, which catch a misread digit. Each allows for the rounding of what was printed."""

import math
from collections.abc import Iterator
from itertools import pairwise

from engineering.curve_numbers import runoff_inches
from engineering.reports.nodes import Area, Node, Pond, Segment, Storage
from engineering.reports.reading import Run, Unread
from engineering.reports.results import LEAVING
from engineering.reports.text import SQFT_PER_ACRE

Faults = Iterator[tuple[int, str]]
THOUSANDTH_ACRE = SQFT_PER_ACRE / 1000


def faults(run: Run) -> list[Unread]:
    found = []
    for number, node in run.nodes.items():
        checks = [_flows(node)]
        if isinstance(node, Area):
            checks += [_covers(node), _depth(node, run), _path(node)]
        elif isinstance(node, Pond):
            checks += [_culverts(node), _peak(node), *map(_stages, node.storage)]
        found += [run.fault(number, why, page) for check in checks for page, why in check]
    return found


def _differ(printed: float, worked_out: float, rounding: float, share: float = 0) -> bool:
    return abs(printed - worked_out) > rounding + share * abs(worked_out) + 1e-9


def _rounding(*figures: float) -> float:
    """In square or cubic feet: a half, unless the figures were printed in thousandths of an acre or an acre-foot."""
    if all(abs(math.remainder(figure, THOUSANDTH_ACRE)) < 1e-4 for figure in figures):
        return THOUSANDTH_ACRE / 2
    return 0.5


def _flows(node: Node) -> Faults:
    arriving = node.flows.get("runoff") or node.flows.get("inflow")
    if arriving and node.acres and node.depth_inches is not None:
        volume = node.acres * node.depth_inches / 12
        rounding = 0.0006 + (0.005 * node.acres + 0.0005 * node.depth_inches) / 12
        if _differ(arriving.volume_acft, volume, rounding, 0.002):
            yield arriving.page, f"Its volume is {arriving.volume_acft:.3f} af, but area times depth is {volume:.3f}."
    parts = [node.flows[label] for label in (*LEAVING, "discarded") if label in node.flows]
    if parts and (outflow := node.flows.get("outflow")):
        peaks = [part.peak_cfs for part in parts]
        if not max(peaks) - 0.011 <= outflow.peak_cfs <= sum(peaks) + 0.021:
            yield outflow.page, f"Its outflow of {outflow.peak_cfs:g} cfs does not agree with its outlets' flows."
        if _differ(outflow.volume_acft, sum(part.volume_acft for part in parts), 0.0021):
            yield outflow.page, "The volume of its outflow is not the sum of its outlets' volumes."


def _covers(area: Area) -> Faults:
    total = sum(cover.acres for cover in area.covers)
    if area.acres is None or not area.covers:
        return
    rounding = _rounding(*[cover.acres * SQFT_PER_ACRE for cover in area.covers]) / SQFT_PER_ACRE
    if _differ(area.acres, total, rounding * (len(area.covers) + 1)):
        yield area.page_of("acres"), f"Its areas add up to {total:.4f} acres, but its total is {area.acres:.4f}."
    elif area.cn is not None and total > 0 and not area.lacks:
        cn = sum(cover.acres * cover.cn for cover in area.covers) / total
        if _differ(area.cn, cn, 0.55):
            yield area.page_of("cn"), f"Its curve numbers average {cn:.1f}, but it has {area.cn:g}."


def _depth(area: Area, run: Run) -> Faults:
    ground = [(1.0, area.cn or 0)]
    if area.weighting == "runoff":
        ground = [(cover.acres, cover.cn) for cover in area.covers]
    if area.depth_inches is None or area.lacks or not ground or not all(a > 0 and 0 < cn <= 100 for a, cn in ground):
        return

    def depth(share_of_rain: float) -> float:
        volume = sum(acres * runoff_inches(share_of_rain * run.rain_inches, cn) for acres, cn in ground)
        return volume / sum(acres for acres, _ in ground)

    least = most = depth(1)
    tc_minutes = area.tc_minutes or 0
    if run.span and run.span.end_hour < 24 + 3 * tc_minutes / 60:
        # The span leaves out the end of the runoff. By hour 20 every storm has dropped over 90% of its rain.
        least = 0
        if run.span.end_hour - tc_minutes / 60 >= 19:
            least = depth(0.9)
    if run.span and run.span.start_hour > 0:
        least -= depth(0.1)
    if not 0.995 * least - 0.011 <= area.depth_inches <= 1.005 * most + 0.011:
        why = f"Its runoff is {area.depth_inches:g} in, but its curve number and the rain give {most:.2f}."
        yield area.page_of("depth_inches"), why


def _path(area: Area) -> Faults:
    total = sum(segment.minutes for segment in area.segments)
    if area.segments and area.tc_minutes is not None:
        is_raised = area.is_least_tc and total < area.tc_minutes
        if not is_raised and _differ(area.tc_minutes, total, 0.05 * (len(area.segments) + 1)):
            why = f"Its travel times add up to {total:.1f} minutes, but its total is {area.tc_minutes:g}."
            yield area.page_of("tc_minutes"), why
    for segment in area.segments:
        if _is_mistimed(segment):
            yield segment.page, f"The travel time of {segment.minutes:g} minutes does not fit its length and speed."
        elif _has_wrong_speed(segment):
            yield segment.page, f"The travel time of {segment.minutes:g} minutes does not fit its slope and surface."


def _has_wrong_speed(segment: Segment) -> bool:
    if not segment.slope or segment.slope < 0.001:  # A flatter one is printed with too few digits.
        return False
    if segment.kv_fps and segment.velocity_fps:
        return _differ(segment.velocity_fps, segment.kv_fps * math.sqrt(segment.slope), 0.01, 0.04)
    if segment.kind == "sheet" and segment.n and segment.length_ft and segment.two_year_inches:
        # Not `travel_time.Sheet`, which refuses the very lengths that a review must find.
        hours = 0.007 * abs(segment.n * segment.length_ft) ** 0.8 / abs(segment.two_year_inches) ** 0.5
        return _differ(segment.minutes, 60 * hours / segment.slope**0.4, 0.1, 0.1)
    return False


def _is_mistimed(segment: Segment) -> bool:
    if not (segment.length_ft and segment.velocity_fps and segment.velocity_fps > 0):
        return False
    minutes = segment.length_ft / segment.velocity_fps / 60
    return _differ(segment.minutes, minutes, 0.06, 0.01 + 0.006 / segment.velocity_fps + 0.5 / abs(segment.length_ft))


def _culverts(pond: Pond) -> Faults:
    for outlet in pond.outlets:
        if outlet.length_ft and outlet.slope is not None and outlet.outlet_invert_ft is not None:
            fall = outlet.invert_ft - outlet.outlet_invert_ft
            # A pipe that runs uphill has the invert of its higher end.
            if outlet.slope >= 0 and _differ(
                fall, outlet.slope * outlet.length_ft, 0.011 + outlet.length_ft / 2e4, 0.01
            ):
                yield outlet.page, f"The inverts of outlet #{outlet.number} do not fit its length and slope."


def _stages(part: Storage) -> Faults:
    if not part.stages:
        return
    rounding = _rounding(*[stage.total_cuft for stage in part.stages])
    for low, high in pairwise(part.stages):
        rise, added = high.elevation_ft - low.elevation_ft, high.total_cuft - low.total_cuft
        fits = rise > 0 and added >= 0
        if high.added_cuft is not None and _differ(high.added_cuft, added, 3 * rounding):
            fits = False
        if low.sqft is not None and high.sqft is not None:
            mean = (low.sqft + high.sqft) / 2
            if part.is_conic:
                mean = (low.sqft + high.sqft + math.sqrt(abs(low.sqft * high.sqft))) / 3
            if _differ(added, mean * rise * high.voids, rounding * (2 + abs(rise)), 0.002):
                fits = False
        if not fits:
            yield high.page, f"Its storage at {high.elevation_ft:.2f} ft does not follow from the stage below."
            return
    total = part.stages[-1].total_cuft * part.voids * part.count
    rounding = max(rounding * part.count, _rounding(part.available_cuft))
    if "Embedded" not in part.description and _differ(part.available_cuft, total, 2 * rounding, 0.002):
        yield part.page, f"Storage #{part.number} is {part.available_cuft:,.0f} cf, but its stages give {total:,.0f}."
    if _differ(part.invert_ft, part.stages[0].elevation_ft, 0.006):
        yield part.page, f"The invert of storage #{part.number} is not its lowest stage."


def _peak(pond: Pond) -> Faults:
    level, stored = pond.peak_elevation_ft, pond.peak_storage_cuft
    if level is None or stored is None or not pond.storage:
        return
    least = most = 0.0
    for part in pond.storage:
        if not part.stages or "Embedded" in part.description:
            return
        below = [stage.total_cuft for stage in part.stages if stage.elevation_ft < level - 0.005]
        above = [stage.total_cuft for stage in part.stages if stage.elevation_ft > level + 0.005]
        least += max(below, default=0) * part.voids * part.count
        most += min(above, default=part.stages[-1].total_cuft) * part.voids * part.count
    if not 0.995 * least - THOUSANDTH_ACRE <= stored <= 1.005 * most + THOUSANDTH_ACRE:
        yield pond.page_of("peak_elevation_ft"), f"Its stages do not hold {stored:,.0f} cf at {level:.2f} ft."
