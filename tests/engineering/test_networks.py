import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engineering.hydrographs import DISTRIBUTIONS, Storm
from engineering.network.model import read_site
from engineering.network.ratings import pond_rating, reach_rating
from engineering.network.routing import route_site
from ordinances.calculate import answer

STORM = Storm(4, "type_ii")
TANK = {"stages": [[100, 5000], [110, 5000]]}
LOW = {"name": "low", "kind": "orifice", "diameter_in": 6, "invert_ft": 100}
PIPE = {"name": "pipe", "kind": "culvert", "diameter_in": 12, "invert_ft": 100, "outlet_invert_ft": 99.5, "n": 0.013}
PIPE["length_ft"] = 40
WEIR = {"name": "weir", "kind": "weir", "invert_ft": 104, "length_ft": 10}
SOIL = {"name": "soil", "kind": "exfiltration", "inches_per_hour": 1}
SWALE = {"name": "swale", "length_ft": 400, "slope": 0.01, "n": 0.03, "bottom_ft": 4, "depth_ft": 3, "side_slope": 3}


def area(name="lot", to="basin", **more):
    return {"name": name, "covers": [{"acres": 2, "cn": 85}], "tc_minutes": 10, "to": to} | more


def pond(name="basin", **more):
    return {"name": name, "storage": [TANK], "outlets": [LOW]} | more


def routed(**site):
    return route_site(read_site({"areas": [area()]} | site), STORM)


def asked(**site):
    return answer("site", {"rain_inches": 4, "distribution": "type_ii", "areas": [area()], "ponds": [pond()]} | site)


@st.composite
def sites(draw):
    """Each node drains to a later one or off the site, and a spillway may go its own way."""
    kinds = draw(st.lists(st.sampled_from(["ponds", "ponds", "reaches", "junctions"]), min_size=1, max_size=5))
    names = draw(st.permutations("ABCDE"))[: len(kinds)]
    site = {"areas": [], "ponds": [], "reaches": [], "junctions": []}
    for place, kind in enumerate(kinds):
        later = st.sampled_from([*names[place + 1 :], None])
        node = {"name": names[place], "to": draw(later)}
        if kind == "reaches":
            node = SWALE | node | {"depth_ft": 10, "length_ft": draw(st.floats(10, 3000))}
        if kind == "ponds":
            sqft = draw(st.floats(10, 20_000))
            node["start_ft"] = draw(st.none() | st.floats(98, 102))
            node["storage"] = [{"stages": [[98, 50], [99, 50]], "voids": 0.4}, {"stages": [[100, 0], [120, sqft]]}]
            low = LOW | {"through": "pipe", "diameter_in": draw(st.floats(1, 18))}
            soil = SOIL | {"inches_per_hour": draw(st.floats(0, 5))}
            node["outlets"] = [PIPE, low, soil, WEIR | {"to": draw(later)}]
        site[kind].append(node)
    for place in range(draw(st.integers(1, 3))):
        site["areas"].append(area(str(place), draw(st.sampled_from(names)), tc_minutes=draw(st.floats(2, 200))))
    return site


@settings(max_examples=25, deadline=None)
@given(sites(), st.builds(Storm, st.floats(1, 8), st.sampled_from(list(DISTRIBUTIONS))), st.randoms())
def test_a_network_loses_no_water_and_the_order_of_entry_does_not_matter(given, storm, random):
    site = read_site(given)
    assert read_site(json.loads(site.model_dump_json())) == site
    result = route_site(site, storm)
    came, went = 0, result.leaving.volume_cuft
    for node in result.nodes.values():
        if not node.inflow:
            came += node.outflow.volume_cuft
        if node.levels:
            came += node.levels.storage_cuft[0]
            went += node.levels.storage_cuft[-1]
        if node.discarded:
            went += node.discarded.volume_cuft
    assert went == pytest.approx(came, rel=1e-4)

    for rows in [*given.values(), *(node["outlets"] for node in given["ponds"])]:
        random.shuffle(rows)
    shuffled = route_site(read_site(given), storm)
    for name, node in result.nodes.items():
        assert np.array_equal(node.outflow.cfs, shuffled.nodes[name].outflow.cfs)


