"""Numbering a case, and writing a signed paper in it, inside an action."""

from collections.abc import Iterator
from typing import Any

from enforcement.violations.models import Case
from permits.letters import signed
from records.act import Act
from records.lookups import related
from records.papers.issuing import issue
from records.papers.kinds import PaperKind
from records.papers.models import Paper
from records.projects.models import Party, Project
from records.village.models import Counter


def new_case(act: Act, prefix: str, permit_kind: str) -> dict[str, Any]:
    """The fields that every new violation or appeal starts with, including the year's next number."""
    series = f"{prefix}-{act.day.year}"
    return {
        "project": act.project,
        "number": f"{series}-{Counter.next(series):04}",
        "permit_kind": permit_kind,
        "ordinance": act.village.ordinance,
        "pack_version": act.village.pack().effective,
    }


def letter(act: Act, case: Case, kind: PaperKind | str, title: str, **context: Any) -> Paper:
    """Issue a letter in a case, signed by whoever is acting. `context` is the data that its `PaperKind` declares."""
    data = signed(act, case.pack, case.permit_kind)
    data.update(context)
    return issue(act, kind, f"{title} {case}", about=case.number, case=case, **data)


def named_on(project: Project) -> Iterator[str | Party]:
    """The case numbers and responsible parties by which a search finds this project."""
    for violation in related(project, "violations"):
        yield violation.number
        yield from violation.responsible
    for appeal in related(project, "appeals"):
        yield appeal.number
