"""Abstract models for rows that belong to a review or a violation, and take their project and rules from it."""

from typing import Any, cast

from django.db import models

from ordinances.pack import Pack
from ordinances.permit_rules import PermitRules
from records.projects.models import Project


class Movable(models.Model):
    """A row that can be the subject of a `Move`."""

    class Meta:
        abstract = True

    @property
    def out_of_step(self) -> str:
        """Why a move that belongs to other states cannot be made."""
        state = getattr(self, "get_state_display", str)()
        return f"That cannot be done now: the status of {self} is “{state}”."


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
