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
        {"point": "South ditch", "storm_years": years, "pre_cfs": before, "post_cfs": after}
        for years, before, after in [(1, 0.9, 0.7), (2, 1.4, 1.2), (10, 3.6, 3.1), (100, 7.9, 7.4)]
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
    hard = disturbed // 2 if disturbed > 40_000 else min(disturbed // 2, 3000)
    figures = {
        "site_sqft": max(2 * disturbed, 15_000),
        "disturbed_sqft": disturbed,
        "max_slope_percent": 4,
        **dict.fromkeys(
            ["structure_sqft", "added_impervious_sqft", "total_impervious_sqft", "connected_impervious_sqft"], hard
        ),
        **dict.fromkeys(
            ["common_plan_sqft", "cut_cuyd", "fill_cuyd", "channel_ft", "new_road_ft", "earlier_added_impervious_sqft"],
            0,
        ),
    }
    choices = {"activity": "construction", "land_use": "residential", "development": "new", "existing_use": "other"}
    return choices | {key: str(figure) for key, figure in figures.items()}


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
SAMPLE_STORMS = [(1, 0.85, 0.6), (2, 1.55, 0.9)]
FIXED_STORMS = [(2, 1.7, 1.2), (10, 4.5, 1.7), (100, 9.2, 2.3)]


def checked(pack: Pack) -> dict[str, Any]:
    """A plan whose peaks before development are right, and whose peaks after it are too low."""
    storms = [storm for rules in pack.permits.values() if rules.hydrology for storm in rules.hydrology.storms]
    claims = FIXED_STORMS if all(storm.inches for storm in storms) else SAMPLE_STORMS
    peaks = [
        {"point": "South ditch", "storm_years": one, "pre_cfs": pre, "post_cfs": post} for one, pre, post in claims
    ]
    return {"inputs": CALCULATIONS, "peaks": peaks}
