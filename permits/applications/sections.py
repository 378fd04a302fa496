"""A page of saved answers, as one task in a list."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ui.forms import Form


@dataclass(frozen=True)
class Section:
    """`typed` is what was saved, if anything was. An `optional` section is done without being opened."""

    key: str
    title: str
    hint: str
    form_class: type[Form]
    options: dict[str, Any]
    typed: Mapping[str, Any] | None
    template: str = "applications/section.html"
    optional: bool = False
    initial: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def form(self) -> Any:
        form = self.form_class(dict(self.initial if self.typed is None else self.typed), **self.options)
        form.full_clean()
        return form

    @property
    def started(self) -> bool:
        return self.typed is not None

    @property
    def is_extra(self) -> bool:
        """Whether it is done only because nothing in it is required."""
        return self.optional and not (self.typed or self.initial)

    @property
    def done(self) -> bool:
        return (self.started or self.optional) and not self.form.errors
