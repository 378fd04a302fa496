"""The staff page and its forms, and the page on which an invited person chooses a password."""

from datetime import date
from functools import cached_property
from typing import Any

from allauth.mfa.models import Authenticator
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.models import Designation, User
from ordinances.roles import Role
from records.access import ADMINISTRATOR, STAFF
from records.people import actions, forms
from records.request import Request
from records.step_page import StepPage


@STAFF.only
def staff(request: Request) -> HttpResponse:
    administers = ADMINISTRATOR.includes(request.user)

    people = []
    for user in User.objects.staff().prefetch_related("grants"):
        link = ""
        if administers and not user.has_usable_password():
            link = request.build_absolute_uri(actions.welcome_link(user))
        people.append((user, link))

    context = {
        "people": people,
        "designations": Designation.objects.not_ended(timezone.localdate()).select_related("principal", "designee"),
        "administers": administers,
        "designates": actions.DESIGNATORS.includes(request.user),
    }
    return render(request, "people/staff.html", context)


class StaffStep(StepPage[User]):
    who = ADMINISTRATOR

    def back(self) -> str:
        return reverse("staff")


class InviteStaff(StaffStep):
    form_class = forms.NewStaffForm
    title = "Invite a member of staff"
    lead = "They get a link to choose their password. The staff page shows it too, in case mail is not set up."
    button = "Invite this person"
    minds_changes = False
    previews = True

    def perform(self, *, name: str, email: str, roles: set[Role], may_read_notes: bool = False) -> None:
        person = actions.invite_staff(name, email, roles, by=self.request.user)
        actions.let_read_notes(person, may_read_notes, by=self.request.user)
        village = self.request.village
        self.done = f"{person} is on the staff."
        was_mailed = village.is_sending_mail and village.public_url
        if not was_mailed and not person.has_usable_password():
            self.done += " No e-mail was sent: give them the link below."


class ChangeRoles(StaffStep):
    form_class = forms.RolesForm
    title = "Change roles"

    @cached_property
    def person(self) -> User:
        return get_object_or_404(User.objects.staff(), pk=self.kwargs["pk"])

    def initial(self) -> dict[str, Any]:
        return {"roles": list(self.person.own_roles), "may_read_notes": self.person.may_read_notes}

    def context(self) -> dict[str, Any]:
        return {"lead": f"{self.person} ({self.person.email}). A change takes effect at once."}

    def perform(self, *, roles: set[Role], may_read_notes: bool = False) -> str:
        actions.set_roles(self.person, roles, by=self.request.user)
        actions.let_read_notes(self.person, may_read_notes, by=self.request.user)
        if self.person == self.request.user and not roles:
            return reverse("start")  # They can no longer open the staff page.
        return self.back()


class HelpWithAccount(StaffStep):
    form_class = forms.AccountHelpForm
    title = "Help with an account"
    lead = "This works for staff and applicants alike. First make sure that the person asking owns the account."
    button = "Make this change to the account"
    minds_changes = False

    def perform(self, *, email: User, step: str) -> None:
        person = email  # The form has looked the address up.
        by = self.request.user
        match step:
            case "password":
                link = self.request.build_absolute_uri(actions.reset_password(person, by=by))
                self.done = f"Give {person} this link, which is good for three days: {link}"
            case "second_step":
                actions.reset_second_step(person, by=by)
                self.done = f"{person} can sign in with their password, and set up the app again."
            case "close":
                actions.set_open(person, is_open=False, by=by)
                self.done = f"The account of {person} is closed."
            case "reopen":
                actions.set_open(person, is_open=True, by=by)
                self.done = f"The account of {person} is open."


class Designate(StaffStep):
    who = actions.DESIGNATORS
    form_class = forms.DesignationForm
    title = "Name a designee"
    lead = (
        "A designee acts for another member of staff, as during a vacation. "
        "They can take the same steps, and get the same morning e-mail and warnings."
    )
    button = "Record the designation"
    minds_changes = False
    previews = True

    def perform(
        self, *, principal: User, designee: User, first_day: date, last_day: date | None, authority: str
    ) -> None:
        actions.designate(
            principal, designee, first_day=first_day, last_day=last_day, authority=authority, by=self.request.user
        )


@require_POST
@actions.DESIGNATORS.only
def end_designation(request: Request, pk: int) -> HttpResponse:
    actions.end_designation(get_object_or_404(Designation, pk=pk), by=request.user)
    messages.success(request, "The designation has ended.")
    return redirect("staff")


@login_not_required
def welcome(request: Request, pk: int, token: str) -> HttpResponse:
    """Where someone who was invited, or whose password was reset, chooses a password."""
    user = User.objects.filter(pk=pk, is_active=True).first()
    if not user or user.has_usable_password() or not default_token_generator.check_token(user, token):
        return render(request, "people/welcome.html", status=404)
    form = forms.WelcomeForm(request.POST or None)
    if form.is_valid():
        user.set_password(form.cleaned_data["password"])
        user.save(update_fields=["password"])
        # Someone who has an authenticator app must sign in the usual way, and give its code.
        if not Authenticator.objects.filter(user=user).exists():
            login(request, user)
        return redirect("start")
    return render(request, "people/welcome.html", {"form": form, "person": user})
