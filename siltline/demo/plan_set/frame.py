"""The border, title block, north arrow and scale bar."""

import textwrap

from siltline.demo.plan_set import FEET_TO_THE_INCH, SCALE_BAR_ENDS, SCALE_BAR_FEET
from siltline.demo.plan_set.sheet import FINE, HEAVY, MEDIUM, Sheet, in_feet


def framed(number: str, title: str) -> Sheet:
    """A new sheet. Nothing here depends on the version, so a sheet that was not revised looks the same in both."""
    sheet = Sheet(number, title)
    sheet.box((20, 10), 690, 460, HEAVY)
    sheet.line([(630, 10), (630, 470)], HEAVY)
    for y in (60, 250, 312, 322, 372, 400, 430):
        sheet.line([(630, y), (710, y)], MEDIUM)
    sheet.label((670, 31), "INVENTED / CIVIL DESIGN", 28, bold=True)
    sheet.label((670, 50), "SITE PLANNING  |  GRADING  |  STORMWATER")
    sheet.text((668, 155), "SMALL COMMERCIAL BUILDING", 36, anchor="middle", bold=True, turn=-90)
    sheet.text((680, 155), "EROSION CONTROL PLANS FOR LOT 2, EXAMPLE STREET", 18, anchor="middle", turn=-90)
    sheet.box((642, 260), 56, 42, FINE)
    sheet.label((670, 274), "INVENTED FOR / A DEMONSTRATION", 16, bold=True)
    sheet.label((670, 288), "NO SUCH SITE OR FIRM EXISTS / NOT FOR CONSTRUCTION", 10)
    sheet.text((633, 318.5), "REVISIONS", 10, bold=True)
    for index, row in enumerate(["PROJECT: DEMO", "ISSUED FOR: PERMIT REVIEW", "FULL SIZE: 24 x 36 IN"]):
        sheet.text((633, 380 + 7 * index), row, 10)
    sheet.text((633, 405), "SHEET TITLE", 7)
    sheet.label((670, 415), " / ".join(textwrap.wrap(title.upper(), 22)), 18, bold=True)
    sheet.text((633, 435), "SHEET NUMBER", 7)
    sheet.label((670, 460), number, 72, bold=True)
    return sheet


def plan_sheet(number: str, title: str) -> Sheet:
    """A new sheet for a view to scale, with a column for notes."""
    sheet = framed(number, title)
    sheet.line([(500, 10), (500, 470)], MEDIUM)
    sheet.shape([(565, 394), (559, 422), (565, 416)], MEDIUM, "#000")
    sheet.shape([(565, 394), (571, 422), (565, 416)], MEDIUM)
    sheet.label((565, 391), "N", 22, bold=True)
    x, y = in_feet(SCALE_BAR_ENDS[0])
    step = SCALE_BAR_FEET // 4
    for index, fill in enumerate(["#000", "#fff", "#000", "#fff"]):
        sheet.box((x + index * step, y - 1), step, 2, FINE, fill)
    for feet in range(0, SCALE_BAR_FEET + 1, step):
        sheet.label((x + feet, y - 3), str(feet), 10)
    sheet.text((x + SCALE_BAR_FEET + 3, y + 1), "FEET")
    sheet.label((565, y + 11), f"SCALE: 1\" = {FEET_TO_THE_INCH}'", 16, bold=True)
    return sheet
