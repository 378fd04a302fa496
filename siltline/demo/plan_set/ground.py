"""The site as it is, and what is to be built on it. The ground falls east, to the creek."""

import math

from siltline.demo.plan_set import LIMIT_OF_DISTURBANCE, symbols
from siltline.demo.plan_set.sheet import FINE, HEAVY, MEDIUM, NO_PEN, Pen, Point, Sheet, in_feet

INLETS = [(222, 281), (285, 281)]
BASIN = (338, 302)
LIMIT_CORNERS = [in_feet(corner) for corner in LIMIT_OF_DISTURBANCE]
# East, south and the crown's radius.
TREES = [
    (121, 140, 8), (150, 137, 10), (176, 146, 7), (262, 138, 9), (287, 146, 7), (372, 140, 10), (384, 162, 7),
    (432, 150, 9), (428, 196, 8), (424, 238, 10), (436, 268, 7), (396, 342, 8), (120, 215, 8), (122, 340, 7),
    (300, 72, 11), (322, 88, 8), (378, 66, 10), (452, 68, 11), (462, 100, 8), (70, 100, 10),
]  # fmt: skip
# Where each proposed contour runs between leaving the existing one and joining it again.
REGRADED = {
    808: [(150, 180), (144, 215), (146, 250), (160, 281), (158, 320)],
    807: [(215, 179), (250, 182), (267, 188), (269, 215), (262, 250), (212, 264), (203, 281), (208, 315)],
    806: [(230, 174), (260, 177), (279, 188), (283, 220), (276, 256), (256, 281), (258, 322)],
    805: [(272, 173), (293, 189), (298, 230), (301, 281), (296, 318), (278, 342)],
    804: [(308, 182), (313, 225), (307, 265), (305, 305), (302, 338)],
}


def creek_at(y: float) -> float:
    return 412 - 15 * math.cos((y - 215) / 48)


def contour_at(feet: int, y: float) -> Point:
    """Low contours follow the creek, and high ones have bends of their own."""
    rise = feet - 800
    follow = (creek_at(y) - 412) / (1 + rise / 3)
    return 402 - 29 * rise + follow + min(rise, 5) * 2 * math.sin(y / 55 + rise / 3), y


def existing(sheet: Sheet) -> None:
    stations = range(30, 391, 12)
    for feet in range(800, 813):
        sheet.curve([contour_at(feet, y) for y in stations], symbols.EXISTING_CONTOUR)
        symbols.elevation(sheet, contour_at(feet, 44), feet)
    for feet, offset in ((800, 11), (801, 30), (802, 52)):
        sheet.curve([(creek_at(y) + offset, y) for y in stations], symbols.EXISTING_CONTOUR)
        symbols.elevation(sheet, (creek_at(44) + offset, 44), feet)
    banks = [(creek_at(y) - 5, y) for y in range(30, 457, 6)]
    banks += [(x + 10, y) for x, y in reversed(banks)]
    sheet.shape(banks, symbols.CREEK, "#dfecf5")
    sheet.text((creek_at(215) + 1, 215), "UNNAMED CREEK", 10, anchor="middle", turn=-90)
    symbols.arrow(sheet, (creek_at(290), 290), (creek_at(304), 304))
    for x, y, radius in TREES:
        symbols.tree(sheet, (x, y), radius)
    _street(sheet)
    _lot(sheet)


def _street(sheet: Sheet) -> None:
    sheet.box((30, 388), 460, 30, NO_PEN, "#f1f1f1")
    for y in (386, 388, 418, 420):
        sheet.line([(30, y), (490, y)])
    sheet.line([(30, 403), (490, 403)], Pen(0.5, dashes="40 6 8 6"))
    for y in (370, 436):
        sheet.line([(30, y), (490, y)], Pen(0.8, dashes="44 6 6 6"))
    sheet.label((280, 399), "EXAMPLE STREET", 22, bold=True)
    sheet.label((280, 410), "ASPHALT, 66' RIGHT-OF-WAY", 10)
    north, south = creek_at(383), creek_at(423)
    sheet.shape([(north - 2, 383), (north + 2, 383), (south + 2, 423), (south - 2, 423)], Pen(0.8, dashes="5 3"))
    sheet.callout((south, 422), (440, 446), 'EXISTING 48" CULVERT')


def _lot(sheet: Sheet) -> None:
    sheet.box((110, 120), 340, 250, symbols.LOT_LINE)
    for corner in ((110, 120), (450, 120), (450, 370), (110, 370)):
        sheet.curve(symbols.ring(corner, 1.2, 1.2, points=8), FINE, "#000")
    sheet.label((280, 117), "N 90°00'00\" E   340.00'", 11)
    sheet.label((310, 376), "S 90°00'00\" W   340.00'", 11)
    sheet.text((107, 245), "N 00°00'00\" E   250.00'", 11, anchor="middle", turn=-90)
    sheet.text((453, 300), "S 00°00'00\" E   250.00'", 11, anchor="middle", turn=90)
    sheet.label((68, 190), "LOT 1 / COMMERCIAL", 12)
    sheet.label((215, 85), "OUTLOT 1 / OPEN SPACE", 12)


def paving(sheet: Sheet) -> None:
    edge = [(150, 251), (294, 251), (294, 311), (194, 311), (194, 378), (202, 388), (162, 388), (170, 378)]
    sheet.shape([*edge, (170, 311), (150, 311)], MEDIUM, "#e4e4e4")
    for x in range(159, 294, 9):
        sheet.line([(x, 251), (x, 269)])
    for x in range(204, 294, 9):
        sheet.line([(x, 293), (x, 311)])
    for x in range(160, 260, 5):
        sheet.box((x, 245), 5, 6, FINE, "#fff")
    sheet.label((183, 281), "ASPHALT PARKING / 26 STALLS")


def building(sheet: Sheet) -> None:
    sheet.box((160, 185), 100, 60, HEAVY, "#fafafa")
    sheet.label((210, 212), "PROPOSED BUILDING", 16, bold=True)
    sheet.label((210, 219), "6,000 SQ FT / FIRST FLOOR 808.50", 10)


def drainage(sheet: Sheet) -> None:
    for feet, across, down in ((803, 28, 32), (802, 23, 27), (801, 18, 22)):
        sheet.curve(symbols.ring(BASIN, across, down, points=12), symbols.PROPOSED_CONTOUR)
        symbols.elevation(sheet, (BASIN[0], BASIN[1] + down), feet, bold=True)
    sheet.label((338, 302), "SEDIMENT / BASIN", 10, bold=True)
    sheet.line([*INLETS, (322, 294)], symbols.STORM_SEWER)
    sheet.line([(355, 302), (368, 302)], symbols.STORM_SEWER)
    symbols.stone(sheet, (367, 296), 8, 12)
    for at in INLETS:
        symbols.inlet(sheet, at)


def proposed_contours(sheet: Sheet) -> None:
    for feet, bends in REGRADED.items():
        sheet.curve([contour_at(feet, 168), *bends, contour_at(feet, 362)], symbols.PROPOSED_CONTOUR)
        symbols.elevation(sheet, min(bends, key=lambda bend: abs(bend[1] - 220)), feet, bold=True)


def limit_of_disturbance(sheet: Sheet) -> None:
    sheet.shape(LIMIT_CORNERS, symbols.LIMIT)
