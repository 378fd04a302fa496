"""How much of a sheet the village's stamp covers."""

from records.documents.drawing.places import BOX, Place, Point

WIDTH, HEIGHT = 234, 90  # In points, as in paper.css.
MARGIN = 22  # A printer leaves the edge of the paper blank.


def stamp_box(sheet_width: float, sheet_height: float, middle: Point) -> Place:
    """It grows with a large sheet, so that a half-size print can be read, and is moved in from any edge."""
    scale = max(1, min(sheet_width, sheet_height) / 1100)
    scale = min(scale, sheet_width / 2 / WIDTH, sheet_height / 2 / HEIGHT)
    across, down = WIDTH * scale / sheet_width, HEIGHT * scale / sheet_height
    side, end = min(MARGIN / sheet_width, 0.1), min(MARGIN / sheet_height, 0.1)
    left = min(max(middle[0] - across / 2, side), 1 - across - side)
    top = min(max(middle[1] - down / 2, end), 1 - down - end)
    return Place(BOX, left, top, left + across, top + down)
