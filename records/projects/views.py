from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from records.access import FRONT_OFFICE, MEMBERS_OR_FRONT_OFFICE, WORKING_STAFF, fetch
from records.documents.trays import Tray
from records.projects import actions
from records.projects.details import Details
from records.projects.forms import CorrectionForm, InvitationForm, LetterForm, NoteForm, as_typed
from records.projects.models import Invitation, Party, Project
from records.refusals import Refusal
from records.request import Request
from records.step_page import StepPage


class ProjectStep(StepPage[Project]):
    model = Project


class CorrectDetails(ProjectStep):
    who = FRONT_OFFICE
    form_class = CorrectionForm
    title = "Correct the details"
    lead = "The application as it was submitted, and every paper already issued, stay as they are."
    done = "The details are corrected."

    def form_options(self) -> dict[str, Any]:
        return {"pack": self.request.village.pack(), "required": ()}

    def initial(self) -> dict[str, Any]:
        return as_typed(Details.of(self.subject), self.request.village.pack())

    def blocked(self) -> str:
        return "" if self.subject.on_file else "Nothing has been submitted yet."

    def perform(self, **answers: Any) -> None:
        actions.correct_details(self.subject, answers["details"], by=self.request.user, reason=answers["reason"])


class WriteLetter(ProjectStep):
    who = WORKING_STAFF
    form_class = LetterForm
    title = "Write a letter"
    lead = "It goes on the letterhead, and into the project's file, where the applicant can read it."
    button = "Issue the letter"
    done = "The letter is issued."
    minds_changes = False

    def form_options(self) -> dict[str, Any]:
        return {"parties": {party.pk: str(party) for party in self.subject.parties}}

    def perform(self, **answers: Any) -> None:
        actions.write_letter(self.subject, Party.objects.get(pk=answers.pop("to")), by=self.request.user, **answers)


class AddNote(ProjectStep):
    who = WORKING_STAFF
    form_class = NoteForm
    title = "Add a note or file"
    lead = "Only staff see it, unless you tick the box. It stops no clock, and cannot be changed afterwards."
    button = "Add to the project"
    done = "Added."
    minds_changes = False

    def tray(self) -> Tray:
        return actions.note_tray(self.subject, self.request.user)

    def perform(self, **answers: Any) -> None:
        actions.add_note(self.subject, by=self.request.user, **answers)


class Share(ProjectStep):
    who = MEMBERS_OR_FRONT_OFFICE
    form_class = InvitationForm
    template_name = "projects/share.html"
    title = "Share this project"
    button = "Invite them"
    done = "They are invited. You can also copy their link from this page and send it yourself."
    minds_changes = False

    def context(self) -> dict[str, Any]:
        invitations = self.subject.invitations.waiting().order_by("id")
        return {
            "members": self.subject.members.order_by("name"),
            "invitations": [(one, self.request.build_absolute_uri(one.get_absolute_url())) for one in invitations],
        }

    def perform(self, **answers: Any) -> str:
        actions.invite(self.subject, answers["email"], by=self.request.user)
        return self.request.path


@require_POST
def cancel_invitation(request: Request, pk: int) -> HttpResponse:
    invitation = fetch(Invitation, pk, request.user)
    actions.cancel_invitation(invitation, by=request.user)
    messages.success(request, f"The invitation to {invitation} is cancelled.")
    return redirect("share", invitation.project_id)


@require_POST
def remove_member(request: Request, pk: int, member: int) -> HttpResponse:
    project = fetch(Project, pk, request.user)
    leaving = get_object_or_404(project.members, pk=member)
    try:
        actions.remove_member(project, leaving, by=request.user)
    except Refusal as refusal:
        messages.warning(request, refusal.message)
        return redirect("share", pk)
    messages.success(request, f"{leaving} no longer has access.")
    return redirect(reverse("start") if leaving == request.user else reverse("share", args=[pk]))


@login_not_required
def join(request: Request, token: str) -> HttpResponse:
    invitation = Invitation.for_token(token)
    if invitation and request.method == "POST" and request.user.is_authenticated:
        try:
            actions.accept_invitation(invitation, by=request.user)
        except Refusal:
            invitation = None
        else:
            return redirect(invitation.project)
    return render(request, "projects/join.html", {"invitation": invitation}, status=200 if invitation else 404)
