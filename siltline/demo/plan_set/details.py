"""The sheet of details, none of them to scale."""

from siltline.demo.plan_set import notes, symbols
from siltline.demo.plan_set.frame import framed
from siltline.demo.plan_set.sheet import FINE, HEAVY, MEDIUM, Pen, Point, Sheet

FABRIC = Pen(2.6, symbols.SILT_FENCE.color)


def details() -> Sheet:
    sheet = framed("C-4", "Details")
    sheet.line([(325, 10), (325, 470)])
    sheet.line([(20, 240), (630, 240)])
    corners = [(20, 10), (325, 10), (20, 240), (325, 240)]
    for number, ((x, y), (title, detail_notes)) in enumerate(zip(corners, notes.DETAILS.items(), strict=True), 1):
        sheet.curve(symbols.ring((x + 25, y + 205), 7, 7), MEDIUM)
        sheet.label((x + 25, y + 207), str(number), 22, bold=True)
        sheet.text((x + 36, y + 204), title, 20, bold=True)
        sheet.line([(x + 32, y + 206), (x + 150, y + 206)], HEAVY)
        sheet.text((x + 36, y + 211), "NOT TO SCALE")
        sheet.notes((x + 180, y + 190), "NOTES", detail_notes)
    _silt_fence(sheet)
    _tracking_pad(sheet)
    _inlet_protection(sheet)
    _basin_outlet(sheet)
    return sheet


def _earth(sheet: Sheet, start: Point, length: int) -> None:
    x, y = start
    sheet.line([start, (x + length, y)], HEAVY)
    for along in range(4, length + 1, 4):
        sheet.line([(x + along, y), (x + along - 4, y + 5)])


def _silt_fence(sheet: Sheet) -> None:
    _earth(sheet, (60, 115), 220)
    sheet.box((154, 115), 16, 16, MEDIUM, "#eadfcb")
    sheet.shape([(171, 42), (176, 42), (176, 162), (173.5, 172), (171, 162)], MEDIUM, "#fff")
    sheet.line([(170, 48), (170, 130), (157, 130)], FABRIC)
    symbols.arrow(sheet, (90, 105), (125, 105), MEDIUM)
    sheet.label((106, 101), "FLOW", 11)
    sheet.callout((170, 70), (135, 55), 'WOVEN FABRIC, 24" ABOVE GROUND')
    sheet.callout((176, 60), (205, 48), "WOOD POST, 4' LONG, / ON THE DOWNHILL SIDE")
    sheet.callout((160, 124), (130, 148), '6" x 6" TRENCH, FILLED AND TAMPED')
    sheet.callout((176, 150), (205, 158), 'DRIVE 20" INTO THE GROUND')


def _tracking_pad(sheet: Sheet) -> None:
    symbols.stone(sheet, (400, 50), 125, 60)
    sheet.box((525, 32), 36, 96, MEDIUM, "#e4e4e4")
    sheet.text((544, 80), "EXISTING PAVEMENT", 11, anchor="middle", turn=-90)
    for middle, ends in (((462, 42), [(400, 42), (525, 42)]), ((392, 80), [(392, 50), (392, 110)])):
        for end in ends:
            symbols.arrow(sheet, middle, end)
    sheet.label((462, 39), "50' AT LEAST", 11)
    sheet.label((385, 81), "24'", 11)
    sheet.label((462, 120), "PLAN", 12, bold=True)
    _earth(sheet, (370, 148), 30)
    symbols.stone(sheet, (400, 148), 125, 10)
    sheet.box((525, 148), 36, 5, MEDIUM, "#e4e4e4")
    sheet.line([(400, 158.5), (525, 158.5)], FABRIC)
    sheet.callout((490, 151), (500, 138), '3" CLEAR STONE, 12" DEEP')
    sheet.callout((505, 158.5), (516, 170), "FABRIC UNDER THE STONE")
    sheet.label((462, 172), "SECTION", 12, bold=True)


def _inlet_protection(sheet: Sheet) -> None:
    _earth(sheet, (60, 300), 68)
    _earth(sheet, (212, 300), 68)
    walls = [(128, 300), (138, 300), (138, 395), (202, 395), (202, 300), (212, 300), (212, 405), (128, 405)]
    sheet.shape(walls, MEDIUM, "#e4e4e4")
    sheet.box((202, 372), 45, 16, MEDIUM, "#fff")
    sheet.line([(120, 298), (140, 299), (148, 352), (192, 352), (200, 299), (220, 298)], FABRIC)
    for x in range(140, 200, 6):
        sheet.box((x + 1, 296), 4, 5, FINE, "#555")
    sheet.callout((173, 297), (190, 274), "INLET GRATE")
    sheet.callout((123, 298), (108, 280), 'LEAVE A 10" FLAP FOR LIFTING')
    sheet.callout((195, 332), (230, 332), "FABRIC BAG WITH OVERFLOW HOLES")
    sheet.callout((133, 360), (110, 360), "CONCRETE INLET")
    sheet.callout((235, 380), (254, 364), '12" STORM SEWER')


def _basin_outlet(sheet: Sheet) -> None:
    sheet.shape([(355, 335), (463, 335), (435, 370), (355, 370)], FINE, "#dfecf5")
    sheet.shape([(435, 370), (483, 310), (513, 310), (561, 370)], HEAVY, "#eadfcb")
    _earth(sheet, (355, 370), 250)
    sheet.shape([(416, 326), (426, 326), (426, 360), (562, 362), (562, 369), (416, 368)], MEDIUM, "#fff")
    for y in range(332, 358, 5):
        sheet.box((420.3, y), 1.4, 1.4, FINE, "#000")
    symbols.stone(sheet, (564, 366), 35, 10)
    sheet.callout((421, 327), (408, 298), "PERFORATED RISER, TOP 802.20")
    sheet.callout((498, 310), (512, 288), "TOP OF BERM 803.00")
    sheet.callout((490, 365), (502, 394), '8" OUTLET PIPE')
    sheet.callout((580, 367), (586, 345), "RIPRAP")
    sheet.callout((390, 370), (400, 394), "BOTTOM 801.00")
