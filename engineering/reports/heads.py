"""The head of each page, which names the project file and the storm. Its fields come in any order, and often fused."""

import re
from dataclasses import dataclass
from itertools import product

from engineering.hydrographs import Distribution
from engineering.reports.text import FIGURE, number

CREDIT = re.compile(
    r"(?:Page\s\d{1,5}\s?)?HydroCAD\S{0,3}\s(?:Sampler\s)?\d{1,2}\.\d[^=]{0,90}?(?:Solutions,?\sLLC|Systems)"
    r"(?:\s?(?:Printed\s)?\d{1,2}/\d{1,2}/\d{4}(?: [\d:]{4,8} [AP]M)?|\s?Page\s\d{1,5}){0,2}"
)
_SMALL_FIELDS = re.compile(r"(?:Printed\s)?\d{1,2}/\d{1,2}/\d{4}|Page\s\d{1,5}")
_RAINFALL = re.compile(rf'Rainfall={FIGURE}"((?:, (?:AMC|Ia/S|P2)=[\d.]{{1,6}}"?){{0,3}})')
_RIGHT_SIDE = re.compile(r'^.{1,100}Rainfall=[\d.]{1,6}"\n(?:Printed [\d/]{8,10}\n)?Page \d{1,5}$', re.MULTILINE)
_KNOWN = re.compile(r"Type\s[IA]{1,3}\s\d{1,3}-hr|MSE\s?\d\s24-hr|(?:MSE|NOAA|NRCC)\w{0,2}\s24-hr\s[1-6A-D](?=\s)")
_OTHER = re.compile(r"\S{1,40}\s\d{1,3}-hr(?:\sS\d)?")
_OURS: dict[str, Distribution] = {
    "TypeII24-hr": "type_ii",
    "MSE24-hr3": "mse3",
    "MSE324-hr": "mse3",
    "MSE24-hr4": "mse4",
    "MSE424-hr": "mse4",
}
LONGEST_HEAD = 320
LONGEST_NAME = 100


@dataclass(frozen=True)
class Rain:
    """`options` are any that change the method, such as AMC=3."""

    name: str
    distribution_name: str
    inches: float
    options: str = ""

    @property
    def distribution(self) -> Distribution | None:
        return _OURS.get(self.distribution_name.replace(" ", ""))


@dataclass(frozen=True)
class Head:
    start: int
    end: int
    file: str
    rain: Rain | None
    printed_page: int | None


def last_rain(text: str) -> tuple[Rain, int, int] | None:
    """The last storm that a text names, with where its words start and end."""
    depths = list(_RAINFALL.finditer(text))
    if not depths:
        return None
    depth = depths[-1]
    earliest = max(depth.start() - LONGEST_NAME, 0)
    if len(depths) > 1:
        earliest = max(earliest, depths[-2].end())
    line_start = max(text.rfind("\n", 0, depth.start()) + 1, earliest)
    shape = None
    for pattern, start in product((_KNOWN, _OTHER), (line_start, earliest)):
        shape = shape or pattern.search(text, start, depth.start())
    if not shape:
        return None
    name = " ".join(text[shape.end() : depth.start()].split()) or f"{depth[1]} in"
    options = re.sub(r', P2=[\d.]+"?', "", depth[2]).strip(", ")
    return Rain(name, " ".join(shape[0].split()), number(depth[1]), options), shape.start(), depth.end()


def with_head_gathered(page: str) -> str:
    """Put back the right-hand side of a head, which a program that reads by columns leaves further down the page."""
    right = _RIGHT_SIDE.search(page)
    left = page.find("Prepared by")
    if not right or page.count("Prepared by") != 1 or left > right.start():
        return page
    return f"{page[:left]}{right[0]}\n{page[left : right.start()]}{page[right.end() :]}"


def heads(text: str) -> list[Head]:
    """Every head in a text. A page has one, but pasted text may hold many pages."""
    found: list[Head] = []
    earliest = 0
    for credit in CREDIT.finditer(text):
        earliest = max(earliest, credit.start() - LONGEST_HEAD)
        file, rain, start = _fields(text[earliest : credit.start()], is_first=earliest == 0)
        printed_page = None
        if page := re.search(r"Page\s(\d{1,5})", text[earliest + start : credit.end()]):
            printed_page = int(page[1])
        found.append(Head(earliest + start, credit.end(), file, rain, printed_page))
        earliest = credit.end()
    return found


def _fields(above: str, *, is_first: bool) -> tuple[str, Rain | None, int]:
    """The file, the storm and the head's start, from the text above the program's credit."""
    if "Prepared by" in above:
        above = above[: above.rindex("Prepared by")]
    above = _SMALL_FIELDS.sub(lambda field: " " * len(field[0]), above).rstrip()
    if diagram := re.search(r"(?:Routing|Drainage) Diagram for (.{1,100})$", above):
        return diagram[1].strip(), None, diagram.start()
    if storm := last_rain(above):
        rain, start, end = storm
        following = above[end:].strip()
        if not following:
            file, start = _last_line(above[:start], is_first=is_first)
            return file, rain, start
        if "\n" not in following and "=" not in following and len(following) <= LONGEST_NAME:
            return following, rain, start
    file, start = _last_line(above, is_first=is_first)
    return file, None, start


def _last_line(text: str, *, is_first: bool) -> tuple[str, int]:
    """The file's name and its place. It has none if it cannot be told from the end of the page before."""
    start = text.rstrip().rfind("\n") + 1
    line = text[start:].strip()
    if len(line) > LONGEST_NAME or "=" in line or not (start or is_first):
        return "", len(text)
    return line, start
