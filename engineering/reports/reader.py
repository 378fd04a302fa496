"""From the text of a report's pages to a `Reading`."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engineering.reports import arithmetic, conditions, drainage, repeats
from engineering.reports.heads import Rain, heads, last_rain, with_head_gathered
from engineering.reports.nodes import Area
from engineering.reports.reading import Reading, Run, Span, Unread
from engineering.reports.sections import Section, sections
from engineering.reports.summaries import KINDS, read_entry, read_summary
from engineering.reports.text import FIGURE, Passage, number, regular

MOST_PAGES = 2_000
MOST_CHARACTERS = 8_000_000
MOST_NODES = 500  # In one project file.
MOST_RUNS = 100
MOST_SECTIONS = 20_000
_SPAN = rf"Time [Ss]pan={FIGURE}-{FIGURE} hrs, dt={FIGURE}"
_SCAN = "It has no text, so it may be a scan. Send the PDF that the program printed, or enter the figures by hand."


class TooLarge(ValueError):
    """The report is past a limit, which the message states."""


@dataclass(frozen=True)
class Page:
    number: int
    body: str
    file: str = ""
    rain: Rain | None = None


def require_readable(pages: int, characters: int = 0) -> None:
    """Ask this before taking the text from a PDF, and as the text comes."""
    if pages > MOST_PAGES:
        raise TooLarge(f"The report has {pages:,} pages. The most that can be read is {MOST_PAGES:,}.")
    if characters > MOST_CHARACTERS:
        raise TooLarge(f"The report has more than {MOST_CHARACTERS:,} characters, the most that can be read.")


def read_pasted(text: str) -> Reading:
    """Form feeds divide the pages. With none, pages have the numbers that are printed in their heads."""
    require_readable(text.count("\f"), len(text))
    texts = text.rstrip().split("\f")
    return read(texts, by_printed_numbers=len(texts) == 1)


def read(texts: Sequence[str], *, by_printed_numbers: bool = False) -> Reading:
    """Read a report, given the text of each page. It raises only `TooLarge`."""
    require_readable(len(texts), sum(map(len, texts)))
    pages = list(_pages(texts, by_printed_numbers))
    reading = Reading(pages=max(len(texts), len(pages)))
    require_readable(reading.pages)
    if not any(text.strip() for text in texts):
        reading.unread.append(Unread(page=1, why=f"Nothing in the report could be read. {_SCAN}"))
        return reading
    _read_nodes(reading, pages)
    for place, text in enumerate(texts, start=1):
        if not text.strip():
            reading.unread.append(Unread(page=place, why="This page has no text. It may be blank, or a scan."))
    if not reading.storms and not any(fault.node for fault in reading.unread):
        why = "No HydroCAD summary or list of nodes in US units was found."
        reading.unread.insert(0, Unread(page=1, why=why))
    for run in reading.storms:
        reading.unread += arithmetic.faults(run)
    for file in reading.files:
        reading.unread += repeats.between_storms(reading, file)
        reading.unread += drainage.connect(reading, file)
        conditions.assign(reading, file)
    reading.unread.sort(key=lambda fault: fault.page)
    return reading


def _pages(texts: Sequence[str], by_printed_numbers: bool) -> Iterator[Page]:
    """Each page without its head, so that a summary reads straight across a break."""
    file = ""
    for place, raw in enumerate(texts, start=1):
        text = with_head_gathered(regular(raw))
        found = heads(text)
        if not found:
            yield Page(place, text)
            continue
        above = text[: found[0].start]
        if above and (by_printed_numbers or len(found) > 1):
            yield Page(place, above)
            above = ""
        ends = [head.start for head in found[1:]] + [len(text)]
        for count, (head, end) in enumerate(zip(found, ends, strict=True), start=1):
            file = head.file or file
            page_number = place
            if by_printed_numbers:
                page_number = head.printed_page or count
            yield Page(page_number, f"{above}\n{text[head.end : end]}".strip(), file, head.rain)


def _read_nodes(reading: Reading, pages: list[Page]) -> None:
    pages = [page for page in pages if page.body]
    starts = [0]
    for page in pages:
        starts.append(starts[-1] + len(page.body) + 1)
    report = Passage("\n".join(page.body for page in pages), 0, starts, [page.number for page in pages])
    spans = list(re.finditer(_SPAN, report.text))
    span_starts = [span.start() for span in spans]
    runs: dict[tuple[str, Rain], Run] = {}
    has_heads = any(page.rain for page in pages)
    headless_rain = None
    for count, section in enumerate(sections(report)):
        if count == MOST_SECTIONS:
            raise TooLarge(f"The report prints more than {MOST_SECTIONS:,} nodes, the most that can be read.")
        page = pages[bisect_right(starts, section.title.offset) - 1]
        if not has_heads and section.is_summary:
            # An excerpt may have no heads, but a subcatchment's summary names its storm.
            if storm := last_rain(section.body.lines):
                headless_rain = storm[0]
            page = replace(page, rain=headless_rain)
        if not section.kind:
            reading.unread.append(Unread(page=page.number, why="The title of a summary could not be read."))
        elif not page.rain:
            why = f"{section.kind} {section.number}: The storm in this page's head could not be read."
            reading.unread.append(Unread(page=page.number, why=why, node=section.number))
        else:
            run = _run(runs, page.file, page.rain, page.number)
            reading.unread += _add(run, section, page.rain)
            # A list follows its span, and a summary holds its own.
            last = bisect_right(span_starts, section.body.offset + len(section.body.lines)) - 1
            if not run.span and last >= 0 and (span_starts[last] > section.title.offset or not section.is_summary):
                start, end, step = map(number, spans[last].groups())
                run.span = Span(start_hour=start, end_hour=end, step_hours=step, page=report.page(span_starts[last]))
    reading.storms = list(runs.values())


def _run(runs: dict[tuple[str, Rain], Run], file: str, rain: Rain, page: int) -> Run:
    if (file, rain) not in runs:
        if len(runs) == MOST_RUNS:
            raise TooLarge(f"The report has more than {MOST_RUNS} storms in all its files, the most that can be read.")
        runs[file, rain] = Run(
            name=rain.name,
            file=file,
            distribution=rain.distribution,
            distribution_name=rain.distribution_name,
            rain_inches=rain.inches,
            page=page,
        )
    return runs[file, rain]


def _add(run: Run, section: Section, rain: Rain) -> list[Unread]:
    """Add a node to its storm, and return what could not be read of it."""
    node = KINDS[section.kind](name=section.name, page=section.title.page())
    faults = []
    if section.is_summary:
        faults = read_summary(node, section.body)
        storm = last_rain(section.body.lines)
        if isinstance(node, Area) and storm and storm[0].inches != rain.inches:
            faults.append(f"Its summary has {storm[0].inches:g} in of rain, but the page's head has {rain.inches:g}.")
        span = section.body.find(_SPAN)
        if span and run.span and (number(span[1]), number(span[2])) != (run.span.start_hour, run.span.end_hour):
            faults.append(f"Its time span is not the one on page {run.span.page}.")
        event = section.body.find(r"Depth ?[=>] ?\S{1,8} for (.{1,100}?) event")
        if event and event[1] != rain.name:
            return [run.fault(section.number, f"Its summary is for the {event[1]} storm, so was left out.", node.page)]
    else:
        read_entry(node, section.body)
    if rain.options and isinstance(node, Area):
        node.lacks.append(f"runoff with {rain.options}")
    nodes = run.nodes
    if earlier := nodes.get(section.number):
        faults += repeats.within_storm(earlier, node)
        repeats.fill_from_list(earlier, node)
    elif len(nodes) == MOST_NODES:
        raise TooLarge(f"A project file has more than {MOST_NODES} nodes, the most that can be read.")
    if not earlier or (type(earlier) is type(node) and not earlier.has_summary):
        run.add(section.number, node)
    return [run.fault(section.number, why, node.page) for why in faults]
