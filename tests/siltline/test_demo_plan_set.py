import math
from itertools import pairwise

import pypdfium2
import pytest

from siltline.demo import plan_set


def opened(version):
    return pypdfium2.PdfDocument(plan_set.plan_set(version).read())


def picture(page):
    return page.render(scale=0.2).to_pil()


def test_the_second_version_mends_one_sheet_and_swaps_another():
    first, second = opened(1), opened(2)
    assert [mark.get_title()[:3] for mark in first.get_toc()] == ["C-1", "C-2", "C-3", "C-4", "C-5"]
    assert not list(second.get_toc())
    assert [page.get_rotation() for page in second] == [0, 0, 0, 90, 0]
    assert {page.get_size() for page in second} == {(36 * 72, 24 * 72)}
    assert "C-6" in second[4].get_textpage().get_text_bounded(left=2300, top=150)

    pairs = [(picture(old), picture(new)) for old, new in zip(first, second, strict=True)]
    assert [old == new for old, new in pairs] == [True, True, False, True, False]
    old, new = pairs[2]
    for left, top, right, bottom in (
        plan_set.SILT_FENCE_GAP,
        plan_set.STOCKPILE_BY_THE_CREEK,
        plan_set.UNPROTECTED_INLET,
    ):
        box = (left * old.width, top * old.height, right * old.width, bottom * old.height)
        assert old.crop(box) != new.crop(box)


def test_the_stated_area_and_length_are_those_at_the_stated_scale():
    def in_feet(places):
        return [(x * 36 * plan_set.FEET_TO_THE_INCH, y * 24 * plan_set.FEET_TO_THE_INCH) for x, y in places]

    corners = in_feet(plan_set.LIMIT_OF_DISTURBANCE)
    area = sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in pairwise([*corners, corners[0]])) / 2
    assert area == pytest.approx(plan_set.DISTURBED_SQFT)
    assert math.dist(*in_feet(plan_set.SCALE_BAR_ENDS)) == pytest.approx(plan_set.SCALE_BAR_FEET)
    assert "SCALE: 1\" = 20'" in opened(1)[2].get_textpage().get_text_range()
