"""A pond's summary: its peak, and the parts of its storage."""

import re

from engineering.reports.nodes import Pond, Stage, Storage
from engineering.reports.outlets import DEVICES_HEAD, read_outlets
from engineering.reports.results import note, noted_figure
from engineering.reports.text import FIGURE, NUMBER, SQFT_PER_ACRE, Passage, cubic_feet, number

_PART = rf"(?<!\S)#?(\d{{1,2}}[A-Z]?) {FIGURE}' {FIGURE} ?(cf|af)\b"
_COLUMN = r"Surf\.Area|Voids|Perim\.|Inc\.Store|Cum\.Store|Wet\.Area"
_STAGES_HEAD = rf"Elevation(?: (?:{_COLUMN}|\([a-z%-]{{1,10}}\))){{2,14}}"


def read_pond(pond: Pond, summary: Passage) -> list[str]:
    """Fill in a pond, and return what could not be read."""
    faults = []
    noted_figure(pond, "peak_elevation_ft", summary, rf"Peak Elev={FIGURE}'")
    noted_figure(pond, "start_ft", summary, rf"Starting Elev={FIGURE}'")
    noted_figure(pond, "flood_ft", summary, rf"Flood Elev={FIGURE}'")
    peak = summary.after("Peak Elev=").before("Flood Elev|Plug-Flow|Avail")
    if stored := peak.find(rf"Storage={FIGURE} ?(cf|af)"):
        pond.peak_storage_cuft = cubic_feet(stored[1], stored[2])
        note(pond, "peak_storage_cuft", peak.page(stored.start()))
    elif peak.find("Storage="):
        faults.append("Its peak storage could not be read.")
    if summary.find(r"Not Described|Node is not described"):
        return faults  # It passes its inflow on.
    if pond.peak_elevation_ft is None:
        faults.append("Its peak elevation could not be read.")
    if pond.start_ft is None and summary.find("Starting Elev"):
        faults.append("Its starting elevation could not be read.")
    if summary.find("Base Flow"):
        pond.lacks.append("base flow")
    if summary.find(r"(?:Dynamic|Fixed|TW from).{0,12}Tailwater|Fixed TW|Tidal"):
        levels = [number(level) for level in re.findall(rf"TW={FIGURE}", summary.text)]
        if not levels or any(levels):  # It prints 0.00 where nothing lies downstream.
            pond.lacks.append("tailwater")
    faults += _read_storage(pond, summary.before(DEVICES_HEAD).after(r"Avail\.Storage"))
    if not pond.storage and peak.find("Storage="):
        faults.append("Its storage was not found.")
    return faults + read_outlets(pond, summary)


def _read_storage(pond: Pond, passage: Passage) -> list[str]:
    faults = []
    parts = passage.before(_STAGES_HEAD)
    for row, rest in parts.rows(_PART):
        part = Storage(
            number=row[1],
            invert_ft=number(row[2]),
            available_cuft=cubic_feet(row[3], row[4]),
            description=rest.before(rf"{NUMBER} (?:cf|af) Total Available").text.strip()[:300],
            page=parts.page(row.start()),
        )
        if (voids := rest.figure(rf"x {FIGURE}% Voids")) is not None:
            part.voids = voids / 100
        if count := rest.figure(r"(?:below|\(Recalc\)) ?x (\d{1,3})\b"):
            part.count = int(count)
        if "Embedded" in part.description or "Inside #" in part.description:
            pond.lacks.append("storage that lies inside other storage, such as chambers in stone")
        elif "Listed below" not in part.description:
            pond.lacks.append("storage that is given as a shape")
        pond.storage.append(part)
    if len(re.findall(r"(?<!Inside )#\d\S{0,2} \S{1,10}'", parts.text)) > len(pond.storage):
        faults.append("A part of its storage could not be read.")

    tables: list[list[Stage]] = []
    for head, rest in passage.rows(_STAGES_HEAD):
        stages = _stages(head[0], rest)
        if not stages:
            return [*faults, "A table of its stages could not be read."]
        if tables and stages[0].total_cuft:
            tables[-1] += stages  # The heading was printed again after a page break.
        else:
            tables.append(stages)
    listed = [part for part in pond.storage if "Listed below" in part.description]
    if len(listed) != len(tables):
        return [*faults, "Its tables of stages do not match the parts of its storage."]
    for part, stages in zip(listed, tables, strict=True):
        part.stages = stages
    return faults


def _stages(head: str, table: Passage) -> list[Stage]:
    """No stages, unless the figures fill whole rows."""
    columns = ["Elevation", *re.findall(_COLUMN, head)]
    cells = []
    for word in re.finditer(r"\S+", table.text):
        if not re.fullmatch(NUMBER, word[0]):
            break
        cells.append(word)
    if len(cells) % len(columns) or "Cum.Store" not in columns:
        return []
    area_unit, volume_unit = 1, 1
    if "(acres)" in head:
        area_unit = SQFT_PER_ACRE
    if "(acre-feet)" in head:
        volume_unit = SQFT_PER_ACRE
    stages = []
    for first in range(0, len(cells), len(columns)):
        row = {column: number(cells[first + place][0]) for place, column in enumerate(columns)}
        page = table.page(cells[first].start())
        stage = Stage(elevation_ft=row["Elevation"], total_cuft=row["Cum.Store"] * volume_unit, page=page)
        if "Surf.Area" in row:
            stage.sqft = row["Surf.Area"] * area_unit
        if "Inc.Store" in row:
            stage.added_cuft = row["Inc.Store"] * volume_unit
        if "Voids" in row:
            stage.voids = row["Voids"] / 100
        stages.append(stage)
    return stages
