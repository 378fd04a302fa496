"""Invented files that are slow to draw."""

import io
import random

from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject

PHONE_CAMERA = (4032, 3024)
SHEET_POINTS = (36 * 72, 24 * 72)
LINES_ON_A_SHEET = 25_000


def photo() -> bytes:
    """Twelve megapixels, and about 3 MB."""
    output = io.BytesIO()
    grain = Image.merge("RGB", [Image.effect_noise((1344, 1008), 25) for _ in range(3)])
    grain.resize(PHONE_CAMERA).save(output, "JPEG", quality=85)
    return output.getvalue()


def plan_set(sheets: int, lines: int = LINES_ON_A_SHEET) -> bytes:
    """Sheets of 24 by 36 inches, as thick with lines as a contour plan. Each has its own drawing."""
    dice = random.Random(1)
    strokes = []
    for _ in range(lines):
        x, y = (dice.randrange(side) for side in SHEET_POINTS)
        strokes.append(f"{x} {y} m {x + dice.randrange(-300, 300)} {y + dice.randrange(-300, 300)} l S")
    writer, output = PdfWriter(), io.BytesIO()
    for number in range(sheets):
        content = DecodedStreamObject()
        content.set_data("\n".join(["0.2 w", *strokes[number:]]).encode())
        writer.add_blank_page(*SHEET_POINTS).replace_contents(content.flate_encode())
    writer.write(output)
    return output.getvalue()
