"""The part of a pack that describes one permit: what to send, who decides, by when, and on what conditions."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from ordinances.conditions import Condition, applies
from ordinances.facts import Facts
from ordinances.model import Cited, Key, Strict, Text
from ordinances.roles import Role

Step = Literal["intake", "review", "inform"]
Roles = Annotated[tuple[Role, ...], Field(min_length=1)]


class Clause(Cited):
    """Words for a page or paper. `{period}` in the text stands for the length of its clock."""

    key: Key
    text: Text
    clock: str | None = None
    when: Condition | None = None


class PlanItem(Cited):
    key: Key
    text: Text
    hint: str = ""
    when: Condition | None = None


class PlanPart(Cited):
    key: Key
    title: Text
    items: tuple[PlanItem, ...]


class FileKind(Strict):
    cite: str = ""
    label: Text
    hint: str = ""
    required: bool
    versioned: bool = False

    def as_optional(self) -> "FileKind":
        return self.model_copy(update={"required": False, "hint": ""})


class Round(Strict):
    """The clocks that run while the village has the application."""

    decision: str
    deemed_approval: str | None = None
    arguable_approval: str | None = None


class Steps(Strict):
    intake: Roles
    review: Roles
    inform: Roles


class Term(Strict):
    clock: str
    or_until: Key | None = None


class PermitRules(Cited):
    name: Text
    prefix: Annotated[str, StringConstraints(pattern=r"^[A-Z]{1,4}$")]
    summary: Text
    plan_name: Text
    fee_cite: Text
    information_cite: Text
    disapproval_cite: Text
    added_conditions_cite: Text
    steps: Steps
    first_round: Round
    after_information: Round
    term: Term
    files: dict[Key, FileKind]
    plan: tuple[PlanPart, ...]
    right_of_entry: Clause
    appeal: Clause
    advice: tuple[Clause, ...] = ()
    conditions: tuple[Clause, ...]
    notices: tuple[Clause, ...] = ()

    def roles(self, step: Step) -> tuple[Role, ...]:
        roles: tuple[Role, ...] = getattr(self.steps, step)
        return roles

    def plan_for(self, facts: Facts) -> list[PlanPart]:
        """The plan's parts, with only the items that this site owes."""
        parts = [
            part.model_copy(update={"items": tuple(item for item in part.items if applies(item.when, facts))})
            for part in self.plan
        ]
        return [part for part in parts if part.items]

    def clauses(self) -> Iterator[Clause]:
        yield from (self.right_of_entry, self.appeal, *self.advice, *self.conditions, *self.notices)
