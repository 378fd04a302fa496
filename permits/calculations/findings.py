"""What checking a plan's calculations asks the reviewer to look at. A finding never fails a plan by itself."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass

from django.utils.http import urlencode

from engineering.reports.nodes import Condition


@dataclass(frozen=True)
class Source:
    """Where the report prints a `figure`. It is the first on the page, or the first below the title of its `node`."""

    page: int
    figure: str = ""
    node: str = ""

    @property
    def query(self) -> str:
        return urlencode({"page": str(self.page), "figure": self.figure, "node": self.node})


@dataclass(frozen=True)
class Finding:
    """As a comment, it says its `text` and then its `request`. Its `aside` is not part of that."""

    text: str
    request: str = "Correct this, or explain it."
    source: Source | None = None
    aside: str = ""
    is_overflow: bool = False  # An ordinance may have a section of its own for that.

    @property
    def key(self) -> str:
        """The same fault has the same key in a later version of the plan, wherever its page has moved to."""
        return hashlib.sha256(self.text.encode()).hexdigest()[:16]


def when(conditions: Collection[Condition]) -> str:
    """Such as "before and after development"."""
    return " and ".join(word for word in ("before", "after") if word in conditions) + " development"
