"""A violation, and the base classes for numbered cases and for rows that belong to a violation."""

from datetime import date
from functools import cached_property
from typing import Any

from django.db import models
from django.utils import timezone
from django_fsm import ConcurrentTransitionMixin, FSMField, transition

from inspections.visits.models import Visit
from ordinances.enforcement import Enforcement
from ordinances.pack import Pack
from ordinances.permit_rules import PermitRules
from permits.filed import Movable, OfCase
from permits.issued.models import Permit
from records.documents.models import Document
from records.lookups import related
from records.ordinance import kept
from records.projects.models import Party, Project
from records.projects.responsible import responsible_for
from ui.paths import path_to


def principals(project: Project, permit_kind: str = "") -> list[Party]:
    """Who answers for the site now, under its permit of this kind or else its latest."""
    permits = Permit.objects.standing().of(project)
    permit = permits.filter(review__permit_kind=permit_kind).last() or permits.last()
    return responsible_for(project, permit.number if permit else "").parties


class Case(Movable):
    """A violation or an appeal: a numbered matter on a site, under one permit's rules as they were when it began."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="%(class)ss")
    number = models.CharField(max_length=20, unique=True)
    permit_kind = models.CharField(max_length=40)
    ordinance = models.CharField(max_length=500)
    pack_version = models.DateField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.number

    @cached_property
    def pack(self) -> Pack:
        return kept.load(self.ordinance, self.pack_version)

    @property
    def rules(self) -> PermitRules:
        return self.pack.permits[self.permit_kind]


class State(models.TextChoices):
    OPEN = "open", "Open"
    CORRECTED = "corrected", "Corrected"
    DISMISSED = "dismissed", "Dismissed"


FOUNDED = [State.OPEN, State.CORRECTED]  # Every state but dismissed.


class Violation(ConcurrentTransitionMixin, Case):
    """A breach of the ordinance on one site, from its first day until it is corrected."""

    state = FSMField(default=State.OPEN, choices=State.choices, protected=True, db_index=True)
    description = models.TextField()
    sections = models.JSONField()
    first_day = models.DateField()
    corrected_on = models.DateField(null=True)
    parties = models.ManyToManyField(Party, related_name="violations")
    evidence = models.ManyToManyField(Document, related_name="+")
    visit = models.ForeignKey(Visit, models.PROTECT, null=True, related_name="+")
    referred_on = models.DateField(null=True)
    # The day on which the board reversed a notice or order about it, until staff say whether it stands all the same.
    questioned_on = models.DateField(null=True)
    # People on other files who look like a responsible party, and whom staff have found to be someone else.
    told_apart = models.ManyToManyField(Party, related_name="+")

    def get_absolute_url(self) -> str:
        return path_to("violation", self.pk)

    @transition(state, source=State.OPEN, target=State.CORRECTED)
    def correct(self, day: date) -> None:
        self.corrected_on = day

    @transition(state, source=FOUNDED, target=State.DISMISSED)
    def dismiss(self) -> None:
        self.questioned_on = None

    @transition(state, source=[State.CORRECTED, State.DISMISSED], target=State.OPEN)
    def reopen(self) -> None:
        self.corrected_on = None

    @property
    def powers(self) -> Enforcement:
        assert self.rules.enforcement
        return self.rules.enforcement

    @property
    def occupancy_hold(self) -> str:
        """Why no occupancy permit may issue, or "" if this violation is not in the way of one."""
        cite = self.powers.holds_occupancy
        if not (cite and self.state == State.OPEN):
            return ""
        return f"No occupancy permit may issue for this site until violation {self} is corrected ({cite})."

    @property
    def tone(self) -> str:
        return {State.OPEN: "alarm", State.CORRECTED: "good"}.get(self.state, "plain")

    @property
    def last_day(self) -> date:
        """The last day that counts as an offense so far."""
        return self.corrected_on or self.questioned_on or timezone.localdate()

    @cached_property
    def responsible(self) -> list[Party]:
        return sorted(related(self, "parties"), key=lambda party: party.pk)

    @cached_property
    def permit(self) -> Permit | None:
        """The site's permit of the kind under whose rules the violation was opened, if it has one."""
        permits = Permit.objects.standing().of(self.project)
        permit: Permit | None = permits.filter(review__permit_kind=self.permit_kind).last()
        return permit

    @property
    def holder(self) -> Party | None:
        """Who holds that permit now."""
        return self.permit.responsible.holder if self.permit else self.project.applicant

    def standing(self, *kinds: str) -> list[Any]:
        """Its measures of those kinds that have not been lifted or reversed, oldest first.

        `Measure` is built on this module, so its type is named there, by `measures_in_force`.
        """
        measures = sorted(related(self, "measures"), key=lambda measure: measure.pk)
        return [measure for measure in measures if measure.kind in kinds and measure.stands]


class OfViolation(OfCase):
    """A row that belongs to a violation, and is shown on that violation's page."""

    class Meta:
        abstract = True

    def get_absolute_url(self) -> str:
        return self.filed_under.get_absolute_url()

    @property
    def filed_under(self) -> Violation:
        violation: Violation = self.violation  # type: ignore[attr-defined]
        return violation
