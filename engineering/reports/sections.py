"""Dividing a report into the summary of each node, and each node's entry in the list that begins a storm."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from engineering.reports.summaries import name_in
from engineering.reports.text import Passage

LONGEST_SECTION = 30_000  # In characters: ten full pages. Tables of a hydrograph may run on for longer.
_MARK = (
    r"(?P<list>Time span=)|Total Runoff Area=|(?:Events|Hydrograph|Stage-[\w-]{1,20}) for (?:Subc|Pond|Reach|Link)"
    r"|(?<!to )(?<!for )(?P<summary>Summary for )?(?P<kind>Subcatchment|Pond|Reach|Link) ?(?P<number>[^\s:]{1,20}) ?:"
)
_FIRST_FLOW = r"(?:Runoff|Inflow)=\S{1,12} ?cfs ?@ ?\S{1,8} ?hrs,? Volume"
_LAST_OF_ENTRY = r"(?:Runoff|Outflow|Primary|Secondary|Tertiary)=\S{1,12} cfs \S{1,12} (?:af|cf)"


@dataclass(frozen=True)
class Section:
    """It has no `kind` if it holds a summary's results under no title."""

    kind: str
    number: str
    name: str
    title: Passage
    body: Passage
    is_summary: bool


def sections(report: Passage) -> Iterator[Section]:
    yield from _untitled(report.before(_MARK))
    listed: list[tuple[re.Match[str], Passage]] = []
    for mark, rest in report.rows(_MARK):
        body = rest.part(0, LONGEST_SECTION)
        # Before version 8 a summary's title is the same as its chart's.
        if mark["summary"] or (mark["kind"] and body.part(0, 1500).find(_FIRST_FLOW)):
            yield from _entries(listed, report)
            listed = []
            starts = [found.start() for found in re.finditer(_FIRST_FLOW, body.text)]
            if len(starts) > 1:
                yield from _untitled(body.part(starts[1]))
                body = body.part(0, starts[1])
            title = report.part(mark.start(), mark.end())
            yield Section(mark["kind"], mark["number"], name_in(body), title, body, is_summary=True)
        elif mark["kind"] and listed:
            listed.append((mark, body))
        else:
            yield from _entries(listed, report)
            yield from _untitled(body)
            listed = [(mark, body)] if mark["list"] else []
    yield from _entries(listed, report)


def _untitled(passage: Passage) -> Iterator[Section]:
    for found in re.finditer(_FIRST_FLOW, passage.text):
        place = passage.part(found.start(), found.end())
        yield Section("", "", "", place, place, is_summary=True)


def _entries(listed: list[tuple[re.Match[str], Passage]], report: Passage) -> Iterator[Section]:
    """An entry ends with its outflow. Its title may come before its figures, among them or after them."""
    if not listed:
        return
    ends = []
    for _, rest in listed:
        outflows = [found.end() for found in re.finditer(_LAST_OF_ENTRY, rest.text)]
        ends.append(rest.offset + max(outflows, default=0))
    titles_come_last = ends[0] > listed[0][1].offset
    for place, (mark, rest) in enumerate(listed[1:], start=1):
        body = report.part(ends[place - 1], ends[place])
        if titles_come_last:
            body = listed[place - 1][1]
        title = report.part(mark.start(), mark.end())
        yield Section(mark["kind"], mark["number"], name_in(rest), title, body, is_summary=False)
