"""Invented facts and figures. A pack takes those that it knows."""

from typing import Any

from ordinances.pack import Pack

EXPLANATION = "Bedrock lies four feet down across the low end of the site, so the pond cannot be made any deeper."
PLAN = {
    "designer": "Alex Example",
    "engineer_license": "E-00000",
    "legal_description": "Lot 1 of an invented survey map, in a section, town and range that do not exist.",
    "soil_loss_tons": 3.8,
    "tss_reduction_percent": 83,
    "peaks": [
        {"point": "South ditch", "storm_years": 1, "pre_cfs": 0.9, "post_cfs": 0.7},
        {"point": "South ditch", "storm_years": 2, "pre_cfs": 1.4, "post_cfs": 1.2},
        {"point": "South ditch", "storm_years": 10, "pre_cfs": 3.6, "post_cfs": 3.1},
        {"point": "South ditch", "storm_years": 100, "pre_cfs": 7.9, "post_cfs": 7.4},
    ],
    "predevelopment": [{"cover": "cropland", "soil": "B", "acres": 2.8}],
    "predevelopment_cn": 68,
    "post_soils": [{"soil": "B", "disturbance": "heavy", "soil_used": "C"}],
    "infiltration_percent": 91,
    "infiltration_area_sqft": 900,
    "soil_rate_in_hr": 1.2,
    "infiltration_source": "parking_or_road",
    "separation_ft": 6,
    "pretreated": True,
    "oil_treated_inches": 0.5,
    "waters": [{"kind": "stream", "setback_ft": 80}],
    "practices": [
        {
            "practice": "Pond 1",
            "practice_type": "wet_pond",
            "served_acres": 2.4,
            "construction_cost": 48000,
            "yearly_cost": 1200,
            "maintenance": "Inspect each spring, and dredge when half full",
            "ownership": "private",
            "practice_owner": "The landowner",
        }
    ],
}


def site(disturbed: int) -> dict[str, Any]:
    """The stored facts of an ordinary site that disturbs this many square feet."""
    hard_surface = disturbed // 2
    if disturbed <= 40_000:
        hard_surface = min(hard_surface, 3000)
    return {
        "activity": "construction",
        "land_use": "residential",
        "development": "new",
        "existing_use": "other",
        "site_sqft": str(max(2 * disturbed, 15_000)),
        "disturbed_sqft": str(disturbed),
        "max_slope_percent": "4",
        "structure_sqft": str(hard_surface),
        "added_impervious_sqft": str(hard_surface),
        "total_impervious_sqft": str(hard_surface),
        "connected_impervious_sqft": str(hard_surface),
        "common_plan_sqft": "0",
        "cut_cuyd": "0",
        "fill_cuyd": "0",
        "channel_ft": "0",
        "new_road_ft": "0",
        "earlier_added_impervious_sqft": "0",
    }


# The outlet in these rows is wider than the one that the claimed peaks were worked out with.
CALCULATIONS = {
    "areas": "Field, before, South ditch\nLot, after, South ditch, 10, Pond 1\nVerge, after, South ditch, 12",
    "covers": "Field, 2.8, row crops straight row good, B\nLot, 1.4, impervious\nLot, 1, open space good, B, heavy\n"
    "Verge, 0.4, open space good, B, light",
    "paths": "Field, sheet, 100, 2, cultivated with residue\nField, shallow unpaved, 450, 1.5",
    "ponds": "Pond 1, 810, 4000\nPond 1, 812, 6200\nPond 1, 815, 10000",
    "outlets": "Pond 1, 810, 9\nPond 1, 813.5, , 6",
    "r": "150",
    "source": "invented for the demo",
    "phases": "Bare ground, 5/1/2027, 6/30/2027, 0.28, 3, 120, 1, 17\n"
    "Mulched, 7/1/2027, 9/15/2027, 0.28, 3, 120, 0.1, 17",
}
# The claimed peaks: each storm's years, with the cfs before development and after it.
SAMPLE_STORMS = [(1, 0.85, 0.6), (2, 1.55, 0.9)]
FIXED_STORMS = [(2, 1.7, 1.2), (10, 4.5, 1.7), (100, 9.2, 2.3)]


def checked(pack: Pack) -> dict[str, Any]:
    """A plan whose peaks before development are right, and whose peaks after it are too low."""
    claims = FIXED_STORMS
    if pack.rainfall_left_open:
        claims = SAMPLE_STORMS
    peaks = []
    for years, before, after in claims:
        peaks.append({"point": "South ditch", "storm_years": years, "pre_cfs": before, "post_cfs": after})
    return {"inputs": CALCULATIONS, "peaks": peaks}
