"""What a site did in one storm."""

from dataclasses import dataclass, field

import numpy as np

from engineering.hydrographs import Hydrograph, Storm
from engineering.network.nodes import Node
from engineering.ponds import Rating
from engineering.reference import Floats


@dataclass(frozen=True, eq=False)
class Levels:
    """The water in a pond against time, with what stood there at the start. In a reach, the stage is a depth."""

    hours: Floats
    stage_ft: Floats
    storage_cuft: Floats

    @property
    def peak_stage_ft(self) -> float:
        return float(self.stage_ft.max())

    @property
    def peak_storage_cuft(self) -> float:
        return float(self.storage_cuft.max())

    @property
    def peak_hour(self) -> float:
        return float(self.hours[self.stage_ft.argmax()])

    def stage_at(self, hours: Floats) -> Floats:
        stages: Floats = np.interp(hours, self.hours, self.stage_ft)
        return stages


@dataclass(frozen=True)
class Gap:
    """Why something was not checked. `node` is where the trouble is, and `cause` is loop, lacks or overtops."""

    node: str
    cause: str
    why: str


@dataclass(eq=False)
class NodeResult:
    """One node in one storm. If it has `gaps` it has no `outflow`, though its `inflow` may still be known."""

    node: Node
    sources: list[str]  # The nodes that drain straight to it.
    acres: float  # Of every area upstream.
    error: tuple[float, float]  # The shares by which its peak can be too low, and too high.
    gaps: list[Gap] = field(default_factory=list)
    inflow: Hydrograph | None = None
    outflow: Hydrograph | None = None
    # The outflow by the node that takes it. None is the key for what leaves the site.
    sent: dict[str | None, Hydrograph] = field(default_factory=dict)
    # The rest are for ponds and reaches.
    rating: Rating | None = None
    levels: Levels | None = None
    overtops_at_hour: float | None = None
    outlets: dict[str, Hydrograph] = field(default_factory=dict)
    discarded: Hydrograph | None = None

    @property
    def peak_cfs(self) -> float | None:
        return self.outflow.peak_cfs if self.outflow else None

    @property
    def peak_inflow_cfs(self) -> float | None:
        return self.inflow.peak_cfs if self.inflow else None

    @property
    def overtops(self) -> bool:
        return self.overtops_at_hour is not None

    @property
    def not_checked(self) -> str:
        """The reasons, in sentences. It is empty for a node that was checked."""
        return " ".join(dict.fromkeys(gap.why for gap in self.gaps))


@dataclass(frozen=True, eq=False)
class SiteResult:
    """`nodes` is by name, with each after those that drain to it. `leaving` is None if any of it was not checked."""

    storm: Storm
    nodes: dict[str, NodeResult]
    leaving: Hydrograph | None

    @property
    def gaps(self) -> list[Gap]:
        """Each trouble once, at the node where it arises."""
        gaps: list[Gap] = []
        for name, result in self.nodes.items():
            gaps.extend(gap for gap in result.gaps if gap.node == name)
        return gaps
