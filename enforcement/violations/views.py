"""The pages that open a violation and change it. The page that shows one is in `enforcement.pages`."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from enforcement.complaints import privacy
from enforcement.complaints.actions import enforcers
from enforcement.complaints.models import Complaint
from enforcement.violations import actions, doubts, forms
from enforcement.violations.models import Violation, principals
from inspections.visits.models import Observation, Visit
from ordinances.permit_rules import PermitRules
from permits.issued.models import Permit
from permits.practices.models import Practice
from records.access import Who
from records.documents.trays import Tray
from records.move_page import OwnPage
from records.projects.details import Contact, Details
from records.projects.models import Party, Project
from records.projects.responsible import each_once
from records.step_page import StepPage
from ui.forms import Form, ReasonForm


class Open(StepPage[Project]):
    """Opens a violation on a site that has no project. The URL can name the `complaint` or `visit` that led to it."""

    form_class = forms.OpeningForm
    template_name = "violations/open.html"
    title = "Open a violation"
    button = "Open the violation"
    done = "The violation is open. Nobody has been told yet."
    minds_changes = False
    previews = False

    def _id_in_query(self, name: str) -> int | None:
        typed = self.request.GET.get(name, "")
        if typed.isdecimal() and len(typed) < 18:  # A longer number would overflow the database's integers.
            return int(typed)
        return None

    @cached_property
    def complaint(self) -> Complaint | None:
        pk = self._id_in_query("complaint")
        if not pk:
            return None
        return get_object_or_404(Complaint, pk=pk)

    @cached_property
    def visit(self) -> Visit | None:
        pk = self._id_in_query("visit")
        if not pk:
            return None
        visits = Visit.objects.filter(permit__review__application__project=self.project)
        return get_object_or_404(visits, pk=pk)

    @cached_property
    def choices(self) -> dict[str, PermitRules]:
        """The permits under whose rules a violation can be opened."""
        return {key: rules for key, rules in self.request.village.pack().permits.items() if rules.enforcement}

    @cached_property
    def permit_kind(self) -> str:
        if self.visit:
            kind = self.visit.filed_under.permit_kind
        else:
            kinds = list(self.choices)
            kind = self.request.GET.get("under", kinds[0])
        if kind not in self.choices:
            raise Http404
        return kind

    @property
    def chosen_rules(self) -> PermitRules:
        return self.choices[self.permit_kind]

    @property
    def other_choices(self) -> dict[str, PermitRules]:
        """The permits to which the user can switch. An inspection has already settled which applies."""
        if self.visit:
            return {}
        return {key: rules for key, rules in self.choices.items() if key != self.permit_kind}

    def allowed(self) -> Who:
        return enforcers(self.request.village.pack())

    def back(self) -> str:
        if self.project:
            return super().back()
        return reverse("enforcement")

    def tray(self) -> Tray:
        return actions.evidence_tray(self.project, self.token)

    def form_options(self) -> dict[str, Any]:
        return {"rules": self.chosen_rules, "project": self.project}

    def initial(self) -> dict[str, Any]:
        initial: dict[str, Any] = {"parties": [party.pk for party in self._likely_parties()]}
        if self.visit:
            deficiencies = self.visit.observations.filter(result=Observation.Result.DEFICIENT)
            initial["description"] = "\n".join(map(str, deficiencies))
            initial["first_day"] = self.visit.day
        return initial

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        if self.project:
            yield from doubts.about_project(self.project)
            yield from doubts.about_contact(answers["contact"], actions.known_parties(self.project))
        else:
            yield from doubts.about_new_site(answers["address"], answers["parcels"])

    def all_doubts(self, form: Form) -> Iterator[str]:
        yield from super().all_doubts(form)
        if self.complaint:  # It is not yet part of any project, and may name the place in its own way.
            yield from privacy.doubts([self.complaint], form.outgoing_text(), self.tray().uploads())
            yield from privacy.about_address([self.complaint], form.cleaned_data.get("address", ""))

    def _keepers_at_fault(self) -> list[Party]:
        """Once the permit is closed, what can still be wrong under it is the upkeep of a practice."""
        closed = Permit.objects.filter(
            review__application__project=self.project, review__permit_kind=self.permit_kind, closed_on__isnull=False
        )
        return each_once(practice.keeper for practice in Practice.objects.standing().filter(permit__in=closed))

    def _likely_parties(self) -> list[Party]:
        if self.visit and self.visit.practice:
            return [self.visit.practice.keeper]
        if self.project:
            return self._keepers_at_fault() or principals(self.project, self.permit_kind)
        return []

    def perform(
        self,
        *,
        description: str,
        sections: list[str],
        first_day: date,
        parties: list[str],
        contact: Contact | None = None,
        address: str = "",
        parcels: Sequence[str] = (),
    ) -> str:
        site = self.project or Details("Work with no application", address, tuple(parcels), ())
        violation = actions.open_violation(
            site,
            by=self.request.user,
            permit_kind=self.permit_kind,
            description=description,
            sections=sections,
            first_day=first_day,
            parties=parties,
            contact=contact,
            visit=self.visit,
            complaint=self.complaint,
            tray=self.tray(),
        )
        return violation.get_absolute_url()


class OpenOnProject(Open):
    model = Project


class ViolationPage(OwnPage[Violation]):
    model = Violation


class Amend(ViolationPage):
    move, action = actions.AMEND, actions.amend
    form_class = forms.AmendingForm
    lead = "Letters already issued stay as they are. If you change the dates, the possible forfeiture changes too."
    previews = False

    def form_options(self) -> dict[str, Any]:
        return {"rules": self.subject.rules, "project": self.project}

    def initial(self) -> dict[str, Any]:
        violation = self.subject
        return {
            "description": violation.description,
            "sections": violation.sections,
            "first_day": violation.first_day,
            "corrected_on": violation.corrected_on,
            "parties": [party.pk for party in violation.responsible],
        }

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        violation = self.subject
        dates = answers["first_day"], answers.get("corrected_on")
        if dates != (violation.first_day, violation.corrected_on):
            yield from doubts.about_dates(violation, *dates)
        yield from doubts.about_parties(violation, answers["parties"])
        yield from super().doubts(answers)


class AddParty(ViolationPage):
    move, action = actions.ADD_PARTY, actions.add_party
    form_class = forms.PartyForm

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        yield from doubts.about_contact(answers["contact"], actions.known_parties(self.subject.project))
        yield from super().doubts(answers)


class AddEvidence(ViolationPage):
    move, action = actions.ADD_EVIDENCE, actions.add_evidence
    form_class = forms.EvidenceForm
    minds_changes = False
    previews = False

    def tray(self) -> Tray:
        return actions.evidence_tray(self.project, f"{self.subject.pk}-{self.request.user.pk}")


class RecordCorrected(ViolationPage):
    move, action = actions.CORRECT, actions.record_corrected
    form_class = forms.CorrectedForm

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        yield from doubts.about_dates(self.subject, self.subject.first_day, answers["corrected_on"])
        yield from super().doubts(answers)


class Dismiss(ViolationPage):
    move, action = actions.DISMISS, actions.dismiss
    form_class = ReasonForm
    lead = "Do this only if there was no violation. Every notice is withdrawn, and those served get a letter."
    warning_button = True

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        yield from doubts.about_dismissal(self.subject)
        yield from super().doubts(answers)


class Reopen(ViolationPage):
    move, action = actions.REOPEN, actions.reopen
    form_class = ReasonForm
    lead = "Do this if the violation was never really corrected. If it has happened again, open a new violation."
    previews = False


class Refer(ViolationPage):
    move, action = actions.REFER, actions.refer
    form_class = forms.ReferralForm
    button = "Write the referral"
    done = "The referral is written. Make the attorney's packet, and send the two together."
