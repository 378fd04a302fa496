"""The largest scans and photos that an office meets are drawn, in little memory."""

import io
import sys

import pytest
import pyvips
from PIL import Image

from records.side_process import SideProcess
from tests.drawings import BLACK, WHITE, color_at
from tests.services import peak_of

pytestmark = [pytest.mark.drill, pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc")]
SCAN, PHOTO = (14_400, 19_200), (16_320, 12_240)  # 36 by 48 inches at 400 dpi, and 200 megapixels.


@pytest.mark.parametrize(
    ("name", "size", "bands", "options", "most_megabytes"),
    [
        ("lines.tiff", SCAN, 1, {"bitdepth": 1, "compression": "ccittfax4", "tile_height": 19_200}, 400),
        ("color.tiff", SCAN, 3, {"compression": "lzw"}, 400),
        ("color.png", SCAN, 3, {"compression": 1}, 400),
        ("photo.jpeg", PHOTO, 3, {}, 400),
        ("progressive.jpeg", PHOTO, 3, {"interlace": True}, 1000),
    ],
)
def test_it_is_drawn(tmp_path, record_property, name, size, bands, options, most_megabytes):
    width, height = size
    left_half = pyvips.Image.black(width // 2, height, bands=bands)
    left_half.embed(0, 0, width, height, extend="white").write_to_file(str(tmp_path / name), **options)
    drafter = SideProcess("records.documents.draw_page", most_seconds=240, idle_seconds=5)
    jpeg = drafter.ask("whole_page", str(tmp_path / name), f"image/{name.partition('.')[2]}", 1, 2600)
    peak = peak_of(drafter)
    record_property("figures", f"{peak} MB")
    picture = Image.open(io.BytesIO(jpeg))
    assert (max(picture.size), color_at(picture, 0.25, 0.5), color_at(picture, 0.75, 0.5)) == (2600, BLACK, WHITE)
    assert peak < most_megabytes
