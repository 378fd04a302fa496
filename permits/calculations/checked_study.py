"""A study reviewed against the ordinance: what was found, and what could not be checked."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from engineering.hydrographs import DISTRIBUTIONS, Storm
from ordinances.hydrology import Hydrology
from permits.calculations import report_checks, site_checks
from permits.calculations.corrections import corrected_nodes
from permits.calculations.findings import Finding, Source, when
from permits.calculations.outcomes import Outcome, is_about
from permits.calculations.study import CONDITIONS, Report, Study, recomputed_peaks
from permits.calculations.study_display import Display
from records.village.models import Village

MOST_UNREAD_LISTED = 30


class CheckedStudy:
    """Nothing is routed until it is asked for. `obstacle` says why nothing can be, if that is so."""

    template = "calculations/study.html"

    def __init__(self, village: Village, rules: Hydrology, study: Study, figures: Mapping[str, Any]) -> None:
        self.rules, self.study = rules, study
        self.storms = village.storms(rules)
        self.claims = figures.get("peaks") or []
        self.source = rules.cite if rules.distribution else village.storm_source
        self.obstacle = ""
        if not self.storms:
            self.obstacle = f"The village has not entered its design storms from {rules.rainfall_from} ({rules.cite})."

    @property
    def distribution(self) -> str:
        return DISTRIBUTIONS[next(iter(self.storms.values())).distribution]

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return [Outcome(self.study, storm, years, self.claims) for years, storm in self.storms.items()]

    @cached_property
    def display(self) -> Display:
        return Display(self.study, self.outcomes)

    @cached_property
    def corrected(self) -> list[str]:
        return corrected_nodes(self.study)

    def in_storm(self, storm: Storm) -> Display:
        return Display(self.study, [Outcome(self.study, storm)])

    def as_figures(self) -> list[dict[str, str]]:
        return recomputed_peaks(self.study, self.storms)

    @cached_property
    def findings(self) -> list[Finding]:
        """Faults in the inputs come first, because they explain the peaks that differ."""
        study = self.study
        found = [*site_checks.missing_sites(study), *site_checks.areas_left_out(study)]
        if report := study.report:
            found += list(report_checks.storms(report, self.rules, self.storms))
            found += report_checks.spans(report, self.rules)
            found += report_checks.sheet_flow(study, report)
            found += report_checks.high_water(study, report)
        found += site_checks.curve_numbers(study, self.rules)
        found += site_checks.total_areas(study)
        found += site_checks.stray_outfalls(study)
        for outcome in self.outcomes:
            found += outcome.findings()
        found += self._in_the_table_of_peaks()
        once: dict[str, Finding] = {}
        for finding in found:
            once.setdefault(finding.key, finding)
        return list(once.values())

    def _in_the_table_of_peaks(self) -> Iterator[Finding]:
        for claim in self.claims:
            if not any(is_about(claim, point, self.claims, self.study) for point in self.study.points):
                yield Finding(f"Peaks are claimed for “{claim['point']}”, which is not one of the discharge points.")

    @property
    def cautions(self) -> list[str]:
        """Why a lack of findings may say little. They are the office's to weigh, and not the applicant's to fix."""
        if self.obstacle:
            return [f"The peak flows cannot be recomputed. {self.obstacle}"]
        cautions, matches = [], []
        for outcome in self.outcomes:
            for at in outcome.points:
                if not (at.before.peak.flow and at.after.peak.flow):
                    cautions.append(f"{at.point.name}, {outcome.name} storm: a peak could not be recomputed.")
                peaks = [row.peak for row in at.rows]
                matches += [peak.claimed == round(peak.cfs, 2) for peak in peaks if peak.claimed and peak.cfs]
        if not self.study.report and len(matches) > 2 and all(matches):
            cautions.append("The plan's peaks repeat these results exactly, so their agreement is no check on them.")
        return cautions

    @property
    def flags(self) -> list[str]:
        return [finding.text for finding in self.findings] + self.cautions

    @cached_property
    def not_checked(self) -> list[Finding]:
        """Each says what was not checked, and why."""
        listed = list(self._gaps())
        if self.study.report:
            listed += self._unread(self.study.report)
        texts = list(site_checks.unchecked_covers(self.study, self.rules))
        for condition in CONDITIONS:
            if not all(site_checks.acres_of(self.study, condition, area) for area in self.study.site(condition).areas):
                texts.append(f"The total area {when([condition])}: the size of one area is not known.")
        if self.obstacle:
            texts.append(f"The storms' depths and distribution, and every peak. {self.obstacle}")
        if not self.study.report:
            texts.append("The storms and time span that the engineer used: the site was entered without a report.")
        if self.rules.lowers_disturbed_soil:
            texts.append(f"Whether heavily disturbed soil was lowered by one group ({self.rules.cite}).")
        texts.append("Whether the areas, covers, flow paths and ponds match the drawings: they are taken as given.")
        texts.append("Suspended solids (TSS) and annual infiltration, which come from the applicant's own model.")
        return listed + [Finding(text) for text in dict.fromkeys(texts)]

    def _gaps(self) -> Iterator[Finding]:
        for condition in CONDITIONS:
            storms: dict[tuple[str, str], list[str]] = {}
            for outcome in self.outcomes:
                for gap in outcome.results[condition].gaps:
                    storms.setdefault((gap.node, gap.why), []).append(outcome.name)
            for (name, why), names in storms.items():
                title = self.study.title(condition, name)
                text = f"{title} and all below it, {when([condition])} ({', '.join(names)}). {why}"
                yield Finding(text, source=site_checks.source_of(self.study, condition, name))

    def _unread(self, report: Report) -> Iterator[Finding]:
        for file, page in report.files_left_out.items():
            text = f"The project file “{file}”: all of it was left out when the {report.confirmed_by} confirmed it."
            yield Finding(text, source=Source(page, file))
        yield from report_checks.peaks_in_doubt(self.study, self.rules)
        for condition in CONDITIONS:
            for design in self.rules.storms:
                run = report.run(condition, design.years)
                if run is None:
                    continue
                subject = f"the report's “{run.name}” storm {when([condition])}"
                if not run.span:
                    yield Finding(f"The time span of {subject}: none was read.", source=Source(run.page))
                if not run.distribution:
                    text = f"The arithmetic of {subject}: we do not have the {run.distribution_name} distribution."
                    yield Finding(text, source=Source(run.page, run.distribution_name))
        for unread in report.reading.unread[:MOST_UNREAD_LISTED]:
            yield Finding(unread.why, source=Source(unread.page))
        if rest := report.reading.unread[MOST_UNREAD_LISTED:]:
            pages = ", ".join(map(str, sorted({unread.page for unread in rest})))
            yield Finding(f"More could not be read, on these pages: {pages}.")