@pytest.mark.parametrize(
    ("outlet", "stage", "cfs"),
    [
        (LOW, 105, 0.6 * math.pi / 16 * math.sqrt(64.35 * 4.75)),
        (LOW | {"diameter_in": None, "opening_in": [12, 24], "count": 2}, 101, 2 * 0.6 * 2 / 3 * math.sqrt(64.35)),
        (LOW | {"kind": "grate", "diameter_in": 24}, 100.2, 3.27 * 2 * math.pi * 0.2**1.5),
        (LOW | {"kind": "grate", "diameter_in": 24}, 104, 0.6 * math.pi * math.sqrt(64.35 * 4)),
        (PIPE, 105, 0.6 * math.pi / 4 * math.sqrt(64.35 * 4.5)),
        (PIPE | {"length_ft": 400}, 108, math.pi / 4 * math.sqrt(64.35 * 7.5 / (1.5 + 1.967 / 0.25 ** (4 / 3)))),
        (WEIR, 105, 26),
        (WEIR | {"coefficients": [[0.5, 2.5], [1.5, 3.1]], "end_contractions": 2}, 105, 2.8 * 9.8),
        ({"name": "v", "kind": "notch", "invert_ft": 100, "angle_degrees": 90}, 104, 2.5 * 32),
        ({"name": "pump", "kind": "rated", "rows": [[101, 0], [103, 4]]}, 102, 2),
        (SOIL, 103, 5000 / 43_200),
        (SOIL | {"over": "wetted", "invert_ft": 101}, 103, 2 * math.sqrt(4 * math.pi * 5000) / 43_200),
    ],
)
def test_each_outlet_follows_its_equation(outlet, stage, cfs):
    rating = pond_rating(read_site({"ponds": [pond(outlets=[outlet])]}).ponds[0])
    assert np.interp(stage, rating.stage_ft, rating.discharge_cfs) == pytest.approx(cfs, rel=0.01)


def test_storage_parts_add_and_a_reach_follows_manning():
    cone = {"stages": [[100, 0], [103, 900]], "method": "conic"}
    parts = [cone, {"volumes": [[101, 0], [102, 500]]}, TANK | {"voids": 0.4}]
    site = read_site({"ponds": [pond(storage=parts)], "reaches": [SWALE]})
    assert pond_rating(site.ponds[0]).storage_cuft[-1] == pytest.approx(900 + 500 + 20_000)
    full = 1.49 / 0.03 * 39 * (39 / (4 + 6 * math.sqrt(10))) ** (2 / 3) * 0.1
    assert reach_rating(site.reaches[0]).discharge_cfs[-1] == pytest.approx(full)


def test_a_dry_basin_fills_before_it_spills_and_what_soaks_away_is_no_part_of_the_peak():
    dry = routed(ponds=[pond(outlets=[WEIR, SOIL])]).nodes["basin"]
    assert (dry.peak_cfs, dry.discarded.volume_cuft) == (0, pytest.approx(dry.inflow.volume_cuft, rel=0.01))
    wet = routed(ponds=[pond(outlets=[WEIR], start_ft=104)]).nodes["basin"]
    assert wet.peak_cfs > wet.peak_inflow_cfs / 2
    assert wet.levels.peak_storage_cuft == pytest.approx(5000 * (wet.levels.peak_stage_ft - 100))


def test_a_pipe_limits_what_feeds_it_and_a_catch_basin_passes_all_that_comes():
    feeders = [LOW | {"through": "pipe"}, WEIR | {"invert_ft": 100.5, "through": "pipe"}]
    shared = routed(ponds=[pond(outlets=[PIPE, *feeders])]).nodes["basin"]
    assert shared.outlets["low"].cfs + shared.outlets["weir"].cfs == pytest.approx(shared.outflow.cfs)
    assert shared.peak_cfs <= routed(ponds=[pond(outlets=[PIPE])]).nodes["basin"].peak_cfs * 1.15
    inlet = routed(ponds=[pond(storage=[], outlets=[PIPE])]).nodes["basin"]
    assert inlet.peak_cfs == pytest.approx(inlet.peak_inflow_cfs, rel=0.01)
    assert inlet.levels.peak_stage_ft == pytest.approx(100.5 + (inlet.peak_cfs / 0.4712) ** 2 / 64.35, abs=0.02)


