"""The public form for reporting a problem, and the pages on which staff deal with each complaint."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator

from enforcement import events
from enforcement.complaints import actions, related
from enforcement.complaints.models import Complaint, kinds_offered
from enforcement.violations import actions as violations
from enforcement.violations.models import State, Violation
from ordinances import words
from permits.issued.finding import public_permits, tidied
from permits.issued.models import Permit
from records.access import ANYONE, STAFF, Who
from records.documents import previews
from records.form_page import FormPage
from records.history.models import Event
from records.projects.forms import StaffReasonForm
from records.refusals import Refusal
from records.request import Request
from records.step_page import StepPage
from ui import fields
from ui.forms import Form, Group
from ui.questions import Questions


class ComplaintForm(Form):
    place = fields.Line(label="Where is it?", help_text="An address, or the nearest corner.")
    kind = fields.Radios(label="What kind of problem is it?", choices=kinds_offered, required=False)
    text = fields.Text(label="What did you see, and when?", rows=5, max_length=5000)
    photo = forms.FileField(label="A photo", required=False, widget=forms.FileInput({"accept": "image/*"}))
    name = fields.Line(label="Your name", max_length=100, required=False, autocomplete="name")
    contact = fields.Line(label="Phone or e-mail", required=False)
    groups = [
        Group("The problem", ["place", "kind", "text", "photo"]),
        Group(
            "About you",
            ["name", "contact"],
            "On this website, only village staff can see your name and contact details. "
            "The village may still have to release them under the public records law.",
        ),
    ]


@method_decorator(login_not_required, "dispatch")
class Complain(FormPage[Complaint]):
    who = ANYONE
    form_class = ComplaintForm
    title = "Report a problem"
    button = "Send the report"

    @cached_property
    def permit(self) -> Permit | None:
        """The one from whose public page the person came."""
        number = tidied(self.request.GET.get("permit", ""))
        return next(iter(public_permits(number)), None) if number else None

    def initial(self) -> dict[str, Any]:
        return {"place": self.permit.project.place[:200]} if self.permit else {}

    def context(self) -> dict[str, Any]:
        pond = "a neglected pond, " if self.request.village.has_stormwater else ""
        context = {"lead": f"Mud on the street or in a stream, a failed silt fence, {pond}or digging with no permit."}
        if self.permit:
            context["caption"] = f"At {self.permit.project}, permit {self.permit}"
        return context

    def back(self) -> str:
        return self.permit.public_url if self.permit else reverse("home")

    def latest(self) -> int:
        return 0

    def submit(self, form: Form) -> HttpResponse:
        if not form.is_valid():
            return self._show_again(form)
        questions = Questions.about(self._doubts(form.cleaned_data["place"]))
        if not questions.are_answered(self.request.POST):
            return self._show_again(form, questions=questions)
        site = self.permit.project if self.permit else None
        try:
            complaint = actions.complain(address=self._sender_address(), site=site, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(refusal.field, refusal.message)
            if isinstance(refusal, actions.TooMany):
                return self._show_again(form, status=429)
            return self._show_again(form)
        messages.success(
            self.request,
            f"Thank you. The village has your report, number {complaint.pk}. "
            "Staff will look into it. Give that number if you call to ask.",
        )
        return redirect(self.back())

    def _doubts(self, place: str) -> Iterator[str]:
        """Only staff are asked. The public must not learn who else has complained, or what is open."""
        if not getattr(self.request.user, "is_staff", False):
            return
        for other in related.complaints_about(place):
            yield f"Complaint {other.pk}, of {words.day(other.received_at)}, is about “{other}” too, and is waiting."
        for violation in related.violations_at(place):
            yield f"Violation {violation} is already open at {violation.project}."

    def _sender_address(self) -> str | None:
        """Staff enter complaints for other people, so the hourly limit does not apply to them."""
        if getattr(self.request.user, "is_staff", False):
            return None
        address: str = get_adapter().get_client_ip(self.request)
        return address

    def _show_again(self, form: Form, status: int = 200, **more: Any) -> HttpResponse:
        if self.request.FILES and "photo" not in form.errors:
            form.add_error("photo", "Choose the photo again: your browser does not keep it when a form is shown again.")
        response = self.show(form, **more)
        response.status_code = status
        return response


@STAFF.only
def complaint(request: Request, pk: int) -> HttpResponse:
    complaint = get_object_or_404(Complaint, pk=pk)
    history = Event.objects.filter(project=None, data__complaint=pk).order_by("id")
    visits = list(complaint.appointments.select_related("person", "visit").order_by("id"))
    context = {
        "complaint": complaint,
        "others": [other for other in related.complaints_about(complaint.place) if other != complaint],
        "violations": related.violations_at(complaint.place),
        "reopenings": history.filter(code=events.COMPLAINT_REOPENED.code),
        "corrections": history.filter(code=events.COMPLAINT_CORRECTED.code),
        "visits": visits,
        "awaits_visit": any(not visit.outcome for visit in visits),
        "may_correct": actions.correctors(request.village.pack()).includes(request.user),
        "may_act": actions.enforcers(request.village.pack()).includes(request.user),
        "sites": list(dict.fromkeys(permit.project for permit in Permit.objects.unclosed())),
        "has_open": Violation.objects.filter(state=State.OPEN).exists(),
    }
    return render(request, "complaints/complaint.html", context)


@STAFF.only
def photo(request: Request, pk: int) -> FileResponse:
    complaint = get_object_or_404(Complaint, pk=pk)
    if not complaint.photo:
        raise Http404
    image = previews.draw(complaint.photo.path, complaint.photo_type, complaint.sha256, 1)
    if image is None:
        raise Http404
    return FileResponse(image.open("rb"), content_type="image/jpeg")


class ComplaintPage(StepPage[Complaint]):
    minds_changes = False

    @cached_property
    def complaint(self) -> Complaint:
        return get_object_or_404(Complaint, pk=self.kwargs["pk"])

    def allowed(self) -> Who:
        return actions.enforcers(self.request.village.pack())

    def back(self) -> str:
        return reverse("enforcement")

    def context(self) -> dict[str, Any]:
        return {"caption": f"Complaint about {self.complaint}"}


class ClosingForm(Form):
    reason = fields.Reason(label="What was found?", help_text="Only staff can read your answer.")


class Close(ComplaintPage):
    form_class = ClosingForm
    title = "Close the complaint with no violation"
    done = "The complaint is closed."

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        for visit in self.complaint.appointments.open():
            yield f"A visit about it is planned for {visit.when}. Closing the complaint cancels that."

    def perform(self, *, reason: str) -> None:
        actions.close(self.complaint, by=self.request.user, reason=reason)


class Reopen(ComplaintPage):
    form_class = StaffReasonForm
    title = "Reopen the complaint"
    lead = "The complaint goes back on the desk. If it is part of a violation, it is taken out, with its photo."
    done = "The complaint is waiting to be looked into."

    def back(self) -> str:
        return self.complaint.get_absolute_url()

    def perform(self, *, reason: str) -> None:
        actions.reopen(self.complaint, by=self.request.user, reason=reason)


class JoiningForm(Form):
    violation = fields.Radios(label="Which violation?")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        still_open = Violation.objects.filter(state=State.OPEN).select_related("project")
        self.offer("violation", {violation.pk: f"{violation}, {violation.project}" for violation in still_open})


class Join(ComplaintPage):
    form_class = JoiningForm
    title = "Add the complaint to an open violation"

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        chosen = Violation.objects.get(pk=answers["violation"])
        at_that_place = related.violations_at(self.complaint.place)
        if at_that_place and chosen not in at_that_place:
            yield f"{chosen} is at {chosen.project}, but {at_that_place[0]} is open at the place in the complaint."

    def perform(self, *, violation: str) -> str:
        chosen: Violation = Violation.objects.get(pk=violation)
        violations.add_complaint(chosen, self.complaint, by=self.request.user)
        return chosen.get_absolute_url()
