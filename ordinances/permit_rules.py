"""The part of a pack that describes one permit: who needs it, what to send, who decides, by when, and on what terms."""

from collections.abc import Collection, Iterator
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from ordinances.appeals import Variance
from ordinances.clauses import Clause, FileKind
from ordinances.conditions import Condition, Conditional
from ordinances.enforcement import Enforcement
from ordinances.hydrology import Hydrology, SoilLoss
from ordinances.known import Known
from ordinances.life import Life
from ordinances.model import Cited, Key, Strict, Text
from ordinances.roles import Role
from ordinances.screening import PlanKind, Screening, ScreeningRule, screen
from ordinances.sketching import Sketching
from ordinances.standards import Check, Standard, check

Step = Literal["intake", "verify", "review", "advise", "issue", "inform", "determine", "inspect", "secure", "enforce"]
Roles = Annotated[tuple[Role, ...], Field(min_length=1)]


class PlanItem(Conditional):
    key: Key
    cite: Text
    text: Text
    hint: str = ""
    plain: str = ""  # For a homeowner who has drawn a sketch.


class PlanPart(Conditional):
    key: Key
    cite: Text
    title: Text
    items: tuple[PlanItem, ...]


class Round(Strict):
    """The clocks that run while the village has the application."""

    decision: str
    deemed_approval: str | None = None
    arguable_approval: str | None = None


class Steps(Strict):
    """The roles that take each step of a permit.

    With `verify`, that office checks the application and sets the review period, up to the round's clock.
    With `issue`, the reviewer reports to that office, which alone writes to the applicant.
    Whoever may `advise` comments on the plan and recommends, but decides nothing.
    """

    intake: Roles
    verify: Roles | None = None
    review: Roles
    advise: Roles = (Role.ENGINEER,)
    issue: Roles | None = None
    inform: Roles
    determine: Roles
    inspect: Roles | None = None
    secure: Roles | None = None
    enforce: Roles | None = None


class Cites(Strict):
    """The section that gives the village each of its powers over an application."""

    fee: Text
    information: Text
    added_conditions: Text
    # A power that is not cited is not offered.
    disapproval: Text | None = None
    inspections: Text | None = None
    stricter_requirements: Text | None = None
    fee_in_lieu: Text | None = None
    mep: Text | None = None
    variance: Text | None = None


class Term(Strict):
    """How long a permit lasts: the clock's period, or until the date in the fact `or_until` if that is later."""

    clock: str
    or_until: Key | None = None


class Determination(Cited):
    """The village may bring a site under the ordinance in writing. That sets a yes-or-no fact."""

    fact: Key
    grounds: Text


class Recording(Cited):
    """Something to be recorded with the register of deeds before any permit of the application issues."""

    label: Text
    when: Condition


class PermitRules(Cited):
    name: Text
    prefix: Annotated[str, StringConstraints(pattern=r"^[A-Z]{1,4}$")]
    summary: Text
    needed: Annotated[tuple[ScreeningRule, ...], Field(min_length=1)]
    determination: Determination | None = None

    plan_name: Text
    plans: Annotated[tuple[PlanKind, ...], Field(min_length=1)]
    plan: tuple[PlanPart, ...]
    plan_facts: tuple[Key, ...] = ()
    sketch: Sketching | None = None
    files: dict[Key, FileKind]
    standards: tuple[Standard, ...] = ()
    hydrology: Hydrology | None = None
    soil_loss: SoilLoss | None = None
    fee_is_refundable: bool = True

    steps: Steps
    cites: Cites
    first_round: Round
    after_information: Round
    recording: Recording | None = None
    term: Term | None = None
    life: Life = Life()
    variance: Variance = Variance()
    enforcement: Enforcement | None = None

    right_of_entry: Clause
    appeal: Clause
    advice: tuple[Clause, ...] = ()
    conditions: tuple[Clause, ...]
    notices: tuple[Clause, ...] = ()

    @model_validator(mode="after")
    def _leaves_nothing_undecided(self) -> Self:
        if self.needed[-1].when or self.plans[-1].when:
            raise ValueError("the last entry of `needed` and of `plans` takes whatever is left, so it has no `when`")
        if self.recording and not self.steps.issue:
            raise ValueError("a recording comes between the plan's approval and the permit, so it needs the step issue")
        if self.recording and not self.life.agreement:
            raise ValueError("a recording needs life.agreement, which is what is recorded")
        if self.life.extension and not self.term:
            raise ValueError("only a permit with a term can be extended")
        if self.steps.issue and not self.steps.verify:
            raise ValueError("the step issue needs the step verify")
        deems = self.first_round.deemed_approval or self.after_information.deemed_approval
        if deems and (self.steps.verify or self.steps.issue or self.recording):
            raise ValueError("deemed approval cannot be combined with the steps verify and issue, or with a recording")
        return self

    def roles(self, step: Step) -> tuple[Role, ...]:
        """A step that the pack gives to nobody else is the reviewer's."""
        roles: tuple[Role, ...] = getattr(self.steps, step) or self.steps.review
        return roles

    def screen(self, known: Known) -> Screening:
        return screen(self.needed, self.plans, known)

    def plan_for(self, known: Known) -> list[PlanPart]:
        """The parts of the plan, each with only the items that apply to this site. An empty part is left out."""
        parts = []
        for part in self.plan:
            if not part.applies(known):
                continue
            items = tuple(item for item in part.items if item.applies(known))
            if items:
                parts.append(part.model_copy(update={"items": items}))
        return parts

    def check(self, known: Known) -> list[Check]:
        return [check(standard, known) for standard in self.standards]

    def figures_wanted(self, site: Known, tightened: Collection[str] = ()) -> list[str]:
        """The facts that the applicant should give about the plan, given what is known of the site.

        `tightened` names standards for which the reviewer has set a stricter limit. No exemption excuses their figures.
        """
        asking = Known(site.declared, site.values, asking=True)
        keys = list(self.plan_facts)
        for standard in self.standards:
            keys.extend(standard.wanted(asking))
            if standard.proposed and standard.key in tightened:
                keys.append(standard.proposed)
        return [key for key in site.in_order(keys) if site.declared[key].of in ("site", "plan")]

    def clauses(self) -> Iterator[Clause]:
        yield from (self.right_of_entry, self.appeal, *self.advice, *self.conditions, *self.notices)
        if self.life.agreement:
            yield from self.life.agreement.clauses
