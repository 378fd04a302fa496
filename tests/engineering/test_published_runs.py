"""Our results against published ones. docs/calculations.md says where each comes from."""

import pytest

from engineering.accuracy import known_error
from ordinances.calculate import answer

INDUSTRIAL = [(0.188, 98), (0.546, 80), (0.723, 98), (0.963, 98), (0.152, 98), (0.298, 39)]


def covers(rows):
    return [{"acres": acres, "cn": cn} for acres, cn in rows]


@pytest.mark.parametrize(
    ("rows", "minutes", "inches", "cfs", "tolerance"),
    [
        # Permit submittals, as collected by the wavestorm project.
        (INDUSTRIAL, 5, 2.1, 6.74, 0.01),
        (INDUSTRIAL, 5, 3.1, 10.49, 0.01),
        ([(2.265, 41)], 10.2, 5.33, 0.41, 0.02),
        ([(3.494, 53)], 12.8, 4.22, 1.7, 0.01),
        ([(3.494, 53)], 12.8, 5.33, 4.18, 0.01),
        ([(22.596, 60)], 72.5, 8.4, 37.02, 0.01),
        # A 2013 HydroCAD report in the City of Chanhassen's public records.
        ([(1.39, 83)], 7.2, 2.8, 2.87, 0.07),
        ([(3.44, 83)], 15.4, 2.8, 5.44, 0.04),
        ([(8.25, 80)], 20.3, 2.8, 9.56, 0.025),
    ],
)
def test_type_ii_peaks(rows, minutes, inches, cfs, tolerance):
    question = {"areas": covers(rows), "weighting": "runoff", "tc_minutes": minutes, "rain_inches": inches}
    ours = answer("runoff", question | {"distribution": "type_ii"})["peak_cfs"]
    assert ours == pytest.approx(cfs, rel=tolerance)
    low_by, high_by = known_error(minutes / 60, routed=False, fitted=True)
    assert -low_by < ours / cfs - 1 < high_by


# Both ponds are from permit submittals, as collected by the wavestorm project, which fitted the wetland's CN and Tc.
PIPE = {"name": "pipe", "kind": "culvert", "n": 0.013, "cc": 0.9}
ORIFICE = {"kind": "orifice", "through": "pipe"}
GRATE = {"name": "grate", "kind": "grate", "through": "pipe"}
BAY = {"stages": [[315, 4], [316, 56], [317, 165], [318, 330], [319, 552]]}
WET_BASIN = (
    {"covers": covers(INDUSTRIAL), "weighting": "runoff", "tc_minutes": 5},
    {
        "start_ft": 319.86,
        "storage": [
            BAY,
            BAY,
            {"stages": [[319, 5221], [320, 6088], [321, 7012], [322, 7993], [323, 9030], [324, 10123]]},
        ],
        "outlets": [
            PIPE | {"diameter_in": 15, "invert_ft": 319.5, "outlet_invert_ft": 319.25, "length_ft": 35, "ke": 0.5},
            ORIFICE | {"name": "low", "diameter_in": 2.5, "invert_ft": 319.86},
            GRATE | {"invert_ft": 321.6, "openings": 36, "opening_in": [2.2, 2.2], "frame_in": [24, 24]},
        ],
    },
)
WETLAND_FT = [631.25, 632, 633, 633.2, 633.25, 634, 635, 635.75]
GRAVEL_WETLAND = (
    {"covers": covers([(3.905, 82)]), "tc_minutes": 3.5},
    {
        "start_ft": 631.25,
        "storage": [
            {"stages": [[627.75, 720], [631.25, 720]], "voids": 0.4},
            {"stages": list(zip(WETLAND_FT, [1895, 2235, 2708, 2805, 3056, 3536, 4106, 4549], strict=True))},
            {"stages": [[631.25, 66], [632, 124], [633, 223], [633.2, 245]]},
        ],
        "outlets": [
            PIPE | {"diameter_in": 12, "invert_ft": 629, "outlet_invert_ft": 628, "length_ft": 44, "ke": 0.9},
            ORIFICE | {"name": "low", "diameter_in": 1, "invert_ft": 631.25},
            ORIFICE | {"name": "middle", "diameter_in": 1.7, "invert_ft": 632},
            GRATE | {"invert_ft": 633.55, "openings": 144, "opening_in": [1.7, 1.7], "frame_in": [30, 30]},
            {"name": "spillway", "kind": "weir", "invert_ft": 635.15, "length_ft": 10, "breadth_ft": 2},
        ],
    },
)


@pytest.mark.parametrize(
    ("design", "inches", "cfs", "cuft"),
    [(WET_BASIN, 2.1, 0.19, 16_004), (WET_BASIN, 3.1, 1.59, 19_322), (GRAVEL_WETLAND, 5.33, 17.94, 15_305)],
)
def test_ponds_with_culverts_and_grates(design, inches, cfs, cuft):
    area, pond = design
    site = {"areas": [area | {"name": "site", "to": "basin"}], "ponds": [pond | {"name": "basin"}]}
    basin = answer("site", site | {"rain_inches": inches, "distribution": "type_ii"})["ponds"]["basin"]
    assert (basin["peak_cfs"], basin["peak_storage_cuft"]) == pytest.approx((cfs, cuft), rel=0.01)
