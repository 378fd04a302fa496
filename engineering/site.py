"""A discharge point before and after: the areas that drain to it, some of them through a pond."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engineering.curve_numbers import Patch, weighted, whole
from engineering.hydrographs import Hydrograph, Storm, Weighting, combined, hydrograph
from engineering.ponds import Overtops, Rating, Routed, route


@dataclass(frozen=True)
class Area:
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
    """There is no `detained` flow if one of the `ponds` overtops."""

    undetained: Hydrograph
    detained: Hydrograph | None
    ponds: dict[str, Routed | Overtops]


def flows_from(
    areas: Sequence[Area], ratings: Mapping[str, Rating], storm: Storm, weighting: Weighting = "cn"
) -> Flows:
    """The areas add as they are, with no time allowed for travel between them."""
    inflows: dict[str, list[Hydrograph]] = {"": []}
    for area in areas:
        inflows.setdefault(area.pond, []).append(hydrograph(area.patches, area.tc_hours, storm, weighting))
    undetained, direct = combined([one for some in inflows.values() for one in some]), inflows.pop("")
    ponds: dict[str, Routed | Overtops] = {}
    for name, some in inflows.items():
        try:
            ponds[name] = route(combined(some), ratings[name])
        except Overtops as overtops:
            ponds[name] = overtops
    outflows = [one.outflow for one in ponds.values() if isinstance(one, Routed)]
    return Flows(undetained, combined(direct + outflows) if len(outflows) == len(ponds) else None, ponds)
