"""A rule's words. They name its figures in braces, so that a threshold is typed once."""

from dataclasses import dataclass
from typing import Self

from pydantic import model_validator

from ordinances.conditions import Conditional
from ordinances.known import Known
from ordinances.model import Text


@dataclass(frozen=True)
class Reason:
    text: str
    cite: str
    facts: list[tuple[str, str]]

    def __str__(self) -> str:
        facts = "; ".join(f"{label}: {value}" for label, value in self.facts)
        return f"{self.text} ({self.cite})" + f" {facts}." * bool(facts)


class Rule(Conditional):
    """In `because`, `{0}` is the first figure that `when` compares with, `{1}` the second, and so on."""

    cite: Text
    because: Text

    @model_validator(mode="after")
    def _has_its_figures(self) -> Self:
        figures = sum(bool(leaf.comparison) for leaf in self.when.leaves()) if self.when else 0
        try:
            self.because.format(*range(figures))
        except (IndexError, KeyError, ValueError, AttributeError, TypeError) as error:
            raise ValueError(f"`because` has braces that name none of the {figures} figures in `when`") from error
        return self

    def words(self, known: Known) -> str:
        limits = [
            known.declared[leaf.fact].spell(leaf.comparison[1].range(known).exact)
            for leaf in (self.when.leaves() if self.when else ())
            if leaf.fact and leaf.comparison
        ]
        return self.because.format(*limits)

    def facts_behind(self, known: Known) -> list[str]:
        """The given facts, and the sums of them, that its condition reads."""
        keys, waiting = [], list(self.when.leaves()) if self.when else []
        while waiting:
            key = waiting.pop().fact or ""
            if means := known.declared[key].means:
                waiting += means.leaves()
            elif known.declared[key].kind != "yes_no":
                keys.append(key)
        return keys

    def reason(self, known: Known) -> Reason:
        return Reason(self.words(known), self.cite, known.spelled(self.facts_behind(known)))
