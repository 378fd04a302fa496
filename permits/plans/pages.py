"""A plan while it is being typed: its items, its calculations, its figures, and the explanation of any miss."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ordinances.facts import MOST_ROWS
from ordinances.known import Known
from ordinances.pack import Pack
from ordinances.standards import Check, Result
from permits.applications.sections import Section
from permits.calculations import study
from permits.calculations.entry.forms import ROWS, DrainageForm
from permits.calculations.forms import FORMS
from permits.calculations.peaks import Peaks
from permits.calculations.recomputing import Recomputed, recomputed
from permits.plans.evaluation import Line, evaluate
from permits.plans.figures import FiguresForm
from permits.plans.forms import ExplanationsForm
from permits.plans.items import ItemsForm, items_as_typed
from permits.plans.models import Finding, Plan, Requirement
from permits.sketches import board as boards
from permits.sketches.items import SketchItemsForm
from records.projects.fact_forms import facts_as_typed
from records.refusals import Refusal
from ui.forms import Form

_PAGES = FORMS | {"hydrology": DrainageForm}


@dataclass(frozen=True)
class Contents:
    """What one version of a plan says, apart from its files."""

    items: dict[str, Any] = field(default_factory=dict)
    figures: dict[str, Any] = field(default_factory=dict)
    explanations: dict[str, str] = field(default_factory=dict)
    calculations: dict[str, Any] = field(default_factory=dict)
    sketch: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, plan: Plan) -> "Contents":
        return cls(plan.items, plan.figures, plan.explanations, plan.calculations, plan.sketch)


def as_typed(plan: Plan, pack: Pack) -> dict[str, dict[str, str]]:
    """What would be typed in each section to give this version of the plan."""
    sections = {
        "plan": items_as_typed(plan.items),
        "figures": facts_as_typed(pack.known(plan.figures)),
        "standards": plan.explanations,
    }
    if plan.sketch:
        sections["plan"] = plan.sketch["answers"]
        sections[boards.PAGE] = boards.as_typed(plan.sketch)
    for page, form in _PAGES.items():
        if typed := form.typed_from(plan.calculations):
            sections[page] = typed
    return sections


def _lacks_a_figure(checks: Iterable[Check]) -> bool:
    """Whether a standard needs a figure from the applicant. The reviewer reads a `routine` one from the plan."""
    return any(check.result == Result.NEED_FACTS and not check.routine for check in checks)


@dataclass
class PlanPages:
    """The sections of one permit's plan, in a draft or in a revision. Their keys end in `suffix`.

    With an `earlier` version, they start from it. The office copies from paper, so `in_office` allows gaps.
    `board` is where the plan can be drawn, if it can.
    """

    pack: Pack
    permit: str
    site: Known
    saved: Mapping[str, Mapping[str, str]]
    suffix: str
    earlier: Plan | None = None
    in_office: bool = False
    findings: Iterable[Finding] = ()
    requirements: Iterable[Requirement] = ()
    board: boards.Board | None = None

    def __post_init__(self) -> None:
        self.rules = self.pack.permits[self.permit]
        self.start: dict[str, dict[str, str]] = {}
        if self.earlier:
            self.start = as_typed(self.earlier, self.pack)

    def _section(
        self,
        page: str,
        title: str,
        hint: str,
        form_class: type[Form],
        options: dict[str, Any],
        *,
        optional: bool,
        rests_on: Iterable[str] = (),
    ) -> Section:
        key = f"{page}-{self.suffix}"
        permit_name = self.rules.name.removesuffix(" permit")
        return Section(
            key=key,
            title=f"{permit_name}: {title}",
            hint=hint,
            form_class=form_class,
            options=options,
            typed=self.saved.get(key),
            template=f"plans/{page}_page.html",
            optional=optional,
            initial=self.start.get(page, {}),
            rests_on=frozenset(rests_on),
        )

    @cached_property
    def items(self) -> Section:
        hint = "What the ordinance asks for, and where it is in your plan"
        parts = self.rules.plan_for(self.site)
        options = {"rules": self.rules, "parts": parts}
        section = self._section(
            "plan",
            "what the plan covers",
            hint,
            ItemsForm,
            options,
            optional=bool(self.earlier),
            rests_on=[part.key for part in parts],
        )
        if not (self.board and self.is_sketched):
            return section
        return replace(
            section,
            hint="A few questions about the work, and whatever your sketch does not show",
            form_class=SketchItemsForm,
            options=options | {"marks": self.board.sketch.marks},
            template="sketches/items_page.html",
        )

    @property
    def is_sketched(self) -> bool:
        return self.board is not None and (self.board.typed is not None or bool(self.board.filed))

    @property
    def file_kind(self) -> str:
        """The kind of file that is the plan itself. A pack lists it first."""
        kinds = list(self.rules.files)
        return kinds[0]

    @cached_property
    def figures(self) -> Section:
        tightened = [requirement.standard for requirement in self.requirements if not requirement.withdrawn]
        keys = self.rules.figures_wanted(self.site, tightened)
        options = {
            "pack": self.pack,
            "keys": keys,
            "required": self.rules.plan_facts,
            "rules": self.rules,
            "site": self.site,
        }
        if self.in_office:
            options["required"] = ()
        if _lacks_a_figure(self.rules.check(self.site)):
            hint = "The figures that the standards are checked against"
            optional = bool(self.earlier)
        else:
            hint = "Optional: the reviewer can read these figures from your plan"
            optional = True
        return self._section(
            "figures", "the plan's figures", hint, FiguresForm, options, optional=optional, rests_on=keys
        )

    @cached_property
    def calculations(self) -> list[Section]:
        """Each calculation is offered where the plan must give the figure that it checks."""
        wanted = self.figures.options["keys"]
        sections = []
        if self.rules.hydrology and "peaks" in wanted:
            hint = "Have your engineer's report read, or enter the site by hand. Its peak flows are then recomputed"
            drainage = self._calculation("hydrology", "drainage areas and ponds", hint)
            sections.append(replace(drainage, options=drainage.options | {"saved": drainage.current}))
        if self.rules.soil_loss and "soil_loss_tons" in wanted:
            hint = "Enter these to have your soil loss recomputed as a check"
            sections.append(self._calculation("soil_loss", "phases of grading", hint))
        return sections

    @property
    def drainage(self) -> DrainageForm | None:
        for section in self.calculations:
            if section.form_class is DrainageForm:
                form: DrainageForm = section.form
                return form
        return None

    def _calculation(self, page: str, title: str, hint: str) -> Section:
        options = {"rules": self.rules, "recompute": self.recomputed}
        return self._section(page, title, hint, _PAGES[page], options, optional=True)

    def _inputs(self) -> dict[str, Any]:
        inputs: dict[str, Any] = {}
        for section in self.calculations:
            given = section.form.given()
            if self.earlier and not section.started and study.KEY in given:
                # Built again, a flow path would be timed by the storms that are set today.
                given = {key: value for key, value in self.earlier.calculations.items() if key in (study.KEY, ROWS)}
            inputs.update(given)
        return inputs

    def recomputed(self) -> list[Recomputed]:
        return recomputed(self.rules, self._inputs(), self.known, self.lines)

    def with_recomputed_peaks(self) -> dict[str, str]:
        """The figures as typed, with the table of peaks filled from the results."""
        rows = []
        for result in self.recomputed():
            if isinstance(result, Peaks):
                rows += result.as_figures()
        if self.drainage and self.drainage.study:
            rows = study.recomputed_peaks(self.drainage.study, self.drainage.storms())
        if not 0 < len(rows) <= MOST_ROWS:
            raise Refusal(f"There are {len(rows)} recomputed peaks. The table takes from 1 to {MOST_ROWS} rows.")
        cells = {}
        for place, row in enumerate(rows):
            for column, text in row.items():
                cells[f"peaks-{place}-{column}"] = text
        form: FiguresForm = self.figures.form
        return form.filled_with(cells, form.as_typed())

    @cached_property
    def known(self) -> Known:
        return self.site.including(self.pack.known(self.figures.form.facts()).values)

    @cached_property
    def lines(self) -> list[Line]:
        """The standards check of the figures as they are saved now."""
        explanations = self.start.get("standards", {})
        if self.figures.started or self.figures.initial:
            return evaluate(self.rules, self.known, explanations, self.findings, self.requirements)
        # Until the figures have been opened, an empty box does not mean no.
        return evaluate(self.rules, self.site, explanations, self.findings, self.requirements, unread=True)

    @cached_property
    def explanations(self) -> Section:
        if self.earlier:
            # An explanation that was written for other figures must be looked at again.
            optional = not (self.figures.started and any(line.is_miss for line in self.lines))
        else:
            optional = self.figures.done and not _lacks_a_figure(line.check for line in self.lines)
        hint = "See the result, and explain any standard that the plan does not meet"
        options = {
            "lines": self.lines,
            "cites": self.rules.cites,
            "required": not self.in_office,
            "figures": self.figures.key,
        }
        misses = []
        for line in self.lines:
            if line.is_miss:
                misses.append(f"{line.key}: {line.check.required_in_words}, {line.check.proposed_in_words}")
        return self._section(
            "standards", "the standards check", hint, ExplanationsForm, options, optional=optional, rests_on=misses
        )

    @property
    def sections(self) -> list[Section]:
        sections = []
        if self.board and self.board.is_open:
            sections.append(self.board.section)
        if not self.in_office:
            sections.append(self.items)
        sections += self.calculations
        if self.figures.options["keys"]:
            sections.append(self.figures)
        if self.lines:
            sections.append(self.explanations)
        return sections

    def contents(self) -> Contents:
        is_redrawn = self.board is not None and self.board.section.started
        if self.earlier and not (self.items.started or is_redrawn):
            items, sketch = self.earlier.items, self.earlier.sketch
        elif self.board and self.is_sketched:
            items, sketch = self.items.form.items(), self.board.as_filed(self.items.form.as_typed())
        else:
            items, sketch = self.items.form.items(), {}
        return Contents(items, self.figures.form.facts(), self.explanations.form.explanations(), self._inputs(), sketch)

    def rows(self) -> list[dict[str, Any]]:
        """The check as the applicant sees it, with the explanations now typed."""
        written = self.explanations.form.explanations()
        return [Line(line.check, written.get(line.key, ""), causes=line.causes).as_row() for line in self.lines]
