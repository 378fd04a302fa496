from functools import cached_property
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from enforcement.complaints.actions import enforcers
from enforcement.complaints.models import Complaint
from enforcement.violations import actions, forms
from enforcement.violations.models import Violation, principals
from inspections.visits.models import Observation, Visit
from ordinances.permit_rules import PermitRules
from records.access import Who
from records.documents.trays import Tray
from records.move_page import OwnPage
from records.projects.details import Details
from records.projects.models import Project
from records.step_page import StepPage
from ui.forms import ReasonForm


class Open(StepPage[Project]):
    """On a site that has no file yet. The address can name a `complaint` or a `visit` from which it opens."""

    form_class = forms.OpeningForm
    template_name = "violations/open.html"
    title = "Open a violation"
    button = "Open it"
    done = "The violation is open. Nobody has been told yet."
    minds_changes = False

    def _named(self, name: str) -> int | None:
        typed = self.request.GET.get(name, "")
        return int(typed) if typed.isdecimal() and len(typed) < 18 else None

    @cached_property
    def complaint(self) -> Complaint | None:
        return get_object_or_404(Complaint, pk=pk) if (pk := self._named("complaint")) else None

    @cached_property
    def visit(self) -> Visit | None:
        visits = Visit.objects.filter(permit__review__application__project=self.project)
        return get_object_or_404(visits, pk=pk) if (pk := self._named("visit")) else None

    @cached_property
    def choices(self) -> dict[str, PermitRules]:
        return {key: rules for key, rules in self.request.village.pack().permits.items() if rules.enforcement}

    @cached_property
    def permit_kind(self) -> str:
        asked = (
            self.visit.filed_under.permit_kind
            if self.visit
            else self.request.GET.get("under", next(iter(self.choices)))
        )
        if asked not in self.choices:
            raise Http404
        return asked

    def allowed(self) -> Who:
        return enforcers(self.request.village.pack())

    def back(self) -> str:
        return super().back() if self.project else reverse("enforcement")

    def tray(self) -> Tray:
        return actions.evidence_tray(self.project, self.token)

    def form_options(self) -> dict[str, Any]:
        return {"rules": self.choices[self.permit_kind], "project": self.project}

    def initial(self) -> dict[str, Any]:
        visit, project = self.visit, self.project
        likely = [visit.practice.keeper] if visit and visit.practice else principals(project) if project else []
        typed = {"parties": [party.pk for party in likely], "address": self.complaint and self.complaint.place}
        if visit:
            found = visit.observations.filter(result=Observation.Result.DEFICIENT)
            return typed | {"description": "\n".join(map(str, found)), "first_day": visit.day}
        return typed

    def perform(self, **answers: Any) -> str:
        site = self.project or Details("Work with no application", answers.pop("address"), answers.pop("parcels"), ())
        opened_from = {"visit": self.visit, "complaint": self.complaint, "tray": self.tray(), **answers}
        return actions.open_violation(
            site, by=self.request.user, permit_kind=self.permit_kind, **opened_from
        ).get_absolute_url()


class OpenOnProject(Open):
    model = Project


class ViolationPage(OwnPage[Violation]):
    model = Violation


class Amend(ViolationPage):
    move, action = actions.AMEND, actions.amend
    form_class = forms.AmendingForm
    lead = "Papers already issued stay as they are. The forfeiture follows the dates."

    def form_options(self) -> dict[str, Any]:
        return {"rules": self.subject.rules, "project": self.project}

    def initial(self) -> dict[str, Any]:
        kept = {name: getattr(self.subject, name) for name in ("description", "sections", "first_day", "corrected_on")}
        return kept | {"parties": [party.pk for party in self.subject.responsible]}


class AddParty(ViolationPage):
    move, action = actions.ADD_PARTY, actions.add_party
    form_class = forms.PartyForm


class AddEvidence(ViolationPage):
    move, action = actions.ADD_EVIDENCE, actions.add_evidence
    form_class = forms.EvidenceForm
    minds_changes = False

    def tray(self) -> Tray:
        return actions.evidence_tray(self.project, f"{self.subject.pk}-{self.request.user.pk}")


class RecordCorrected(ViolationPage):
    move, action = actions.CORRECT, actions.record_corrected
    form_class = forms.CorrectedForm


class Dismiss(ViolationPage):
    move, action = actions.DISMISS, actions.dismiss
    form_class = ReasonForm
    lead = "For when there was no violation. Every notice is withdrawn, in writing."
    warning_button = True


class Reopen(ViolationPage):
    move, action = actions.REOPEN, actions.reopen
    form_class = ReasonForm
    lead = "For when it was never truly corrected. If it has happened again, open a new violation."


class Refer(ViolationPage):
    move, action = actions.REFER, actions.refer
    form_class = forms.ReferralForm
    button = "Write the referral"
    done = "The referral is written. Make the attorney's packet, and send the two together."
