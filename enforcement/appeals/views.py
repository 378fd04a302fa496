"""The page that shows an appeal, and the pages that file, withdraw, schedule and decide one."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import Any

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render

from accounts.models import User
from enforcement.appeals import correcting, deciding, doubts, ending, filing, forms, hearing
from enforcement.appeals.loose_ends import loose_ends
from enforcement.appeals.models import PENDING, Appeal, State, violation_behind
from ordinances.appeals import CLASS_2_CITE, MEETING_NOTICE_CITE, MEETING_NOTICE_HOURS
from records.access import ANYONE, WORKING_STAFF, Who, fetch
from records.deadlines.sweep import sweep
from records.documents.trays import Tray
from records.move_page import OwnPage
from records.moves import Move, buttons, open_buttons
from records.papers.rendering import pdf_of
from records.papers.views import pdf_response
from records.projects.details import Contact
from records.projects.forms import contact_as_typed
from records.projects.models import Project
from records.projects.parts import parts_of
from records.request import Request
from records.step_page import StepPage
from ui.forms import Form, ReasonForm

IN_WRITING = (
    "To appeal any other decision, or to hand in photos and documents, write to the village office or go there."
)
CORRECTIONS = [correcting.CORRECT, correcting.CORRECT_DECISION, correcting.UNDO_CARRY_OUT, ending.REINSTATE]


def _appeal(pk: int, user: User) -> Appeal:
    """An appellant can see their own appeal, even if they are not a member of the project."""
    filed_by_user: Appeal | None = Appeal.objects.filter(pk=pk, account=user).first()
    return filed_by_user or fetch(Appeal, pk, user)


def _moves_on(appeal: Appeal) -> list[Move[Appeal]]:
    moves = []
    if appeal.state in PENDING and ending.why_moot(appeal):
        moves.append(ending.SETTLE)
    if appeal.hearing_at:
        moves += [hearing.PUBLISH, deciding.DECIDE, replace(hearing.SET_HEARING, label="Move the hearing")]
    else:
        moves.append(hearing.SET_HEARING)
    if not appeal.record_sent_on:
        moves.append(hearing.SEND_RECORD)
    if appeal.awaits_office:
        moves.append(deciding.CARRY_OUT)
    return moves


def appeal(request: Request, pk: int) -> HttpResponse:
    user = request.user
    appeal = _appeal(pk, user)
    context = {
        "appeal": appeal,
        "project": appeal.project,
        "sees_project": user.is_staff or appeal.project.has_member(user),
        "violation": appeal.against and violation_behind(appeal.against),
        "buttons": buttons(_moves_on(appeal), appeal, user),
        "corrections": open_buttons(CORRECTIONS, appeal, user),
        "moot": appeal.state in (*PENDING, State.CLOSED) and ending.why_moot(appeal),
        "loose_ends": user.is_staff and appeal.awaits_office and loose_ends(appeal),
        "may_withdraw": appeal.state in PENDING and filing.may_withdraw(appeal, user),
        "makes_packets": WORKING_STAFF.includes(user),
        "days": hearing.publication_days(request.village, appeal.hearing_at),
        "class_2_cite": CLASS_2_CITE,
        "meeting_notice": {"hours": MEETING_NOTICE_HOURS, "cite": MEETING_NOTICE_CITE},
        "notice": appeal.hearing_papers.order_by("id").first(),
    }
    return render(request, "appeals/appeal.html", context)


def decision(request: Request, pk: int) -> HttpResponseBase:
    paper = _appeal(pk, request.user).decision
    if paper is None:
        raise Http404
    return pdf_response(request, lambda: pdf_of(paper), paper.file_name)


class File(StepPage[Project]):
    """Files an appeal. Anyone who is signed in may, so the project is looked up without the usual access check."""

    form_class = forms.FilingForm
    title = "Appeal a decision"
    button = "File the appeal"
    previews = True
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
        if self.site and self.request.village.pack().appeals:
            return ANYONE
        return Who()

    def blocked(self) -> str:
        if filing.appealable(self.site, self.request.user):
            return ""
        if self.is_stranger:
            return f"No decision about that site can be appealed online. {IN_WRITING}"
        return "No decision on this project can be appealed."

    def back(self) -> str:
        if self.is_stranger:
            return "/"
        return self.site.get_absolute_url()

    def show(self, form: Form, **more: Any) -> HttpResponse:
        """The form names the site, so it is hidden from an outsider who has nothing there to appeal."""
        if self.is_stranger and self.blocked():
            return self.refuse()
        return super().show(form, **more)

    def concerned_project(self) -> Project:
        return self.site

    def tray(self) -> Tray | None:
        return filing.appeal_tray(self.site, self.request.user)

    def form_options(self) -> dict[str, Any]:
        return {"papers": filing.appealable(self.site, self.request.user), "on_paper": self.on_paper}

    def initial(self) -> dict[str, Any]:
        if self.on_paper:
            return {}
        user = self.request.user
        if self.site.has_member(user):
            for party in self.site.parties:
                if party.email == user.email:
                    return contact_as_typed(party)
        for part in parts_of(user, self.site):
            return contact_as_typed(part.party)
        return {"contact_name": user.name, "contact_email": user.email}

    def context(self) -> dict[str, Any]:
        rule = self.request.village.pack().appeals
        assert rule
        lead = (
            f"The {rule.body} hears the appeal ({rule.cite}). Filing an appeal does not lift any order. "
            "A court's order cannot be appealed here."
        )
        if self.is_stranger:
            lead += f" {IN_WRITING}"
        return {"caption": self.site, "lead": lead}

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        if self.on_paper:
            yield from doubts.about_filing(answers["against"], answers["contact"])

    def perform(
        self,
        *,
        against: str,
        contact: Contact,
        grounds: str,
        filed_at: datetime | None = None,
        by_permittee: bool = False,
    ) -> str:
        appeal = filing.file_appeal(
            self.site,
            by=self.request.user,
            against=against,
            contact=contact,
            grounds=grounds,
            on_paper=self.on_paper,
            by_permittee=by_permittee,
            filed_at=filed_at,
        )
        return appeal.get_absolute_url()


class Withdraw(StepPage[Appeal]):
    form_class = ReasonForm
    title = "Withdraw the appeal"
    button = "Withdraw the appeal"
    minds_changes = False
    previews = True

    def allowed(self) -> Who:
        self.subject = _appeal(self.kwargs["pk"], self.request.user)
        return filing.who_may_withdraw(self.subject, self.request.user)

    def back(self) -> str:
        return self.subject.get_absolute_url()

    def concerned_project(self) -> Project:
        return self.subject.project

    def perform(self, *, reason: str) -> None:
        filing.withdraw(self.subject, by=self.request.user, reason=reason)


class AppealPage(OwnPage[Appeal]):
    model = Appeal


class SendRecord(AppealPage):
    move, action = hearing.SEND_RECORD, hearing.send_record
    form_class = forms.DayForm
    previews = False


class SetHearing(AppealPage):
    move, action = hearing.SET_HEARING, hearing.set_hearing
    form_class = forms.HearingForm
    lead = "This writes the notice for the newspaper, and a letter to each party."
    button = "Set the hearing"
    done = "The hearing is set, and the letters are in the print queue."

    def initial(self) -> dict[str, Any]:
        return {"place": self.subject.hearing_place or ", ".join(self.request.village.address.splitlines())}

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        yield from doubts.about_hearing(self.subject, answers["hearing_at"])


class RecordPublication(AppealPage):
    move, action = hearing.PUBLISH, hearing.record_publication
    form_class = forms.PublicationForm
    previews = False

    def initial(self) -> dict[str, Any]:
        days = hearing.publication_days(self.request.village, self.subject.hearing_at)
        if not days:
            return {}
        first, second = days
        return {"first": first, "second": second}


class Decide(AppealPage):
    move, action = deciding.DECIDE, deciding.decide
    form_class = forms.DecisionForm
    lead = "The decision takes effect as soon as you record it."
    button = "Record the vote and issue the decision"
    done = "The decision is issued."

    def form_options(self) -> dict[str, Any]:
        return {"appeal": self.subject, "members": self.request.village.board_members}

    def context(self) -> dict[str, Any]:
        cautions = []
        if self.subject.lateness:
            cautions.append(self.subject.lateness)
        moot = ending.why_moot(self.subject)
        if moot:
            cautions.append(moot)
        return {"cautions": cautions}


class CarryOut(AppealPage):
    move, action = deciding.CARRY_OUT, deciding.carry_out
    form_class = forms.CarryingOutForm
    template_name = "appeals/carry_out.html"
    lead = "First take the steps that the decision calls for. Then say here what was done."

    def form_options(self) -> dict[str, Any]:
        return {"anything_stands": bool(loose_ends(self.subject))}

    def context(self) -> dict[str, Any]:
        return {"loose_ends": loose_ends(self.subject)}
