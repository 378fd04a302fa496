"""What a plan took from its report, as it is shown with the plan."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ordinances.hydrology import Hydrology
from permits.calculations import report_checks
from permits.calculations.corrections import corrected_nodes
from permits.calculations.findings import Finding
from permits.calculations.study import CONDITIONS, Study
from permits.reading import figures
from permits.review.models import Review
from records.documents.models import SentFile
from records.projects.fact_forms import facts_as_typed


@dataclass(frozen=True)
class Sources:
    """`typed` are the plan's figures, of which it owes those that are `wanted`.

    With a `review`, the PDF is on record and opens in its plan room.
    """

    study: Study
    rules: Hydrology
    typed: dict[str, str]
    wanted: Collection[str]
    pdf: SentFile | None
    review: Review | None = None

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        rows = []
        for figure in figures.given_by(self.study, self.rules):
            if figure.label and figure.fact in self.wanted:
                rows.append({"figure": figure, "stands": figure.stands_in(self.typed)})
        return rows

    @property
    def is_gone(self) -> bool:
        return bool(self.study.report and self.study.report.sha256 and not self.pdf)

    def missing_storms(self) -> list[str]:
        assert self.study.report
        missing = []
        for storm in self.rules.storms:
            for condition in CONDITIONS:
                if not self.study.report.run(condition, storm.years):
                    missing.append(f"{storm.years}-year storm {condition} the work")
        return missing

    @cached_property
    def corrected(self) -> list[str]:
        """The nodes whose rows are no longer as they were read."""
        return corrected_nodes(self.study)

    @cached_property
    def peaks_in_doubt(self) -> list[Finding]:
        return list(report_checks.peaks_in_doubt(self.study, self.rules))


def of_plan(review: Review) -> Sources | None:
    study = Study.given_in(review.plan.calculations)
    if not (study and study.report and review.rules.hydrology):
        return None
    pdf = next((file for file in review.plan_files if file.sha256 == study.report.sha256), None)
    typed = facts_as_typed(review.pack.known(review.plan.figures))
    return Sources(study, review.rules.hydrology, typed, review.rules.figures_wanted(review.site, []), pdf, review)
