"""One task of a draft or of a revised plan: a form, and the answers that were saved for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from permits.plans.figures import FiguresForm, TopicPage
from ui.forms import Form


@dataclass(frozen=True)
class Section:
    """`typed` is what was saved, or None if nothing has been. Until then the form holds `initial`.

    An `optional` section counts as done without being opened. `rests_on` names what its questions were drawn from,
    and it is `stale` if that has gained anything since it was answered. One with a `url` has a page of its own.
    """

    key: str
    title: str
    hint: str
    form_class: type[Form]
    options: dict[str, Any]
    typed: Mapping[str, Any] | None
    template: str = "applications/section.html"
    optional: bool = False
    initial: Mapping[str, Any] = field(default_factory=dict)
    rests_on: frozenset[str] = frozenset()
    stale: bool = False
    url: str = ""

    @property
    def current(self) -> Mapping[str, Any]:
        """The answers that the form holds now."""
        if self.typed is None:
            return self.initial
        return self.typed

    @cached_property
    def form(self) -> Any:
        form = self.form_class(dict(self.current), **self.options)
        form.full_clean()
        return form

    @property
    def topic_pages(self) -> list[TopicPage]:
        """The pages that this section is split into. There are none if it fits on one page."""
        if isinstance(self.form, FiguresForm):
            return self.form.pages
        return []

    @property
    def started(self) -> bool:
        return self.typed is not None

    @property
    def is_extra(self) -> bool:
        """Whether it is done only because nothing in it is required."""
        return self.optional and not (self.typed or self.initial)

    @property
    def done(self) -> bool:
        return (self.started or self.optional) and not self.stale and not self.form.errors