@pytest.mark.parametrize(
    ("trouble", "says", "knows_inflow"),
    [
        ({"lacks": ["tailwater"], "storage": []}, "Pond “basin” uses something that we lack: tailwater.", True),
        ({"storage": [{"stages": [[100, 90], [101, 90]]}]}, "Pond “basin” overtops: the water passes 101 ft", True),
        ({"outlets": [LOW, WEIR | {"to": "basin"}]}, "in a loop through “basin”.", False),
    ],
)
def test_only_what_lies_below_a_trouble_goes_unchecked(trouble, says, knows_inflow):
    result = routed(
        areas=[area(), area("roof", "other")],
        ponds=[pond(to="swale", **trouble), pond("other", to="creek")],
        reaches=[SWALE | {"to": "creek"}],
        junctions=[{"name": "creek"}],
    )
    unchecked = {name for name, node in result.nodes.items() if node.peak_cfs is None}
    assert unchecked == {"basin", "swale", "creek"}
    assert {name for name, node in result.nodes.items() if says in node.not_checked} == unchecked
    assert ([gap.node for gap in result.gaps], result.leaving) == (["basin"], None)
    assert bool(result.nodes["basin"].inflow) == knows_inflow


def test_calculate_answers_what_it_can_and_says_what_it_cannot():
    got = asked(ponds=[pond(lacks=["tailwater"])])
    assert (got["ponds"]["basin"]["peak_cfs"], "tailwater" in got["why"]) == (None, True)
    assert got["areas"]["lot"]["peak_cfs"] == got["ponds"]["basin"]["inflow"]["peak_cfs"] > 0
    assert asked(areas=[area(tc_minutes="1.0E+01")]) == asked()


@pytest.mark.parametrize(
    ("site", "node", "field", "says"),
    [
        ({"ponds": [pond(to="lower"), pond("lower", to="basin")]}, "basin", "to", "loop through “basin”, “lower”"),
        ({"ponds": []}, "lot", "to", "“basin”, which is not on the site"),
        ({"ponds": [pond(to="lot")]}, "basin", "to", "is an area"),
        ({"ponds": [pond(), pond()]}, "basin", "name", "Two nodes"),
        ({"ponds": [pond(outlets=[LOW, LOW])]}, "basin", "name", "Two outlets"),
        ({"ponds": [pond(outlets=[LOW | {"through": "pipe"}])]}, "basin", "through", "not an outlet"),
        ({"ponds": [pond(outlets=[LOW | {"through": "low"}])]}, "basin", "through", "comes back"),
        ({"ponds": [pond(outlets=[LOW | {"kind": "siphon"}])]}, "basin", "kind", "lacks"),
        ({"ponds": [pond(outlets=[LOW | {"c": True}])]}, "basin", "c", "Pond “basin”, outlet “low”, c:"),
        ({"ponds": [pond(outlets=[LOW | {"diameter_in": -1}])]}, "basin", "diameter_in", "0.05"),
        ({"ponds": [pond(storage=[{"stages": [[2, 5], [1, 5]]}])]}, "basin", "stages", "storage part 1"),
        ({"ponds": [pond(start_ft=111)]}, "basin", "start_ft", "above the top"),
        ({"ponds": [pond(tailwater_ft=101)]}, "basin", "tailwater_ft", "not permitted"),
        ({"areas": [area(covers=[{"acres": 1, "cn": 101}])]}, "lot", "cn", "is 101"),
        ({"areas": [area(tc_minutes=None)]}, "lot", "tc_minutes", "must be given"),
        ({"areas": [area(tc_minutes="ten")]}, "lot", "tc_minutes", "not a number"),
        ({"reaches": [SWALE | {"diameter_in": 12}]}, "swale", "depth_ft", "either"),
        ({"areas": [7]}, "", "areas", "Area 1"),
        ({"areas": []}, "", "areas", "at least one"),
        ({"areas": [area()] * 201}, "", "areas", "at most 200"),
    ],
)
def test_a_fault_is_named_by_its_node_and_field(site, node, field, says):
    error = asked(**site)["error"]
    assert (error["node"], error["field"]) == (node, field)
    assert says in error["message"]
