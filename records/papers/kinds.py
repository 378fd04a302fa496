"""Kinds of paper. Each app declares its own in `paper_kinds.py`, with the data that its template is given."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ordinances import words

KINDS: dict[str, "PaperKind"] = {}
# Any paper can be given these. `issue` supplies them.
COMMON = ("project", "to", "dated")
SIGNED = ("signer", "office")
APPEAL = "appeal"


class BadPaper(Exception):
    """A fault in the program. An issued paper cannot be changed, so it is found before the paper is stored."""


@dataclass(frozen=True)
class PaperKind:
    """Its template is `papers/<code>.html`. The code is stored, so it never changes.

    It `needs` some data, none of which may be None, and `may_have` more. One that is `appealable` needs `appeal` too,
    and prints it. With `appealable_if`, that holds only when the named data is true.
    When it is sent, it `cancels` any letter of those kinds that is about the same thing and is still in the queue.
    """

    code: str
    needs: tuple[str, ...] = ()
    may_have: tuple[str, ...] = ()
    appealable: bool = False
    appealable_if: str = ""
    cancels: tuple["PaperKind", ...] = ()

    def __post_init__(self) -> None:
        if KINDS.setdefault(self.code, self) is not self:
            raise ValueError(f"Two kinds of paper have the code {self.code!r}.")

    @property
    def template_name(self) -> str:
        return f"papers/{self.code}.html"

    def can_be_appealed(self, data: Mapping[str, Any]) -> bool:
        if self.appealable_if:
            return bool(data.get(self.appealable_if))
        return self.appealable

    def checked(self, data: Mapping[str, Any]) -> dict[str, Any]:
        """What its template is given. It raises `BadPaper` if anything is missing or is not known to this kind."""
        is_appealable = self.can_be_appealed(data)
        needed = [*self.needs, APPEAL] if is_appealable else self.needs
        missing = sorted(name for name in needed if data.get(name) is None)
        unknown = sorted(set(data) - {*self.needs, *self.may_have, *COMMON, APPEAL})
        if missing or unknown:
            faults = []
            if missing:
                faults.append(f"lacks {words.listed(missing)}")
            if unknown:
                faults.append(f"has no use for {words.listed(unknown)}")
            raise BadPaper(f"The paper {self.code} {', and '.join(faults)}.")
        context = dict.fromkeys(self.may_have) | dict(data)
        if not is_appealable:
            context[APPEAL] = None
        return context


def kind_of(kind: PaperKind | str) -> PaperKind:
    """A kind can also be named by its code."""
    if isinstance(kind, PaperKind):
        return kind
    if kind not in KINDS:
        raise BadPaper(f"No kind of paper has the code {kind!r}.")
    return KINDS[kind]
