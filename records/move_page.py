"""The page on which a move is made."""

from collections.abc import Callable
from inspect import signature
from typing import Any, ClassVar

from django.urls import URLPattern, path

from records.access import Row, Who
from records.act import moment_on
from records.moves import Move
from records.step_page import StepPage


class MovePage(StepPage[Row]):
    """By default it hands the form's answers to its `action`. An answer named `at` is the day on which it happened."""

    move: ClassVar[Move[Any]]
    action: ClassVar[Callable[..., object]]

    def __init_subclass__(cls) -> None:
        if "move" in vars(cls) and "title" not in vars(cls):
            cls.title = cls.move.label

    def allowed(self) -> Who:
        return self.move.who(self.subject)

    def blocked(self) -> str:
        return self.move.obstacle(self.subject)

    @property
    def caption(self) -> str:
        return f"{getattr(self.subject, 'filed_under', self.subject)}, {self.project}"

    @property
    def in_office(self) -> bool:
        """Whether staff are entering it for someone else."""
        return self.project is None or self.project.is_office(self.request.user)

    def perform(self, *args: Any, **answers: Any) -> str | None:
        action = type(self).action
        if "at" in answers:
            answers["at"] = moment_on(answers["at"])
        if "confirmed" in signature(action).parameters:
            answers["confirmed"] = self.confirmed
        action(self.subject, by=self.request.user, **answers)
        return None


class OwnPage(MovePage[Row]):
    """For a subject with a page of its own, to which it leads back."""

    def back(self) -> str:
        return str(self.subject.get_absolute_url())  # type: ignore[attr-defined]


Pages = dict[str, type[MovePage[Any]]]


def routes(under: str, pages: Pages) -> list[URLPattern]:
    """Each page is named after its move, which is how a button finds it."""
    return [path(f"{under}/<int:pk>/{slug}/", page.as_view(), name=page.move.route) for slug, page in pages.items()]
