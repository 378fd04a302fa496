"""Who may do what, and when. Actions, pages and buttons all ask a move."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, Protocol, TypeVar, cast

from django.db.models import Model

from accounts.models import User
from ordinances.permit_rules import PermitRules, Step
from records.access import Who
from records.act import Act
from records.acting import acting_on
from records.refusals import Refusal
from ui.paths import path_to


class Governed(Protocol):
    """A row of some project, under one permit's rules."""

    pk: Any

    @property
    def project(self) -> Any: ...
    @property
    def rules(self) -> PermitRules: ...
    @property
    def out_of_step(self) -> str: ...


Subject = TypeVar("Subject", bound=Governed)


def sources_of(transition: Callable[..., object]) -> list[str]:
    """The states from which a model's transition can be made."""
    return list(transition._django_fsm.transitions)  # type: ignore[attr-defined]


@dataclass(frozen=True)
class Button:
    route: str
    label: str
    url: str
    obstacle: str


@dataclass(frozen=True)
class Move(Generic[Subject]):
    """A move belongs to its `states`, if it names any. A `guard` can still hold it up, and says what would free it.

    One that the ordinance has not `offered` is nobody's. One that makes a single `transition` names that, and has
    the transition's sources for its states.

    One for `members` is open to everyone who shares the project. One for `whoever_is_responsible` is theirs only while
    the subject `is_applicants`, and is also open to anyone who has the subject in their part of the project.
    """

    route: str
    label: str
    steps: Collection[Step]
    states: Collection[str] = ()
    guard: Callable[[Subject], str] = lambda subject: ""
    offered: Callable[[PermitRules], object] = lambda rules: True
    members: bool = False
    transition: Callable[..., object] | None = None
    whoever_is_responsible: bool = False

    def __post_init__(self) -> None:
        if self.transition:
            object.__setattr__(self, "states", sources_of(self.transition))

    def who(self, subject: Subject) -> Who:
        if not self.offered(subject.rules):
            return Who()
        roles = []
        for step in self.steps:
            for role in subject.rules.roles(step):
                if role not in roles:
                    roles.append(role)
        if self.whoever_is_responsible:
            return Who(roles, members=getattr(subject, "is_applicants", True), part=cast(Model, subject))
        return Who(roles, members=self.members)

    def is_in_step(self, subject: Subject) -> bool:
        return not self.states or getattr(subject, "state", None) in self.states

    def obstacle(self, subject: Subject) -> str:
        """Why the move cannot be made now. It is empty if it can."""
        if not self.is_in_step(subject):
            return subject.out_of_step
        return self.guard(subject)

    @contextmanager
    def making(
        self, subject: Subject, *, by: User, at: datetime | None = None, confirmed: bool = False
    ) -> Iterator[Act]:
        """The frame for this move's action. It is `acting_on`, and also refuses if anything is in the move's way."""
        row, about = cast(Model, subject), getattr(subject, "concerns", "")
        with acting_on(
            subject.project, row, by=by, who=self.who(subject), at=at, confirmed=confirmed, about=about
        ) as act:
            if obstacle := self.obstacle(subject):
                raise Refusal(obstacle)
            yield act


def buttons(moves: Iterable[Move[Any]], subject: Governed, viewer: User) -> list[Button]:
    """Those of the moves that are this person's at this point, held up or not."""
    shown = []
    for move in moves:
        if move.is_in_step(subject) and move.who(subject).includes(viewer, subject.project):
            url = path_to(move.route, subject.pk)
            shown.append(Button(move.route, move.label, url, obstacle=move.guard(subject)))
    return shown


def open_buttons(moves: Iterable[Move[Any]], subject: Governed, viewer: User) -> list[Button]:
    return [button for button in buttons(moves, subject, viewer) if not button.obstacle]
