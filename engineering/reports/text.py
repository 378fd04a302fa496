"""A report's text, made regular, and the figures in it.

Programs that take text from a PDF agree on little but the order of the words in a line. So the patterns match a text
with one space between words, and no line breaks. Every repeat in them is bounded, which keeps the time linear.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass

# A figure with a letter or a stray comma in it does not match at all, rather than in part.
NUMBER = r"(?<![\w.,])-?(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,10})(?:\.\d{1,6})?(?![\d.]|,\d)"
FIGURE = rf"({NUMBER})"
SQFT_PER_ACRE = 43_560
# Curly quotes, primes and dashes, which a word processor puts in.
_PLAIN = str.maketrans("\u201c\u201d\u2033\u2018\u2019\u2032\u2212\u2010\u2011\u2013", "\"\"\"'''----")
_REPAIRS = [
    (re.compile(r"[\x00-\x08\u200b\ufeff]"), ""),
    (re.compile(r"[\xad\ufffe]"), "-"),  # PDFium's mark for a hyphen.
    (re.compile(r"[^\S\r\n]+"), " "),
    (re.compile(r" ?[\r\n][\r\n ]*"), "\n"),
    (re.compile(r"\s?=\s?"), "="),
    (re.compile(r"''"), '"'),
    # What recognition makes of a scan.
    (re.compile(r"(?<![\w.,])\d[\d,.]{0,12}O[\d,.O]{0,12}(?!\w)"), lambda figure: figure[0].replace("O", "0")),
    (re.compile(r"(?<![\w.,/-])(\d{1,3}), (\d{3})(?=\s)"), r"\1,\2"),
    (re.compile(r"(\.\d{3}\s)of\b"), r"\1af"),
    (re.compile(r"Type [/Il1|]{2}(?= \d)"), "Type II"),
]


def regular(text: str) -> str:
    """The text with one space or one line break between words, and none beside an equals sign."""
    text = text.translate(_PLAIN)
    for pattern, repair in _REPAIRS:
        text = pattern.sub(repair, text)  # type: ignore[call-overload]
    return text.strip()


def number(printed: str) -> float:
    return float(printed.replace(",", ""))


def acres(printed: str, unit: str) -> float:
    if unit.startswith("s"):
        return number(printed) / SQFT_PER_ACRE
    return number(printed)


def cubic_feet(printed: str, unit: str) -> float:
    if unit.startswith("a"):
        return number(printed) * SQFT_PER_ACRE
    return number(printed)


def acre_feet(printed: str, unit: str) -> float:
    if unit == "cf":
        return number(printed) / SQFT_PER_ACRE
    return number(printed)


@dataclass(frozen=True)
class Passage:
    """A stretch of the report, which knows the page of each place in it."""

    lines: str
    offset: int
    page_starts: list[int]
    page_numbers: list[int]

    @property
    def text(self) -> str:
        return self.lines.replace("\n", " ")

    def page(self, place: int = 0) -> int:
        return self.page_numbers[bisect_right(self.page_starts, self.offset + place) - 1]

    def part(self, start: int, end: int | None = None) -> "Passage":
        return Passage(self.lines[start:end], self.offset + start, self.page_starts, self.page_numbers)

    def find(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.text)

    def figure(self, pattern: str) -> float | None:
        if found := self.find(pattern):
            return number(found[1])
        return None

    def before(self, pattern: str) -> "Passage":
        if found := self.find(pattern):
            return self.part(0, found.start())
        return self

    def after(self, pattern: str) -> "Passage":
        """What follows the first match, and nothing if there is none."""
        if found := self.find(pattern):
            return self.part(found.end())
        return self.part(0, 0)

    def rows(self, pattern: str) -> list[tuple[re.Match[str], "Passage"]]:
        """Each match, with what lies between it and the next."""
        matches = list(re.finditer(pattern, self.text))
        ends = [match.start() for match in matches[1:]] + [len(self.lines)]
        return [(match, self.part(match.end(), end)) for match, end in zip(matches, ends, strict=False)]
