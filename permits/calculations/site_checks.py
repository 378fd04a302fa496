"""What can be found wrong with the site as it is described, in any storm."""

from collections.abc import Iterator

from engineering.network.nodes import Area
from engineering.reports import nodes as printed
from engineering.reports.nodes import Condition
from ordinances.hydrology import Hydrology
from permits.calculations.ceilings import ceiling_for, is_built_on, is_mixed, soil_in
from permits.calculations.findings import Finding, Source, when
from permits.calculations.study import CONDITIONS, Study

AREAS_AGREE_WITHIN = 0.01


def source_of(study: Study, condition: Condition, name: str) -> Source | None:
    """A node's title in the report."""
    if node := study.printed(condition, name):
        return Source(node.page, f"{name}: {node.name}")
    return None


def curve_numbers(study: Study, rules: Hydrology) -> Iterator[Finding]:
    for area in study.before.areas:
        for cover in area.covers:
            ceiling = ceiling_for(cover.description, rules)
            if ceiling and cover.cn > ceiling.cn:
                yield Finding(
                    f"{study.title('before', area.name)} has a curve number of {cover.cn:g} for "
                    f"“{cover.description}” before development. The most allowed is {ceiling.cn}, {ceiling.of}.",
                    "A higher number overstates the peak before development. Run it again within the limit.",
                    _source_of_cover(study, area, cover.description, cover.cn),
                )


def _source_of_cover(study: Study, area: Area, description: str, cn: float) -> Source | None:
    node = study.printed("before", area.name)
    if isinstance(node, printed.Area):
        for cover in node.covers:
            if (cover.description, cover.cn) == (description, cn):
                return Source(cover.page, f"{cn:g} {description}", area.name)
    return None


def unchecked_covers(study: Study, rules: Hydrology) -> Iterator[str]:
    for area in study.before.areas:
        for cover in area.covers:
            ceiling = ceiling_for(cover.description, rules)
            subject = f"The curve number {cover.cn:g} in {study.title('before', area.name)} before development"
            if ceiling and cover.cn <= ceiling.cn and not soil_in(cover.description):
                yield f"{subject}: “{cover.description}” names no soil group."
            elif is_mixed(cover.description):
                yield f"{subject}: “{cover.description}” names both land that has a limit and land that has none."
            elif not (ceiling or is_built_on(cover.description)):
                yield f"{subject}: its description does not name a cover that has a limit."


def acres_of(study: Study, condition: Condition, area: Area) -> float:
    """An area whose covers could not be read may still have its size in the report."""
    node = study.printed(condition, area.name)
    if area.lacks and node and node.acres:
        return node.acres
    return area.acres


def missing_sites(study: Study) -> Iterator[Finding]:
    for condition in CONDITIONS:
        request = f"Give the calculations for the site {when([condition])} too."
        if study.report and not study.report.runs(condition):
            yield Finding(f"The site {when([condition])} is missing from the report, as it was confirmed.", request)
        elif study.lacks(condition):
            yield Finding(f"The site {when([condition])} is missing from the calculations.", request)


def areas_left_out(study: Study) -> Iterator[Finding]:
    """Each area of the report that is in neither site, whether it was left out on confirming or its row was removed."""
    if not study.report:
        return
    kept: dict[str, set[str]] = {}
    for condition, file in study.report.files.items():
        kept.setdefault(file, set()).update(area.name for area in study.site(condition).areas)
    for file, names in kept.items():
        for number, node in study.report.reading.design(file).items():
            if number in names or not isinstance(node, printed.Area):
                continue
            title = f"{number} ({node.name})"
            if file:
                title += f" in “{file}”"
            if node.acres:
                title += f", of {node.acres:.2f} acres,"
            yield Finding(
                f"The report's area {title} was left out, so it is in none of the recomputed peaks or total areas.",
                "Include it, or explain why it is no part of the site.",
                Source(node.page, f"{number}: {node.name}"),
            )


def total_areas(study: Study) -> Iterator[Finding]:
    if any(study.lacks(condition) for condition in CONDITIONS):
        return
    before = [acres_of(study, "before", area) for area in study.before.areas]
    after = [acres_of(study, "after", area) for area in study.after.areas]
    if not all(before + after) or abs(sum(before) - sum(after)) <= AREAS_AGREE_WITHIN * max(sum(before), sum(after)):
        return
    source = None
    if study.after.areas:
        source = source_of(study, "after", study.after.areas[0].name)
    yield Finding(
        f"The areas come to {sum(before):.2f} acres before development, and {sum(after):.2f} after.",
        "Model the same land both times, or explain the difference.",
        source,
    )


def stray_outfalls(study: Study) -> Iterator[Finding]:
    """Water that leaves the site without passing a discharge point is in no peak."""
    for condition in CONDITIONS:
        nodes = {node.name: node for node in study.site(condition).nodes}
        points = {point.node(condition) for point in study.points}
        reached = [area.name for area in study.site(condition).areas]
        for name in reached:
            if name in points:
                continue
            reached += [other for other in nodes[name].drains_to if other not in reached]
            if not nodes[name].drains_to:
                yield Finding(
                    f"{study.title(condition, name)} drains to no discharge point {when([condition])}, "
                    "so its water is in none of the peaks.",
                    "Show where it leaves the site, and give the peaks there.",
                    source_of(study, condition, name),
                )
