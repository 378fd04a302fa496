"""The flow at one discharge point, from the areas that drain to it, some of them through a pond."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engineering.curve_numbers import Patch, weighted, whole
from engineering.hydrographs import Hydrograph, Storm, Weighting, combined, hydrograph
from engineering.ponds import Overtops, Rating, Routed, route


@dataclass(frozen=True)
class Area:
    """A drainage area. With no `pond`, it drains straight to the discharge point."""

    name: str
    patches: Sequence[Patch]
    tc_hours: float
    pond: str = ""

    @property
    def acres(self) -> float:
        return sum(patch.acres for patch in self.patches)

    @property
    def tc_minutes(self) -> float:
        return 60 * self.tc_hours

    @property
    def cn(self) -> int:
        return whole(weighted(self.patches))


@dataclass(frozen=True)
class Flows:
    """The flow at the point without its ponds, and with them. There is no `detained` flow if a pond overtops."""

    undetained: Hydrograph
    detained: Hydrograph | None
    ponds: dict[str, Routed | Overtops]


def flows_from(
    areas: Sequence[Area], ratings: Mapping[str, Rating], storm: Storm, weighting: Weighting = "cn"
) -> Flows:
    """Add up the areas' flows in one storm, with no time allowed for travel between them."""
    direct: list[Hydrograph] = []
    inflows_by_pond: dict[str, list[Hydrograph]] = {}
    for area in areas:
        flow = hydrograph(area.patches, area.tc_hours, storm, weighting)
        if area.pond:
            inflows_by_pond.setdefault(area.pond, []).append(flow)
        else:
            direct.append(flow)

    without_ponds = list(direct)
    with_ponds = list(direct)
    ponds: dict[str, Routed | Overtops] = {}
    any_overtops = False
    for name, inflows in inflows_by_pond.items():
        without_ponds.extend(inflows)
        try:
            routed = route(combined(inflows), ratings[name])
        except Overtops as overtops:
            ponds[name] = overtops
            any_overtops = True
        else:
            ponds[name] = routed
            with_ponds.append(routed.outflow)
    if any_overtops:
        return Flows(combined(without_ponds), None, ponds)
    return Flows(combined(without_ponds), combined(with_ponds), ponds)
