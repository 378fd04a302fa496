"""Questions that a page asks before it saves: "Are you sure?" One tick box answers all that were shown with it."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

BOX = "confirmed"
CONSEQUENCE = "consequence"


@dataclass(frozen=True)
class Questions:
    """`doubts` are about what was typed. A `consequence` is something grave that the action itself has warned of."""

    doubts: tuple[str, ...] = ()
    consequence: str = ""

    @classmethod
    def about(cls, doubts: Iterable[str]) -> "Questions":
        return cls(tuple(dict.fromkeys(doubts)))

    @property
    def sentences(self) -> list[str]:
        return [sentence for sentence in (*self.doubts, self.consequence) if sentence]

    @property
    def tick(self) -> str:
        """The box's value. It names these questions, so that a tick does not answer one that comes up later."""
        marks = [_mark(doubt) for doubt in self.doubts]
        if self.consequence:
            marks.append(CONSEQUENCE)
        return " ".join(marks)

    def are_answered(self, typed: Mapping[str, Any]) -> bool:
        return all(_is_ticked(mark, typed) for mark in self.tick.split())


def accepts_consequence(typed: Mapping[str, Any]) -> bool:
    return _is_ticked(CONSEQUENCE, typed)


def _is_ticked(mark: str, typed: Mapping[str, Any]) -> bool:
    """A box that names no question, as a program sends it, answers them all."""
    if BOX not in typed:
        return False
    named = [word for word in str(typed[BOX]).split() if _is_a_mark(word)]
    return mark in named or not named


def _is_a_mark(word: str) -> bool:
    return word == CONSEQUENCE or word.startswith("doubt-")


def _mark(doubt: str) -> str:
    return "doubt-" + hashlib.sha256(doubt.encode()).hexdigest()[:8]
