from dataclasses import replace
from functools import cached_property
from typing import Any

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render

from accounts.models import User
from enforcement.appeals import deciding, filing, forms, hearing
from enforcement.appeals.models import PENDING, Appeal, violation_behind
from ordinances.appeals import CLASS_2_CITE, MEETING_NOTICE_CITE, MEETING_NOTICE_HOURS
from records.access import ANYONE, WORKING_STAFF, Who, fetch
from records.deadlines.sweep import sweep
from records.documents.trays import Tray
from records.move_page import OwnPage
from records.moves import buttons
from records.papers.rendering import pdf_of
from records.papers.views import pdf_response
from records.projects.forms import contact_as_typed
from records.projects.models import Project
from records.request import Request
from records.step_page import StepPage
from ui.forms import Form, ReasonForm

IN_WRITING = "To appeal another paper, or to hand in photos and documents, write to the village office or go there."


def _appeal(pk: int, user: User) -> Appeal:
    """An appellant sees their own, though they may be a stranger to the project."""
    own: Appeal | None = Appeal.objects.filter(pk=pk, account=user).first()
    return own or fetch(Appeal, pk, user)


def appeal(request: Request, pk: int) -> HttpResponse:
    found, user = _appeal(pk, request.user), request.user
    moving = replace(hearing.SET_HEARING, label="Move the hearing")
    offered = [
        *([hearing.PUBLISH, deciding.DECIDE, moving] if found.hearing_at else [hearing.SET_HEARING]),
        *[hearing.SEND_RECORD] * (not found.record_sent_on),
        *[deciding.CARRY_OUT] * found.awaits_office,
    ]
    context = {
        "appeal": found,
        "project": found.project,
        "sees_project": user.is_staff or found.project.has_member(user),
        "violation": found.against and violation_behind(found.against),
        "buttons": buttons(offered, found, user),
        "may_withdraw": found.state in PENDING and filing.may_withdraw(found, user),
        "makes_packets": WORKING_STAFF.includes(user),
        "days": hearing.publication_days(request.village, found.hearing_at),
        "class_2_cite": CLASS_2_CITE,
        "meeting_notice": {"hours": MEETING_NOTICE_HOURS, "cite": MEETING_NOTICE_CITE},
        "notice": found.hearing_papers.order_by("id").first(),
    }
    return render(request, "appeals/appeal.html", context)


def decision(request: Request, pk: int) -> HttpResponseBase:
    paper = _appeal(pk, request.user).decision
    if paper is None:
        raise Http404
    return pdf_response(request, lambda: pdf_of(paper), paper.file_name)


class File(StepPage[Project]):
    form_class = forms.FilingForm
    title = "Appeal a decision"
    button = "File the appeal"
    done = "The appeal is filed."
    minds_changes = False

    @cached_property
    def site(self) -> Project:
        site = get_object_or_404(Project, pk=self.kwargs["pk"], on_file=True)
        sweep(site)
        return site

    @cached_property
    def is_stranger(self) -> bool:
        return not (self.request.user.is_staff or self.site.has_member(self.request.user))

    @cached_property
    def on_paper(self) -> bool:
        return filing.takers(self.request.village.pack()).includes(self.request.user)

    def allowed(self) -> Who:
        return ANYONE if self.site and self.request.village.pack().appeals else Who()

    def blocked(self) -> str:
        if filing.appealable(self.site, self.request.user):
            return ""
        return (
            f"Nothing there can be appealed online. {IN_WRITING}"
            if self.is_stranger
            else "No decision here can be appealed."
        )

    def back(self) -> str:
        return "/" if self.is_stranger else self.site.get_absolute_url()

    def show(self, form: Form, **more: Any) -> HttpResponse:
        """The form names the site, of which a stranger may know nothing."""
        return self.refuse() if self.is_stranger and self.blocked() else super().show(form, **more)

    def tray(self) -> Tray | None:
        return filing.appeal_tray(self.site, self.request.user)

    def form_options(self) -> dict[str, Any]:
        return {"papers": filing.appealable(self.site, self.request.user), "on_paper": self.on_paper}

    def initial(self) -> dict[str, Any]:
        user = self.request.user
        own = (
            next((party for party in self.site.parties if party.email == user.email), None)
            if self.site.has_member(user)
            else None
        )
        return (
            {} if self.on_paper else contact_as_typed(own) or {"contact_name": user.name, "contact_email": user.email}
        )

    def context(self) -> dict[str, Any]:
        rule = self.request.village.pack().appeals
        assert rule
        lead = f"The {rule.body} hears it ({rule.cite}). An appeal lifts no order. A court's cannot be appealed here."
        return {"caption": self.site, "lead": f"{lead} {IN_WRITING}" if self.is_stranger else lead}

    def perform(self, **answers: Any) -> str:
        return filing.file_appeal(self.site, by=self.request.user, on_paper=self.on_paper, **answers).get_absolute_url()


class Withdraw(StepPage[Appeal]):
    form_class = ReasonForm
    title = "Withdraw the appeal"
    button = "Withdraw it"
    minds_changes = False

    def allowed(self) -> Who:
        self.subject = _appeal(self.kwargs["pk"], self.request.user)
        return ANYONE if filing.may_withdraw(self.subject, self.request.user) else Who(self.subject.rules.steps.intake)

    def back(self) -> str:
        return self.subject.get_absolute_url()

    def perform(self, **answers: Any) -> None:
        filing.withdraw(self.subject, by=self.request.user, **answers)


class AppealPage(OwnPage[Appeal]):
    model = Appeal


class SendRecord(AppealPage):
    move, action = hearing.SEND_RECORD, hearing.send_record
    form_class = forms.DayForm


class SetHearing(AppealPage):
    move, action = hearing.SET_HEARING, hearing.set_hearing
    form_class = forms.HearingForm
    lead = "This writes the notice for the newspaper, and a letter to each party."
    button = "Set it"
    done = "The hearing is set, and the letters are in the print queue."

    def initial(self) -> dict[str, Any]:
        return {"place": self.subject.hearing_place or ", ".join(self.request.village.address.splitlines())}


class RecordPublication(AppealPage):
    move, action = hearing.PUBLISH, hearing.record_publication
    form_class = forms.PublicationForm

    def initial(self) -> dict[str, Any]:
        return dict(
            zip(
                ("first", "second"),
                hearing.publication_days(self.request.village, self.subject.hearing_at) or (),
                strict=False,
            )
        )


class Decide(AppealPage):
    move, action = deciding.DECIDE, deciding.decide
    form_class = forms.DecisionForm
    lead = "It takes effect at once, and cannot be undone."
    button = "Record it and issue the decision"
    done = "The decision is issued."

    def form_options(self) -> dict[str, Any]:
        return {"appeal": self.subject, "members": self.request.village.board_members}

    def context(self) -> dict[str, Any]:
        return {"cautions": [self.subject.lateness] * bool(self.subject.lateness)}


class CarryOut(AppealPage):
    move, action = deciding.CARRY_OUT, deciding.carry_out
    form_class = ReasonForm
    lead = "First take the steps that the decision calls for. Then say here what was done."
