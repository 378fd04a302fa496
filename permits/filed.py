"""What every row that is filed under a permit's number can say of itself."""

from typing import TYPE_CHECKING, Any, cast

from django.db import models

from ordinances.pack import Pack
from ordinances.permit_rules import PermitRules
from records.projects.models import Project

if TYPE_CHECKING:
    from permits.review.models import Review


class Movable(models.Model):
    class Meta:
        abstract = True

    @property
    def out_of_step(self) -> str:
        """Why a move that belongs to other states cannot be made."""
        state = getattr(self, "get_state_display", str)()
        return f"That cannot be done now: {self} stands as “{state}”."


class OfCase(Movable):
    """A row that takes its project and its rules from the review or violation that it is `filed_under`."""

    class Meta:
        abstract = True

    @property
    def filed_under(self) -> Any:
        raise NotImplementedError

    @property
    def project(self) -> Project:
        return cast(Project, self.filed_under.project)

    @property
    def project_id(self) -> int:
        return cast(int, self.filed_under.project_id)

    @property
    def pack(self) -> Pack:
        return cast(Pack, self.filed_under.pack)

    @property
    def rules(self) -> PermitRules:
        return cast(PermitRules, self.filed_under.rules)


class Filed(OfCase):
    """It has a `review`, or else a `permit`."""

    class Meta:
        abstract = True

    @property
    def filed_under(self) -> "Review":
        review: Review = getattr(self, "permit", self).review  # type: ignore[union-attr]
        return review
