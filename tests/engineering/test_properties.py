from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engineering.curve_numbers import Patch, runoff_inches
from engineering.hydrographs import (
    CUFT_PER_ACRE_INCH,
    DISTRIBUTIONS,
    Hydrograph,
    Storm,
    combined,
    fallen_by,
    hydrograph,
)
from engineering.ponds import Orifice, Overtops, Rating, Weir, rating_of, route
from engineering.reference import column
from engineering.soil_loss import Phase, soil_loss

patches = st.lists(st.builds(Patch, st.floats(0.01, 200), st.floats(30, 100)), min_size=1, max_size=4)
storms = st.builds(Storm, st.floats(0, 12), st.sampled_from(list(DISTRIBUTIONS)))
hours = st.floats(1 / 60, 10)
rises = st.lists(
    st.tuples(st.floats(0.1, 3), st.floats(1, 1e6), st.just(0) | st.floats(0.01, 300)), min_size=1, max_size=8
)
ratings = rises.map(lambda rows: Rating(*np.cumsum([(0.0, 0, 0), *rows], axis=0).T))
quick = settings(max_examples=150, deadline=None)


@quick
@given(patches, hours, storms)
def test_a_hydrograph_holds_exactly_the_runoff(patches, tc, storm):
    flow = hydrograph(patches, tc, storm, "runoff")
    expected = sum(one.acres * runoff_inches(storm.inches, one.cn) for one in patches) * CUFT_PER_ACRE_INCH
    assert (flow.volume_cuft, flow.cfs.min() >= 0) == (pytest.approx(expected, abs=1e-6), True)
    other = hydrograph(patches, 0.3, storm, "runoff")
    assert combined([flow, other]).volume_cuft == pytest.approx(2 * expected, abs=1e-6)


@quick
@given(patches, hours, storms, st.floats(0, 5), st.sampled_from(["cn", "runoff"]))
def test_more_rain_never_gives_less_runoff(patches, tc, storm, more, weighting):
    less, greater = (
        hydrograph(patches, tc, Storm(inches, storm.distribution), weighting)
        for inches in (storm.inches, storm.inches + more)
    )
    assert greater.volume_cuft >= less.volume_cuft - 1e-6
    assert greater.peak_cfs >= less.peak_cfs - 1e-9


@pytest.mark.parametrize("distribution", DISTRIBUTIONS)
def test_the_rain_passes_through_its_table_and_never_runs_backward(distribution):
    storm = Storm(1, distribution)
    assert fallen_by(column("rainfall", "hour"), storm) == pytest.approx(column("rainfall", distribution))
    assert np.diff(fallen_by(np.linspace(0, 25, 20_001), storm)).min() >= -1e-12


@quick
@given(patches, hours, storms, ratings)
def test_a_pond_never_raises_the_peak_and_loses_no_water(patches, tc, storm, rating):
    inflow = hydrograph(patches, tc, storm)
    try:
        routed = route(inflow, rating)
    except Overtops:
        assert inflow.volume_cuft >= rating.storage_cuft[-1]
        assert inflow.peak_cfs >= rating.discharge_cfs[-1] - 1e-9
        return
    assert routed.outflow.peak_cfs <= inflow.peak_cfs * (1 + 1e-9) + 1e-9
    assert routed.peak_stage_ft <= rating.stage_ft[-1]
    # The outflow is kept only at each step, which costs a little where it jumps.
    assert routed.outflow.volume_cuft + routed.left_cuft == pytest.approx(
        inflow.volume_cuft, rel=0.005, abs=36 * inflow.peak_cfs
    )


def test_routing_agrees_with_the_exact_answer_for_a_linear_reservoir():
    rating = Rating(*np.array([(0.0, 0, 0), (1, 7200, 2), (10, 72_000, 20)]).T)
    routed = route(Hydrograph(np.array([0.0, 2]), np.array([10.0, 10])), rating)
    assert routed.outflow.peak_cfs == pytest.approx(10 * (1 - np.exp(-2)))


def test_a_pond_built_from_areas_holds_their_volume():
    rating = rating_of(np.array([100.0, 102, 104]), np.array([1000.0, 2000, 4000]), [Orifice(6, 100), Weir(10, 103)])
    assert rating.storage_cuft[-1] == pytest.approx(9000)
    assert rating.discharge_cfs[-1] == pytest.approx(32 + 0.6 * 0.19635 * (64.348 * 3.75) ** 0.5, rel=1e-4)


@given(st.dates(date(2020, 1, 1), date(2040, 1, 1)), st.integers(1, 360))
def test_any_12_months_on_the_unit_plot_lose_r_times_k_however_they_are_split(start, cut):
    middle = start + timedelta(cut)
    phases = [
        Phase(start, middle, 0.3, 9, 72.6, 1, 80),
        Phase(middle + timedelta(1), start + timedelta(800), 0.3, 9, 72.6, 1, 80),
    ]
    losses = soil_loss(150, phases)
    assert (losses.years[0].lost, losses.years[0].discharged) == pytest.approx((45, 9), rel=0.002)
    assert sum(one.lost for one in losses.months) == pytest.approx(sum(one.lost for one in losses.phases))
