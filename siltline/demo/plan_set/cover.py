"""The cover. It lists no sheets, since they differ between the versions."""

from siltline.demo.plan_set import DISTURBED_SQFT, notes, symbols
from siltline.demo.plan_set.frame import framed
from siltline.demo.plan_set.sheet import HEAVY, MEDIUM, Pen, Sheet

SITE_DATA = [
    ("ITEM", "QUANTITY"),
    ("LOT AREA", "85,000 SQ FT"),
    ("DISTURBED AREA", f"{DISTURBED_SQFT:,} SQ FT"),
    ("BUILDING", "6,000 SQ FT"),
    ("PAVEMENT AND WALKS", "11,170 SQ FT"),
    ("PARKING", "26 STALLS"),
    ("RECEIVING WATER", "UNNAMED CREEK"),
]


def cover() -> Sheet:
    sheet = framed("C-1", "Cover and general notes")
    sheet.label((325, 55), "EROSION CONTROL PLANS", 40)
    sheet.label((325, 82), "SMALL COMMERCIAL BUILDING", 70, bold=True)
    sheet.label((325, 100), "LOT 2, EXAMPLE STREET", 32)
    sheet.label((325, 114), "AN INVENTED SITE, DRAWN FOR A DEMONSTRATION", 18)
    sheet.line([(50, 128), (600, 128)], HEAVY)
    _location_map(sheet)
    sheet.notes((365, 155), "GENERAL NOTES", notes.GENERAL, 14)
    sheet.notes((495, 155), "CONSTRUCTION SEQUENCE", notes.SEQUENCE, 14)
    sheet.heading((365, 340), "SITE DATA")
    sheet.table((365, 346), (60, 45), SITE_DATA)
    sheet.notes((495, 340), "USE OF THESE DRAWINGS", notes.USE)
    return sheet


def _location_map(sheet: Sheet) -> None:
    sheet.curve([(215, 150), (232, 200), (214, 255), (226, 300), (255, 360), (246, 420)], Pen(5, "#a9c8e0"))
    streets = [[(50, y), (335, y)] for y in (195, 300, 385)]
    streets += [[(x, 150), (x, 420)] for x in (100, 295)]
    streets += [[(50, 245), (100, 245)], [(165, 300), (165, 385)], [(295, 340), (335, 340)]]
    for pen in (Pen(20), Pen(18, "#fff")):
        for street in streets:
            sheet.line(street, pen)
    for y, name in ((195, "SAMPLE ROAD"), (300, "EXAMPLE STREET"), (385, "SPECIMEN AVENUE")):
        sheet.label((135, y + 1.1), name, 11)
    sheet.text((251, 326), "UNNAMED CREEK", 11, turn=65)
    sheet.box((182, 259), 52, 38, HEAVY)
    sheet.label((198, 280), "SITE", 22, bold=True)
    symbols.arrow(sheet, (318, 184), (318, 166), HEAVY)
    sheet.label((318, 161), "N", 16, bold=True)
    sheet.box((50, 150), 285, 270, MEDIUM)
    sheet.label((192, 432), "LOCATION MAP", 20, bold=True)
    sheet.label((192, 438), "NOT TO SCALE")
