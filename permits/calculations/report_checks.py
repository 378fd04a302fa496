"""What can be found wrong with a report from its own words, without recomputing it."""

from collections.abc import Iterator, Mapping
from itertools import product

from engineering.hydrographs import DISTRIBUTIONS, Storm
from engineering.reports.nodes import Area, Condition, Pond
from engineering.reports.reading import Run
from engineering.travel_time import LONGEST_SHEET_FT
from ordinances.hydrology import Hydrology
from permits.calculations.findings import Finding, Source, when
from permits.calculations.study import CONDITIONS, Report, Study

STORM_HOURS = 24


def has_depth_of(run: Run, storm: Storm) -> bool:
    """A report prints the depth to a hundredth of an inch."""
    return abs(run.rain_inches - storm.inches) < 0.0051


def storms(report: Report, rules: Hydrology, required: Mapping[int, Storm]) -> Iterator[Finding]:
    """`required` is empty until the village enters its storms. A storm that is missing is found even then."""
    for design in rules.storms:
        runs = {}
        for condition in CONDITIONS:
            if run := report.run(condition, design.years):
                runs[condition] = run
        if lacking := [condition for condition in CONDITIONS if condition not in runs and report.runs(condition)]:
            yield _missing(report, design.years, lacking)
        if design.years in required:
            yield from _depths(design.years, required[design.years], runs, rules)
    yield from _distributions(report, rules, required)


def _missing(report: Report, years: int, lacking: list[Condition]) -> Finding:
    runs = report.runs(lacking[0])
    names = ", ".join(f"“{run.name}”" for run in runs[:8])
    return Finding(
        f"The report has no {years}-year storm {when(lacking)}. It has {names}.",
        f"Add the {years}-year, 24-hour storm.",
        Source(runs[0].page, runs[0].name),
    )


def _depths(years: int, storm: Storm, runs: Mapping[Condition, Run], rules: Hydrology) -> Iterator[Finding]:
    for run in runs.values():
        if has_depth_of(run, storm):
            continue
        alike = [condition for condition, other in runs.items() if other.rain_inches == run.rain_inches]
        yield Finding(
            f"The report's {years}-year storm has {run.rain_inches:.2f} inches of rain {when(alike)}. "
            f"The required depth is {storm.inches:.2f} inches.",
            "Run it again with that depth.",
            Source(run.page, f'Rainfall={run.rain_inches:.2f}"'),
            rules.may_allow or "",
        )


def _distributions(report: Report, rules: Hydrology, required: Mapping[int, Storm]) -> Iterator[Finding]:
    wrong: dict[str, list[tuple[Condition, int, Run]]] = {}
    for condition in CONDITIONS:
        for years, storm in required.items():
            run = report.run(condition, years)
            if run and run.distribution != storm.distribution:
                wrong.setdefault(run.distribution_name, []).append((condition, years, run))
    for name, uses in wrong.items():
        _, years, run = uses[0]
        periods = ", ".join(dict.fromkeys(f"{years}-year" for _, years, _ in uses))
        yield Finding(
            f"The report uses the {name} distribution ({periods}) {when([use[0] for use in uses])}. "
            f"The required one is {DISTRIBUTIONS[required[years].distribution]}, over 24 hours.",
            "Run it again with that distribution.",
            Source(run.page, name),
            rules.may_allow or "",
        )


def spans(report: Report, rules: Hydrology) -> Iterator[Finding]:
    short: dict[tuple[float, float], dict[Condition, int]] = {}
    for condition in CONDITIONS:
        for design in rules.storms:
            run = report.run(condition, design.years)
            if run and run.span and (run.span.start_hour > 0 or run.span.end_hour < STORM_HOURS):
                short.setdefault((run.span.start_hour, run.span.end_hour), {}).setdefault(condition, run.span.page)
    for (start, end), pages in short.items():
        yield Finding(
            f"The report's time span {when(pages)} is from hour {start:g} to hour {end:g}. "
            "That leaves out part of the 24-hour storm, so its volumes are too small.",
            "Run it again from hour 0 until the runoff has ended.",
            Source(min(pages.values()), f"{start:.2f}-{end:.2f}"),
        )


def peaks_in_doubt(study: Study, rules: Hydrology) -> Iterator[Finding]:
    """Each peak at a discharge point that was not taken from the report, because it may have been misread."""
    if not study.report:
        return
    for point, design, condition in product(study.points, rules.storms, CONDITIONS):
        run, name = study.report.run(condition, design.years), point.node(condition)
        if run and name and (fault := study.report.doubt(run, name)):
            yield Finding(
                f"{point.name}, {design.years}-year peak {when([condition])}: it may have been misread, "
                f"so it was left blank for a person to enter. {fault.why}",
                source=Source(fault.page),
            )


def sheet_flow(study: Study, report: Report) -> Iterator[Finding]:
    for condition in CONDITIONS:
        design = report.reading.design(report.files.get(condition, ""))
        for area in study.site(condition).areas:
            printed = design.get(area.name)
            if not isinstance(printed, Area):
                continue
            sheets = [segment for segment in printed.segments if segment.kind == "sheet"]
            feet = sum(segment.length_ft or 0 for segment in sheets)
            if feet > LONGEST_SHEET_FT:
                yield Finding(
                    f"{study.title(condition, area.name)} has {feet:,g} ft of sheet flow {when([condition])}. "
                    f"TR-55 allows at most {LONGEST_SHEET_FT} ft.",
                    "Shorten it, and work out the time of concentration again.",
                    Source(sheets[0].page, "Sheet Flow", area.name),
                )


def high_water(study: Study, report: Report) -> Iterator[Finding]:
    """Each pond that the report itself shows above its top, in the first storm that does so."""
    for condition in CONDITIONS:
        for pond in study.site(condition).ponds:
            tops = [float(part.elevations[-1]) for part in pond.storage]
            for run in report.runs(condition):
                printed = run.ponds.get(pond.name)
                if not (printed and printed.peak_elevation_ft):
                    continue
                # With a part that we lack, such as chambers, the storage may go higher than we know.
                if passed := _level_passed(printed, [] if pond.lacks else tops):
                    yield Finding(
                        f"The report shows {study.title(condition, pond.name)} at {printed.peak_elevation_ft:.2f} ft "
                        f"in its “{run.name}” storm {when([condition])}, which is above {passed}.",
                        "Show that the pond holds this storm, or where it safely overflows.",
                        Source(printed.page_of("peak_elevation_ft"), f"{printed.peak_elevation_ft:,.2f}", pond.name),
                        is_overflow=True,
                    )
                    break


def _level_passed(pond: Pond, tops: list[float]) -> str:
    peak_ft = pond.peak_elevation_ft or 0
    if tops and peak_ft > max(tops):
        return f"the top of its storage, {max(tops):.2f} ft"
    if pond.flood_ft is not None and peak_ft > pond.flood_ft:
        return f"its flood elevation, {pond.flood_ft:.2f} ft"
    return ""
