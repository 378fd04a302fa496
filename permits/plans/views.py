"""The pages that show a plan, revise it, and record the reviewer's findings and requirements."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from permits.applications import answers
from permits.applications.models import Answers
from permits.applications.sections import Section
from permits.changes.models import Change
from permits.changes.models import State as ChangeState
from permits.changes.moves import AMEND, DECIDE
from permits.plans import actions, forms, versions
from permits.plans.evaluation import Line
from permits.plans.models import Finding, Requirement
from permits.plans.pages import PlanPages
from permits.reading import desks, sources
from permits.review import moves
from permits.review.models import Review
from permits.review.views import ReviewPage
from records.access import Who, fetch
from records.form_page import FormPage
from records.projects.forms import StaffReasonForm
from records.request import Request
from records.step_page import StepPage
from ui.forms import Form


def plan(request: Request, pk: int) -> HttpResponse:
    review = fetch(Review, pk, request.user)
    context = {
        "review": review,
        "figures": review.pack.known(review.plan.figures).spelled(),
        "standards": review.standards_for(request.user),
        "sources": sources.of_plan(review),
        "changes": versions.changes(review),
    }
    return render(request, "plans/plan.html", context)


class RevisionPage(FormPage[Review]):
    """The applicant revises while answering the village. The office copies figures from a plan on paper."""

    model = Review

    @cached_property
    def move(self) -> moves.Move:
        return actions.revising(self.subject, self.request.user)

    @cached_property
    def pages(self) -> PlanPages:
        return versions.revision(self.subject, in_office=self.subject.project.is_office(self.request.user))

    def allowed(self) -> Who:
        return self.move.who(self.subject)

    def blocked(self) -> str:
        return self.move.obstacle(self.subject)


class Revision(RevisionPage, StepPage[Review], answers.RemembersTicks[Review]):
    template_name = "plans/revision.html"
    title = "Revise the plan"
    button = "File these figures as the next version"
    done = "The figures are filed, and the standards are checked against them."

    previews = False

    def context(self) -> dict[str, Any]:
        self.title = self.move.label
        return {"review": self.subject, "pages": self.pages, "amendment_page": self._amendment_page()}

    def _amendment_page(self) -> str:
        """Once a permit has issued, figures take effect only through an amendment: its request, or its decision."""
        permit = self.subject.permit
        if permit is None:
            return ""
        for change in permit.changes.filter(kind=Change.Kind.AMENDMENT, state=ChangeState.OPEN).order_by("id"):
            if DECIDE.who(change).includes(self.request.user):
                return change.deciding_url
        return reverse(AMEND.route, args=[permit.pk])

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        """Those of any page of figures that was saved, and left without being confirmed."""
        if self.pages.figures.started:
            yield from self.unconfirmed(self.pages.figures.form.doubts())

    def perform(self) -> str:
        actions.file_figures(self.subject, by=self.request.user)
        return self.subject.get_absolute_url()


class RevisionSection(RevisionPage, answers.SectionPage[Review]):
    route = "revision_section"

    def context(self) -> dict[str, Any]:
        return desks.shown(self.subject, self.section, self.request.user)

    def sections(self) -> dict[str, Section]:
        return {section.key: section for section in self.pages.sections}

    def back(self) -> str:
        return reverse("revision", args=[self.subject.pk])

    def answers(self) -> Answers:
        return answers.saved(self.subject.application, self.section.key)

    def store(self, key: str, typed: dict[str, str], *, seen: int | None = None, form: str = "") -> None:
        actions.save_revision(self.subject, key, typed, by=self.request.user, seen=seen, form=form)

    def plans(self) -> list[PlanPages]:
        return [versions.revision(self.subject, in_office=self.pages.in_office)]

    def onward(self) -> str:
        if self.section is self.pages.figures and self.pages.lines:
            return self.address_of(self.pages.explanations.key)
        return self.back()


class MakeFinding(ReviewPage):
    move = moves.FIND
    form_class = forms.FindingForm
    template_name = "plans/finding.html"
    title = "Make a finding"
    button = "Record the finding"
    done = "The finding is recorded."
    previews = False

    @cached_property
    def line(self) -> Line:
        for line in self.subject.lines:
            if line.key == self.kwargs["standard"]:
                return line
        raise Http404

    def back(self) -> str:
        return f"{self.subject.get_absolute_url()}#standards"

    def form_options(self) -> dict[str, Any]:
        return {"kinds": {kind: kind.label for kind, obstacle in self.open.items() if not obstacle}}

    @cached_property
    def open(self) -> dict[Finding.Kind, str]:
        """The findings that the ordinance allows here, each with what holds it up, if anything does."""
        return actions.findings_open_to(self.subject, self.line)

    def context(self) -> dict[str, Any]:
        held_up = [(kind.label, obstacle) for kind, obstacle in self.open.items() if obstacle]
        row = self.line.as_row()
        row["exempt"] = False  # So that the table shows it even if it does not apply.
        return super().context() | {"standards": [row], "held_up": held_up}

    def perform(self, *, kind: str, reasons: str) -> None:
        actions.make_finding(self.subject, self.line.key, Finding.Kind(kind), by=self.request.user, reasons=reasons)


class RequireMore(ReviewPage):
    move = moves.REQUIRE_MORE
    form_class = forms.RequirementForm
    title = "Set a stricter requirement"
    lead = (
        "The applicant is sent a letter about the requirement. The review deadline does not change, "
        "so if the plan must be redone, request information as well."
    )
    button = "Set the requirement"
    done = "The requirement is set."

    def form_options(self) -> dict[str, Any]:
        standards = {}
        for key, line in actions.tightenable(self.subject).items():
            standards[key] = f"{line.check.standard.title} {line.check.required_in_words.lower()}"
        return {"standards": standards}

    def perform(self, *, text: str, standard: str, figure: Decimal | None, reason: str) -> str:
        actions.require_more(
            self.subject, by=self.request.user, text=text, reason=reason, standard=standard, figure=figure
        )
        return self.subject.get_absolute_url()


class WithdrawRequirement(StepPage[Requirement]):
    model = Requirement
    form_class = StaffReasonForm
    title = "Withdraw a stricter requirement"
    button = "Withdraw the requirement"

    def allowed(self) -> Who:
        return moves.REQUIRE_MORE.who(self.subject.review)

    def context(self) -> dict[str, Any]:
        return {"lead": self.subject.text}

    def form(self, data: Any = None) -> Form:
        form = super().form(data)
        form.fields["reason"].help_text = "The applicant can read your reason."
        return form

    def perform(self, *, reason: str) -> str:
        actions.withdraw_requirement(self.subject, by=self.request.user, reason=reason)
        return self.subject.review.get_absolute_url()


class AgreeFeeInLieu(ReviewPage):
    move = moves.FEE_IN_LIEU
    form_class = forms.FeeInLieuForm
    title = "Agree a fee in lieu"
    lead = (
        "Where a regional facility serves the site, the applicant can pay a fee in place of building stormwater "
        "practices. The fee must be paid before approval. The review deadline does not change."
    )
    button = "Charge the fee"
    done = "The fee in lieu is charged."

    def perform(self, *, amount: Decimal, reason: str) -> str:
        actions.agree_fee_in_lieu(self.subject, amount, by=self.request.user, reason=reason)
        return self.subject.get_absolute_url()
