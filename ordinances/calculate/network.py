"""A storm through a whole site: its areas, ponds, reaches and junctions."""

from typing import Any

from pydantic import ConfigDict

from engineering.hydrographs import DISTRIBUTIONS, Distribution, Hydrograph, Storm
from engineering.network.fields import BadSite
from engineering.network.model import read_site
from engineering.network.nodes import Area, Pond, Reach
from engineering.network.results import NodeResult, SiteResult
from engineering.network.routing import route_site
from ordinances import numbers
from ordinances.calculate.finding import Finder
from ordinances.calculate.hydrology import SQFT_PER_ACRE, Number
from ordinances.model import Strict


class SiteQuestion(Strict):
    """Every other key describes the site, and is checked there."""

    model_config = ConfigDict(extra="allow")

    rain_inches: Number
    distribution: Distribution


def answer(asked: object, find: Finder) -> dict[str, Any]:
    question = SiteQuestion.model_validate(asked)
    storm = Storm(question.rain_inches, question.distribution)
    site = read_site(question.model_extra, lambda text: numbers.read(text, numbers.PLAIN))
    if not site.areas:
        raise BadSite("", "areas", "A site needs at least one area.")
    result = route_site(site, storm)
    for gap in result.gaps:
        if gap.cause == "loop":
            raise BadSite(gap.node, "to", gap.why)

    answers: dict[str, Any] = {}
    for group, nodes in site:
        answers[group] = {node.name: _node_as_json(result.nodes[node.name]) for node in nodes}
    return answers | {
        **_flow_as_json(result.leaving),
        "citations": [
            "USDA TR-55, chapter 2",
            "USDA NRCS National Engineering Handbook 630, chapter 16",
            "FHWA HDS-2, chapter 7",
        ],
        "why": _why(result),
    }


def _why(result: SiteResult) -> str:
    if not result.leaving:
        return " ".join([*(gap.why for gap in result.gaps), "What lies downstream was not checked."])
    return (
        f"{result.storm.inches:g} in of rain in a {DISTRIBUTIONS[result.storm.distribution]} storm "
        f"leaves the site at a peak of {result.leaving.peak_cfs:.2f} cfs."
    )


def _flow_as_json(flow: Hydrograph | None) -> dict[str, Any]:
    if not flow:
        return {"peak_cfs": None, "peak_hour": None, "volume_acft": None}
    return {
        "peak_cfs": round(flow.peak_cfs, 4),
        "peak_hour": round(flow.peak_hour, 2),
        "volume_acft": round(flow.volume_cuft / SQFT_PER_ACRE, 5),
    }


def _node_as_json(result: NodeResult) -> dict[str, Any]:
    figures = _flow_as_json(result.outflow) | {"not_checked": result.not_checked or None}
    if not isinstance(result.node, Area):
        figures["inflow"] = _flow_as_json(result.inflow)
    stage_ft = storage_cuft = None
    if result.levels:
        stage_ft = round(result.levels.peak_stage_ft, 3)
        storage_cuft = round(result.levels.peak_storage_cuft, 1)
    if isinstance(result.node, Reach):
        figures |= {"peak_depth_ft": stage_ft, "overtops": result.overtops}
    if isinstance(result.node, Pond):
        figures |= {
            "peak_elevation_ft": stage_ft,
            "peak_storage_cuft": storage_cuft,
            "overtops": result.overtops,
            "discarded": _flow_as_json(result.discarded),
            "outlets": {name: _flow_as_json(flow) for name, flow in result.outlets.items()},
        }
    return figures
