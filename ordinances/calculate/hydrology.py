"""Runoff, a pond's outflow, and soil loss. No ordinance bears on these."""

from datetime import date
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Field

from engineering import hydrographs, ponds, soil_loss
from engineering.curve_numbers import Patch, weighted, whole
from engineering.reference import OutOfRange
from ordinances import numbers, words
from ordinances.calculate.finding import Finder
from ordinances.model import Strict


def _from_text(unit: str) -> BeforeValidator:
    def read(given: object) -> object:
        if isinstance(given, str):
            return float(numbers.read(given, unit))
        return given

    return BeforeValidator(read)


# Strictly, so that true is not read as 1, or "1_0" as 10.
_Float = Annotated[float, Field(strict=True, allow_inf_nan=False)]
Number = Annotated[_Float, _from_text(numbers.PLAIN)]
Percent = Annotated[_Float, _from_text(numbers.PERCENT)]
SQFT_PER_ACRE = float(words.SQFT_PER_ACRE)


class AreaRow(Strict):
    acres: Number
    cn: Number


class RunoffQuestion(Strict):
    areas: Annotated[list[AreaRow], Field(min_length=1, max_length=500)]
    weighting: hydrographs.Weighting = "cn"
    tc_minutes: Number
    rain_inches: Number
    distribution: hydrographs.Distribution


def runoff(asked: object, find: Finder) -> dict[str, Any]:
    question = RunoffQuestion.model_validate(asked)
    patches = [Patch(row.acres, row.cn) for row in question.areas]
    storm = hydrographs.Storm(question.rain_inches, question.distribution)
    flow = hydrographs.hydrograph(patches, question.tc_minutes / 60, storm, question.weighting)
    acres = sum(patch.acres for patch in patches)
    acre_feet = flow.volume_cuft / SQFT_PER_ACRE
    if question.weighting == "cn":
        how = f"a curve number of {whole(weighted(patches))}"
    else:
        how = "each area's own curve number"
    return {
        "runoff_inches": round(12 * acre_feet / acres, 4),
        "volume_acft": round(acre_feet, 5),
        "peak_cfs": round(flow.peak_cfs, 4),
        "citations": ["USDA TR-55, chapter 2", "USDA NRCS National Engineering Handbook 630, chapter 16"],
        "why": f"{storm.inches:g} in of rain in a {hydrographs.DISTRIBUTIONS[storm.distribution]} storm on {acres:g} "
        f"acres, with {how}, peaks at {flow.peak_cfs:.2f} cfs.",
    }


class RatingRow(Strict):
    depth_ft: Number
    storage_cuft: Number
    discharge_cfs: Number


class InflowRow(Strict):
    hour: Annotated[Number, Field(ge=0, le=240)]
    cfs: Annotated[Number, Field(ge=0, le=1e6)]


class PondQuestion(Strict):
    rating: Annotated[list[RatingRow], Field(min_length=2, max_length=ponds.MOST_ROWS)]
    inflow: Annotated[list[InflowRow], Field(min_length=2, max_length=25_000)]


def pond(asked: object, find: Finder) -> dict[str, Any]:
    question = PondQuestion.model_validate(asked)
    rating_rows = np.array([(row.depth_ft, row.storage_cuft, row.discharge_cfs) for row in question.rating])
    rating = ponds.Rating(stage_ft=rating_rows[:, 0], storage_cuft=rating_rows[:, 1], discharge_cfs=rating_rows[:, 2])
    inflow_rows = np.array([(row.hour, row.cfs) for row in question.inflow])
    inflow = hydrographs.Hydrograph(hours=inflow_rows[:, 0], cfs=inflow_rows[:, 1])
    if (np.diff(inflow.hours) <= 0).any():
        raise OutOfRange("hour", "Each hour must be later than the one before.")
    try:
        routed = ponds.route(inflow, rating)
    except ponds.Overtops as overtops:
        raise OutOfRange("rating", str(overtops)) from overtops
    return {
        "peak_cfs": round(routed.outflow.peak_cfs, 4),
        "peak_depth_ft": round(routed.peak_stage_ft, 4),
        "citations": ["FHWA HDS-2, chapter 7"],
        "why": f"The pond brings a peak of {inflow.peak_cfs:.2f} cfs down to {routed.outflow.peak_cfs:.2f} cfs.",
    }


class PhaseRow(Strict):
    first_day: date
    last_day: date
    k: Number
    slope_percent: Percent
    length_ft: Number
    c: Number
    efficiency_percent: Percent = 0


class SoilLossQuestion(Strict):
    r: Number
    phases: Annotated[list[PhaseRow], Field(min_length=1, max_length=soil_loss.MOST_PHASES)]


def soil(asked: object, find: Finder) -> dict[str, Any]:
    question = SoilLossQuestion.model_validate(asked)
    phases = [soil_loss.Phase(**row.model_dump()) for row in question.phases]
    losses = soil_loss.soil_loss(question.r, phases)
    lost = max(year.lost for year in losses.years)
    discharged = max(year.discharged for year in losses.years)
    why = (
        f"In its worst 12 months the slope loses {lost:.2f} tons an acre, "
        f"and {discharged:.2f} tons an acre get past the erosion controls."
    )
    if losses.days_left_out:
        why += f" No loss was counted for {words.counted(losses.days_left_out, 'day')} between phases."
    return {
        "soil_loss_tons": round(lost, 4),
        "discharged_tons": round(discharged, 4),
        "years": [_year_as_json(year) for year in losses.years],
        "citations": ["Universal Soil Loss Equation", "USDA Handbook 703, zone 101"],
        "why": why,
    }


def _year_as_json(year: soil_loss.Span) -> dict[str, Any]:
    return {
        "first_day": str(year.first_day),
        "last_day": str(year.last_day),
        "soil_loss_tons": round(year.lost, 4),
        "discharged_tons": round(year.discharged, 4),
    }
