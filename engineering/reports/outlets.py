"""A pond's table of outlet devices."""

import re

from engineering.reports.nodes import Outlet, Pond
from engineering.reports.text import FIGURE, NUMBER, Passage, number

DEVICES_HEAD = r"(?:Device |# )?Routing Invert Outlet Devices"
_ROUTING = r"(Primary|Secondary|Tertiary|Discarded|Device (\d{1,2}))"
_DEVICE = rf"(?<!\S)#?(\d{{1,2}}) {_ROUTING} {FIGURE}'"
_END = r"(?:Primary|Secondary|Tertiary|Discarded) OutFlow"
_RECTANGLE = rf'{FIGURE}" ?W? x {FIGURE}" ?H?'
SHARP_CREST = 3.27  # The weir coefficient, which is not printed.
_NEEDS = {
    "culvert": ("length_ft", "outlet_invert_ft", "n", "ke", "cc"),
    "orifice": ("c",),
    "grate": ("c",),
    "weir": ("length_ft", "c"),
    "notch": ("angle_degrees", "c"),
    "exfiltration": ("inches_per_hour", "over"),
    "other": (),
}


def read_outlets(pond: Pond, summary: Passage) -> list[str]:
    """Fill in a pond's outlets, and return what could not be read."""
    faults = []
    table = summary.after(DEVICES_HEAD).before(_END)
    for row, rest in table.rows(_DEVICE):
        words = rest.before(DEVICES_HEAD).part(0, 600)
        outlet = Outlet(
            number=row[1],
            routing=row[2].split()[0].lower(),
            through=row[3],
            invert_ft=number(row[4]),
            description=words.text.strip(),
            page=table.page(row.start()),
        )
        _describe(outlet, words)
        pond.outlets.append(outlet)
        if outlet.kind == "other":
            pond.lacks.append(f"outlet #{outlet.number} ({outlet.description[:80]})")
        elif not _is_whole(outlet):
            faults.append(f"The figures of outlet #{outlet.number} could not all be read.")
    numbers = [outlet.number for outlet in pond.outlets]
    rows_printed = len(re.findall(rf"#\d|(?<!#)\d {_ROUTING} ", table.text))
    if max([rows_printed, *map(int, numbers)]) > len(numbers):
        faults.append("A row of its outlets could not be read.")
    elif not numbers and pond.flows.keys() & {"primary", "secondary", "discarded"}:
        faults.append("Its outlets were not found.")
    elif any(outlet.through and outlet.through not in numbers for outlet in pond.outlets):
        faults.append("An outlet discharges through one that is not listed.")
    return faults


def _is_whole(outlet: Outlet) -> bool:
    if outlet.kind in ("culvert", "orifice", "grate") and not (outlet.diameter_in or outlet.opening_in):
        return False
    return all(getattr(outlet, figure) is not None for figure in _NEEDS[outlet.kind])


def _describe(outlet: Outlet, words: Passage) -> None:
    for times in re.findall(r"\bX (\d{1,3})(?:\.00)?(?![\d.])", words.text):  # Columns, and then rows.
        outlet.count *= int(times)
    if words.find(r"\bX \d{1,3}\.(?!00)\d| w/ [\d.]{1,6}\" (?:inside )?fill"):
        return
    if words.find(r"Exfiltration"):
        _exfiltration(outlet, words)
    elif words.find(r"\bKe=|Culvert") and not words.find(r"\b(?:Arch|Ellip\w+)\b|, R="):
        _culvert(outlet, words)
    elif facing := words.find(r"(Vert|Horiz)\. "):
        _opening(outlet, words.part(0, facing.start()), words)
        outlet.kind = "orifice" if facing[1] == "Vert" else "grate"
    elif words.find(r"breadth|Broad-Crested") and not words.find("SideZ"):
        _weir(outlet, words)
    elif ends := words.find(r"Sharp-Crested Rectangular Weir ([012]) End"):
        if not words.find(r"Crest Height|' rise|' high"):
            outlet.kind, outlet.c, outlet.end_contractions = "weir", SHARP_CREST, int(ends[1])
            outlet.length_ft = words.figure(rf"^ ?{FIGURE}' long")
    elif angle := words.find(rf"^ ?{FIGURE} deg Sharp-Crested Vee"):
        outlet.kind, outlet.angle_degrees = "notch", number(angle[1])
        outlet.c = words.figure(rf"\bCv?={FIGURE}")


def _culvert(outlet: Outlet, words: Passage) -> None:
    outlet.kind = "culvert"
    if box := words.find(rf'^ ?{FIGURE}" ?W x {FIGURE}" ?H'):
        outlet.opening_in = number(box[1]), number(box[2])
    else:
        outlet.diameter_in = words.figure(rf'^ ?{FIGURE}"')
    # Before version 9 the length stands beside the diameter, and only the outlet's invert is given.
    outlet.length_ft = words.figure(rf"\bL={FIGURE}'") or words.figure(rf"\" x {FIGURE}' long")
    outlet.outlet_invert_ft = words.figure(rf"Outlet Invert=(?:{NUMBER}' ?/ ?)?{FIGURE}'")
    outlet.slope = words.figure(rf"\bS={FIGURE} ?'")
    outlet.n = words.figure(rf"\bn={FIGURE}")
    outlet.ke = words.figure(rf"\bKe={FIGURE}")
    outlet.cc = words.figure(rf"\bCc={FIGURE}")


def _opening(outlet: Outlet, size: Passage, words: Passage) -> None:
    if sides := size.find(rf"^ ?{_RECTANGLE}"):
        outlet.opening_in = number(sides[1]), number(sides[2])
    elif sides := size.find(rf"^ ?{FIGURE}' x {FIGURE}'"):
        outlet.opening_in = 12 * number(sides[1]), 12 * number(sides[2])
    else:
        outlet.diameter_in = size.figure(rf'^ ?{FIGURE}" ?$')
    outlet.is_limited_to_weir_flow = "Limited to weir" in words.text
    if frame := words.find(rf"\bin {_RECTANGLE} ?Grate"):
        outlet.frame_in = number(frame[1]), number(frame[2])
    outlet.c = words.figure(rf"\bC={FIGURE}")


def _weir(outlet: Outlet, words: Passage) -> None:
    outlet.kind = "weir"
    outlet.length_ft = words.figure(rf"^ ?{FIGURE}' long")
    outlet.breadth_ft = words.figure(rf"{FIGURE}' breadth")
    if heads := words.find(rf"Head \(feet\)((?: {NUMBER}){{1,30}})"):
        outlet.heads_ft = [number(head) for head in heads[1].split()]
    if coefficients := words.find(rf"Coef\. \(English\)((?: {NUMBER}){{1,30}})"):
        outlet.coefficients = [number(coefficient) for coefficient in coefficients[1].split()]
    if outlet.coefficients and len(outlet.coefficients) == len(outlet.heads_ft):
        outlet.c = outlet.coefficients[0]


def _exfiltration(outlet: Outlet, words: Passage) -> None:
    if words.find(r"Conductivity|\b(?:above|from|below) \d|cfs Exfiltration| fpm ") or outlet.routing != "discarded":
        return
    outlet.kind = "exfiltration"
    outlet.inches_per_hour = words.figure(rf"{FIGURE} in/hr")
    for over in ("surface", "wetted", "horizontal"):
        if f"over {over}" in words.text.lower():
            outlet.over = over
