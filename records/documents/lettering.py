"""Reading the words on a sheet: its number, its scale, and whatever someone is looking for."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from records.documents.drawing.places import BOX, Place

# As in C-3, C3.1, EC-101 or L1.0A.
NUMBER = re.compile(r"(?<![\w.-])[A-Z]{1,3}[-.]?\d{1,3}(?:\.\d{1,2})?[A-Z]?(?![\w.])")
SCALE = re.compile(r"""(?<![\d./])1\s*(?:"|''|”|in(?:ch|\.)?)\s*=\s*(\d{1,4})\s*(?:'|’|f(?:ee)?t)""", re.IGNORECASE)  # noqa: RUF001
LEAST_NUMBER_POINTS = 11  # Smaller than this, it is more likely a label on the drawing.
AROUND = 40  # Characters that are shown on each side of what was found.


class Word(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Hit:
    before: str
    found: str
    after: str
    place: Place


def number_in_bookmark(bookmark: str) -> str:
    found = NUMBER.search(bookmark)
    return found[0] if found else ""


def number_in_title_block(words: list[Word], width: float, height: float) -> str:
    """The largest thing like a sheet's number in the bottom right corner, or else the figure after "Sheet" there."""

    def lettering_size(word: Word) -> float:
        return min((word.right - word.left) * width, (word.bottom - word.top) * height)

    corner = [word for word in words if word.left > 0.75 and word.top > 0.75]
    numbers = [word for word in corner if NUMBER.fullmatch(word.text) and lettering_size(word) >= LEAST_NUMBER_POINTS]
    if numbers:
        return max(numbers, key=lettering_size).text
    for word, following in pairwise(corner):
        is_figure = re.fullmatch(r"\d{1,3}", following.text) or NUMBER.fullmatch(following.text)
        if word.text.upper().rstrip(".:") in ("SHEET", "NO") and is_figure:
            return following.text
    return ""


def feet_to_the_inch(words: list[Word]) -> int | None:
    """The scale that the sheet states, if it states just one."""
    scales = {int(feet) for feet in SCALE.findall(" ".join(word.text for word in words))}
    return scales.pop() if len(scales) == 1 else None


def find(words: list[Word], wanted: str) -> list[Hit]:
    """Capitals, ligatures and line breaks make no difference."""
    pattern = " ".join(map(re.escape, unicodedata.normalize("NFKC", wanted).split()))
    if not pattern:
        return []
    texts = [unicodedata.normalize("NFKC", word.text) for word in words]
    starts = [0, *accumulate(len(text) + 1 for text in texts)]
    text = " ".join(texts)
    hits = []
    for match in re.finditer(pattern, text, re.IGNORECASE):
        start, end = match.span()
        _, lefts, tops, rights, bottoms = zip(
            *words[bisect_right(starts, start) - 1 : bisect_right(starts, end - 1)], strict=True
        )
        place = Place(BOX, min(lefts), min(tops), max(rights), max(bottoms))
        hits.append(Hit(text[max(start - AROUND, 0) : start], match[0], text[end : end + AROUND], place))
    return hits
