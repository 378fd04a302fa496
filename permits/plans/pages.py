"""A plan while it is being typed: its items, its calculations, its figures, and the explanation of any miss."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ordinances.facts import MOST_ROWS
from ordinances.known import Known
from ordinances.pack import Pack
from ordinances.standards import Result
from permits.applications.sections import Section
from permits.calculations.forms import FORMS
from permits.calculations.peaks import Peaks
from permits.calculations.recomputing import recomputed
from permits.calculations.soil import Soil
from permits.plans.evaluation import Line, evaluate
from permits.plans.figures import FiguresForm
from permits.plans.forms import ExplanationsForm
from permits.plans.items import ItemsForm, items_as_typed
from permits.plans.models import Finding, Plan, Requirement
from records.projects.fact_forms import facts_as_typed
from records.refusals import Refusal


@dataclass(frozen=True)
class Contents:
    items: dict[str, Any] = field(default_factory=dict)
    figures: dict[str, Any] = field(default_factory=dict)
    explanations: dict[str, str] = field(default_factory=dict)
    calculations: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, plan: Plan) -> "Contents":
        return cls(plan.items, plan.figures, plan.explanations, plan.calculations)


def as_typed(plan: Plan, pack: Pack) -> dict[str, dict[str, str]]:
    figures = facts_as_typed(pack.known(plan.figures))
    inputs = {page: typed for page, form in FORMS.items() if (typed := form.typed_from(plan.calculations))}
    return {"plan": items_as_typed(plan.items), "figures": figures, "standards": plan.explanations, **inputs}


@dataclass
class PlanPages:
    """With an `earlier` version, the pages start from it. The office copies from paper, so it may leave gaps."""

    pack: Pack
    permit: str
    site: Known
    saved: Mapping[str, Mapping[str, str]]
    suffix: str
    earlier: Plan | None = None
    in_office: bool = False
    findings: Iterable[Finding] = ()
    requirements: Iterable[Requirement] = ()

    def __post_init__(self) -> None:
        self.rules = self.pack.permits[self.permit]
        self.start = as_typed(self.earlier, self.pack) if self.earlier else {}

    def _section(self, page: str, title: str, hint: str, form_class: Any, *, optional: bool, **options: Any) -> Section:
        key, name = f"{page}-{self.suffix}", self.rules.name.removesuffix(" permit")
        return Section(
            key,
            f"{name}: {title}",
            hint,
            form_class,
            options,
            self.saved.get(key),
            f"plans/{page}_page.html",
            optional,
            self.start.get(page, {}),
        )

    @cached_property
    def items(self) -> Section:
        parts = self.rules.plan_for(self.site)
        return self._section(
            "plan",
            "what the plan covers",
            "What the ordinance asks for, and where it is",
            ItemsForm,
            optional=bool(self.earlier),
            rules=self.rules,
            parts=parts,
        )

    @property
    def file_kind(self) -> str:
        """The kind of file that is the plan itself."""
        return next(iter(self.rules.files))

    @cached_property
    def figures(self) -> Section:
        tightened = [one.standard for one in self.requirements if not one.withdrawn]
        keys = self.rules.figures_wanted(self.site, tightened)
        owed = any(one.result == Result.NEED_FACTS and not one.routine for one in self.rules.check(self.site))
        hint = (
            "The figures that the standards are checked against"
            if owed
            else "Optional: the reviewer can read them from the plan"
        )
        required = () if self.in_office else self.rules.plan_facts
        return self._section(
            "figures",
            "the plan's figures",
            hint,
            FiguresForm,
            optional=not owed or bool(self.earlier),
            pack=self.pack,
            keys=keys,
            required=required,
            rules=self.rules,
            site=self.site,
        )

    @cached_property
    def calculations(self) -> list[Section]:
        """Each is offered where the plan owes the figure that it checks."""
        keys, options = self.figures.options["keys"], {"rules": self.rules, "recompute": self.recomputed}
        offered = [
            ("hydrology", "drainage areas and ponds", "peak flows", self.rules.hydrology and "peaks" in keys),
            ("soil_loss", "phases of grading", "soil loss", self.rules.soil_loss and "soil_loss_tons" in keys),
        ]
        return [
            self._section(page, title, f"Have the {what} recomputed", FORMS[page], optional=True, **options)
            for page, title, what, applies in offered
            if applies
        ]

    def _inputs(self) -> dict[str, Any]:
        return {name: said for section in self.calculations for name, said in section.form.given().items()}

    def recomputed(self) -> list[Peaks | Soil]:
        return recomputed(self.rules, self._inputs(), self.known, self.lines)

    def with_recomputed_peaks(self) -> dict[str, str]:
        """The figures as typed, with the table of peaks filled from the results."""
        rows = [row for result in self.recomputed() if isinstance(result, Peaks) for row in result.as_figures()]
        if not 0 < len(rows) <= MOST_ROWS:
            raise Refusal(f"There are {len(rows)} recomputed peaks. The table takes from 1 to {MOST_ROWS} rows.")
        kept = {name: text for name, text in self.figures.form.as_typed().items() if not name.startswith("peaks-")}
        return kept | {f"peaks-{place}-{key}": text for place, row in enumerate(rows) for key, text in row.items()}

    @cached_property
    def known(self) -> Known:
        return self.site.including(self.pack.known(self.figures.form.facts()).values)

    @cached_property
    def lines(self) -> list[Line]:
        written = self.earlier.explanations if self.earlier else {}
        unread = not (self.figures.started or self.figures.initial)
        known = self.site if unread else self.known  # On a page never opened, an empty box does not yet mean no.
        return evaluate(self.rules, known, written, self.findings, self.requirements, unread=unread)

    @cached_property
    def explanations(self) -> Section:
        options = {"lines": self.lines, "cites": self.rules.cites, "required": not self.in_office}
        settled = self.figures.done and not any(
            line.check.result == Result.NEED_FACTS and not line.check.routine for line in self.lines
        )
        if self.earlier:
            # An explanation that was written for other figures must be looked at again.
            settled = not (self.figures.started and any(line.is_miss for line in self.lines))
        return self._section(
            "standards",
            "the standards check",
            "See the result, and explain any miss",
            ExplanationsForm,
            optional=settled,
            figures=self.figures.key,
            **options,
        )

    @property
    def sections(self) -> list[Section]:
        checked = [self.figures] * bool(self.figures.options["keys"]) + [self.explanations] * bool(self.lines)
        return [self.items] * (not self.in_office) + self.calculations + checked

    def contents(self) -> Contents:
        items = self.earlier.items if self.earlier and not self.items.started else self.items.form.items()
        return Contents(items, self.figures.form.facts(), self.explanations.form.explanations(), self._inputs())

    def rows(self) -> list[dict[str, Any]]:
        """The check as the applicant sees it, with the explanations now typed."""
        written = self.explanations.form.explanations()
        return [Line(line.check, written.get(line.key, ""), causes=line.causes).as_row() for line in self.lines]
