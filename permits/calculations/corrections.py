"""Where a study's rows are no longer as they were read from its report."""

from typing import Any

from engineering.network.fields import BadSite
from engineering.network.nodes import Node
from engineering.reports.sites import site_of
from permits.calculations.study import CONDITIONS, Study


def corrected_nodes(study: Study) -> list[str]:
    """Each node that was changed, added or removed by hand."""
    report = study.report
    if not report:
        return []
    names = []
    for condition in CONDITIONS:
        read = {}
        if condition in report.files:
            try:
                read = {node.name: node for node in site_of(report.reading, report.files[condition], condition).nodes}
            except BadSite:
                continue
        now = {node.name: node for node in study.site(condition).nodes}
        for name in read | now:
            if _figures_of(read.get(name)) != _figures_of(now.get(name)):
                names.append(f"{name} {condition} the work")
    return names


def _figures_of(node: Node | None) -> dict[str, Any] | None:
    if node is None:
        return None
    return node.model_dump(exclude={"lacks"}, exclude_defaults=True)
