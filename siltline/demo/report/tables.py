"""The tables that describe a node, which are the same in every storm."""

from engineering.network.nodes import Area, Pond, Reach
from engineering.network.outlets import Culvert, Exfiltration, Grate, Orifice, Outlet, Weir
from engineering.travel_time import Sheet

TWO_YEAR_INCHES = 2.64
SHEET = Sheet(length_ft=80, slope=0.02, n=0.15)
SHALLOW_FPS = 1.61  # Unpaved, at a slope of 1%.


def covers(area: Area) -> list[str]:
    lines = ["Area (sf)   CN  Description"]
    for cover in area.covers:
        lines.append(f"{cover.acres * 43_560:9,.0f}  {cover.cn:3.0f}  {cover.description}")
    total = f"{area.acres * 43_560:9,.0f}"
    if area.weighting == "runoff":
        lines.append(f"{total}       Weighted Average")
    elif len(area.covers) > 1:
        lines.append(f"{total}  {area.cn:3}  Weighted Average")
    if pervious := sum(cover.acres for cover in area.covers if cover.cn < 98):
        lines.append(f"{pervious * 43_560:9,.0f}       {pervious / area.acres:.2%} Pervious Area")
    return lines


def path(area: Area) -> list[str]:
    """A flow path that takes the area's time of concentration."""
    minutes = area.tc_minutes or 0
    lines = ["   Tc  Length    Slope  Velocity  Capacity  Description", "(min)  (feet)  (ft/ft)  (ft/sec)     (cfs)"]
    sheet = round(60 * SHEET.hours(TWO_YEAR_INCHES), 1)
    if minutes < sheet + 1:
        return [*lines, f"{minutes:5.1f}{'':39}Direct Entry,"]
    feet = round((minutes - sheet) * 60 * SHALLOW_FPS)
    return [
        *lines,
        f"{sheet:5.1f}{SHEET.length_ft:8}{SHEET.slope:9.4f}{SHEET.length_ft / sheet / 60:10.2f}{'':12}Sheet Flow,",
        f'{"":44}Grass: Short   n= {SHEET.n:.3f}   P2= {TWO_YEAR_INCHES}"',
        f"{minutes - sheet:5.1f}{feet:8,}   0.0100{SHALLOW_FPS:10.2f}{'':12}Shallow Concentrated Flow,",
        f"{'':44}Unpaved   Kv= 16.1 fps",
        f"{minutes:5.1f}{SHEET.length_ft + feet:8,}  Total",
    ]


def storage(pond: Pond) -> list[str]:
    lines = ["Volume   Invert  Avail.Storage  Storage Description"]
    stages = []
    for number, part in enumerate(pond.storage, start=1):
        totals = part.held_cuft(part.elevations) / part.voids
        lines.append(
            f"    #{number}  {part.elevations[0]:.2f}'{totals[-1] * part.voids:12,.0f} cf  "
            f"Custom Stage Data ({part.method.title()}) Listed below (Recalc)"
        )
        if part.voids < 1:
            lines.append(f"{'':32}{totals[-1]:,.0f} cf Overall  x {part.voids:.1%} Voids")
        stages += ["", "Elevation  Surf.Area     Inc.Store     Cum.Store"]
        stages.append("   (feet)    (sq-ft)  (cubic-feet)  (cubic-feet)")
        for (elevation, sqft), total, below in zip(part.stages, totals, [0, *totals], strict=False):
            stages.append(f"{elevation:9.2f}{sqft:11,.0f}{total - below:14,.0f}{total:14,.0f}")
    return lines + stages


def outlets(pond: Pond) -> list[str]:
    lines = ["Device  Routing     Invert  Outlet Devices"]
    names = [outlet.name for outlet in pond.outlets]
    for number, outlet in enumerate(pond.outlets, start=1):
        routing = "Discarded" if outlet.discarded else "Primary"
        if outlet.through:
            routing = f"Device {names.index(outlet.through) + 1}"
        invert = getattr(outlet, "invert_ft", None) or pond.storage[0].elevations[0]
        first, *others = _device(outlet)
        lines.append(f"    #{number}  {routing:9}  {invert:.2f}'  {first}")
        lines += [" " * 28 + line for line in others]
    return lines


def _device(outlet: Outlet) -> list[str]:
    if isinstance(outlet, Culvert):
        slope = (outlet.invert_ft - outlet.outlet_invert_ft) / outlet.length_ft
        return [
            f'{outlet.diameter_in:.1f}"  Round Culvert',
            f"L= {outlet.length_ft:.1f}'   RCP, square edge headwall,  Ke= {outlet.ke:.3f}",
            f"Inlet / Outlet Invert= {outlet.invert_ft:.2f}' / {outlet.outlet_invert_ft:.2f}'   S= {slope:.4f} '/'",
            f"Cc= {outlet.cc:.3f}   n= {outlet.n:.3f}",
        ]
    if isinstance(outlet, Orifice):
        return [f'{outlet.diameter_in:.1f}" Vert. Orifice/Grate    C= {outlet.c:.3f}']
    if isinstance(outlet, Grate):
        size = f'{outlet.diameter_in:.1f}" Horiz. Orifice/Grate    C= {outlet.c:.3f}'
        return [size, "Limited to weir flow at low heads"]
    if isinstance(outlet, Weir):
        return [
            f"{outlet.length_ft:.1f}' long  x {outlet.breadth_ft:.1f}' breadth Broad-Crested Rectangular Weir",
            "Head (feet)  0.20  0.60  1.00",
            "Coef. (English)" + f"  {outlet.c:.2f}" * 3,
        ]
    if isinstance(outlet, Exfiltration):
        return [f"{outlet.inches_per_hour:.3f} in/hr Exfiltration over {outlet.over.title()} area"]
    raise ValueError(f"The invented report cannot print a {outlet.kind} outlet.")


def channel(reach: Reach) -> list[str]:
    return [
        f"{reach.bottom_ft:.2f}'  x  {reach.depth_ft:.2f}'  deep channel,  n= {reach.n:.3f}",
        f"Side Slope Z-value= {reach.side_slope:.1f} '/'",
        f"Length= {reach.length_ft:.1f}'   Slope= {reach.slope:.4f} '/'",
    ]
