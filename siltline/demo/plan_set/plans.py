"""The sheets that show the site from above."""

from siltline.demo.plan_set import DISTURBED_SQFT, ground, notes, symbols
from siltline.demo.plan_set.frame import plan_sheet
from siltline.demo.plan_set.sheet import MEDIUM, NO_PEN, Pen, Point, Sheet

FENCE_NORTH = [(312, 168), (339, 168), (377, 201.5), (377, 245)]
FENCE_SOUTH = [(377, 273), (377, 328.5), (329, 367), (200, 367)]
LAWN, MEADOW = "#e9f2df", "#f5edd0"


def existing_conditions() -> Sheet:
    sheet = plan_sheet("C-2", "Existing conditions")
    ground.existing(sheet)
    symbols.legend(sheet, with_controls=False)
    sheet.label((265, 235), "LOT 2", 24, bold=True)
    sheet.label((265, 243), "85,000 SQ FT (1.95 ACRES) / VACANT, IN GRASS", 11)
    sheet.callout((110, 370), (92, 352), "BENCHMARK: TOP OF IRON PIPE / ELEVATION 809.90")
    sheet.callout((150, 137), (140, 104), '18" OAK')
    sheet.callout((372, 140), (358, 104), '20" WILLOW')
    for number, (x, y) in enumerate([(205, 200), (335, 300)], 1):
        sheet.shape([(x, y - 2), (x + 2, y + 1.5), (x - 2, y + 1.5)], MEDIUM, "#000")
        sheet.text((x + 4, y + 1), f"SOIL BORING {number}")
    sheet.notes((512, 90), "SURVEY NOTES", notes.SURVEY)
    return sheet


def grading(*, is_revised: bool) -> Sheet:
    sheet = plan_sheet("C-3", "Grading and erosion control plan")
    ground.existing(sheet)
    ground.paving(sheet)
    ground.proposed_contours(sheet)
    ground.building(sheet)
    ground.drainage(sheet)
    ground.limit_of_disturbance(sheet)
    symbols.stone(sheet, (170, 320), 24, 50)
    symbols.inlet_protection(sheet, ground.INLETS[0])
    for x, y in ((322, 200), (325, 252), (350, 259), (236, 275)):
        symbols.arrow(sheet, (x, y), (x + 13, y))
    sheet.callout((205, 165), (212, 150), f"LIMIT OF DISTURBANCE / {DISTURBED_SQFT:,} SQ FT")
    sheet.callout((324, 168), (330, 154), "SILT FENCE / DETAIL 1, SHEET C-4")
    sheet.callout((176, 355), (98, 345), "STONE TRACKING PAD, 24' x 50' / DETAIL 2, SHEET C-4")
    sheet.callout((372, 304), (384, 316), "BASIN OUTLET / AND RIPRAP")
    sheet.label((222, 289), "INLET 1, RIM 806.40", 6)
    sheet.label((281, 289), "INLET 2, RIM 805.30", 6)
    if is_revised:
        _mended_controls(sheet)
    else:
        symbols.silt_fence(sheet, FENCE_NORTH)
        symbols.silt_fence(sheet, FENCE_SOUTH)
        _stockpile(sheet, (358, 218))
    symbols.legend(sheet, with_controls=True)
    sheet.notes((512, 165), "EROSION CONTROL NOTES", notes.EROSION_CONTROL)
    sheet.notes((512, 250), "GRADING NOTES", notes.GRADING)
    return sheet


def _mended_controls(sheet: Sheet) -> None:
    symbols.silt_fence(sheet, FENCE_NORTH)
    symbols.silt_fence(sheet, [FENCE_NORTH[-1], *FENCE_SOUTH])
    symbols.inlet_protection(sheet, ground.INLETS[1])
    _stockpile(sheet, (232, 338))
    symbols.silt_fence(sheet, [(218, 320), (250, 320), (250, 356), (218, 356)])
    for x, y in ((386, 259), (276, 275), (256, 346), (637, 329)):
        sheet.shape([(x, y - 3.4), (x + 3, y + 1.8), (x - 3, y + 1.8)], MEDIUM, "#fff")
        sheet.label((x, y + 1), "1", bold=True)
    for index, row in enumerate(notes.REVISION):
        sheet.text((643, 330 + 4 * index), row)


def _stockpile(sheet: Sheet, at: Point) -> None:
    sheet.curve(symbols.ring(at, 15, 15, ripple=0.06), MEDIUM, "#eadfcb")
    for foot, top in zip(symbols.ring(at, 14, 14), symbols.ring(at, 10, 10), strict=True):
        sheet.line([foot, top])
    sheet.label((at[0], at[1] - 0.6), "TOPSOIL / STOCKPILE", bold=True)


def temporary_access() -> Sheet:
    sheet = plan_sheet("C-5", "Temporary access plan")
    ground.existing(sheet)
    ground.limit_of_disturbance(sheet)
    road = [(170, 388), (170, 262), (300, 262), (300, 286), (194, 286), (194, 388)]
    sheet.shape(road, MEDIUM, "#e4e4e4")
    symbols.stone(sheet, (170, 320), 24, 50)
    sheet.label((245, 275), "TEMPORARY GRAVEL ROAD, 24' WIDE", 10)
    symbols.arrow(sheet, (188, 314), (188, 294), MEDIUM)
    symbols.arrow(sheet, (176, 294), (176, 314), MEDIUM)
    for corner, width, height, words in (
        ((160, 185), 100, 60, "FUTURE BUILDING"),
        ((204, 296), 60, 30, "MATERIAL STORAGE"),
        ((272, 296), 26, 20, "CONCRETE / WASHOUT"),
        ((204, 340), 44, 14, "SITE TRAILER"),
    ):
        sheet.box(corner, width, height, Pen(1.1, dashes="8 4"), "#fff")
        sheet.label((corner[0] + width / 2, corner[1] + height / 2), words, 10)
    sheet.callout((176, 355), (98, 345), "STONE TRACKING PAD, 24' x 50' / DETAIL 2, SHEET C-4")
    sheet.callout((178, 386), (160, 378), "REMOVE CURB FOR THE ENTRANCE")
    symbols.legend(sheet, with_controls=True)
    sheet.notes((512, 165), "ACCESS NOTES", notes.ACCESS)
    return sheet


def restoration() -> Sheet:
    sheet = plan_sheet("C-6", "Restoration and seeding plan")
    sheet.shape(ground.LIMIT_CORNERS, NO_PEN, LAWN)
    sheet.shape([(304, 165), *ground.LIMIT_CORNERS[1:5], (304, 370)], Pen(0.5), MEADOW)
    ground.existing(sheet)
    ground.paving(sheet)
    ground.building(sheet)
    ground.drainage(sheet)
    ground.limit_of_disturbance(sheet)
    for x in range(215, 300, 25):
        symbols.tree(sheet, (x, 355), 6)
    sheet.callout((215, 355), (222, 379), "NEW SHADE TREE, ONE OF FOUR")
    sheet.label((250, 331), "MIX A: LAWN", 12, bold=True)
    sheet.label((342, 228), "MIX B: MEADOW / UNDER EROSION MAT", 12, bold=True)
    symbols.legend(sheet, with_controls=True)
    sheet.heading((512, 165), "SEEDING SCHEDULE")
    sheet.table((512, 170), (22, 53, 30), notes.SEED_MIXES)
    sheet.notes((512, 215), "RESTORATION NOTES", notes.RESTORATION)
    return sheet
