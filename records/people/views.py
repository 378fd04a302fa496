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
from records.access import ADMINISTRATOR, STAFF
from records.people import actions, forms
from records.request import Request
from records.step_page import StepPage


@STAFF.only
def staff(request: Request) -> HttpResponse:
    administers = ADMINISTRATOR.includes(request.user)

    def link(user: User) -> str:
        waiting = administers and not user.has_usable_password()
        return request.build_absolute_uri(actions.welcome_link(user)) if waiting else ""

    context = {
        "people": [(user, link(user)) for user in User.objects.staff().prefetch_related("grants")],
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
    button = "Invite them"
    minds_changes = False

    def perform(self, **answers: Any) -> None:
        person, village = actions.invite_staff(by=self.request.user, **answers), self.request.village
        mailed = person.has_usable_password() or (village.sends_mail and village.public_url)
        self.done = f"{person} is on the staff." + " No e-mail has gone: give them the link below." * (not mailed)


class ChangeRoles(StaffStep):
    form_class = forms.RolesForm
    title = "Change roles"

    @cached_property
    def person(self) -> User:
        return get_object_or_404(User.objects.staff(), pk=self.kwargs["pk"])

    def initial(self) -> dict[str, Any]:
        return {"roles": list(self.person.own_roles)}

    def context(self) -> dict[str, Any]:
        return {"lead": f"{self.person} ({self.person.email}). A change takes effect at once."}

    def perform(self, **answers: Any) -> str:
        actions.set_roles(self.person, answers["roles"], by=self.request.user)
        return reverse("start") if self.person == self.request.user and not answers["roles"] else self.back()


class HelpWithAccount(StaffStep):
    form_class = forms.AccountHelpForm
    title = "Help with an account"
    lead = "For staff or an applicant. Be sure that it is they who are asking."
    button = "Do it"
    minds_changes = False

    def perform(self, **answers: Any) -> None:
        person, by = answers["email"], self.request.user
        match answers["step"]:
            case "password":
                link = self.request.build_absolute_uri(actions.reset_password(person, by=by))
                self.done = f"Give {person} this link, which is good for three days: {link}"
            case "second_step":
                actions.reset_second_step(person, by=by)
                self.done = f"{person} can sign in with their password, and set up the app again."
            case step:
                actions.set_open(person, step == "reopen", by=by)
                self.done = f"The account of {person} is {'open' if step == 'reopen' else 'closed'}."


class Designate(StaffStep):
    who = actions.DESIGNATORS
    form_class = forms.DesignationForm
    title = "Name a designee"
    lead = "For the period, a designee can take the same steps, and gets the same morning e-mail and warnings."
    button = "Record the designation"
    minds_changes = False

    def perform(self, **answers: Any) -> None:
        actions.designate(by=self.request.user, **answers)


@require_POST
@actions.DESIGNATORS.only
def end_designation(request: Request, pk: int) -> HttpResponse:
    actions.end_designation(get_object_or_404(Designation, pk=pk), by=request.user)
    messages.success(request, "The designation has ended.")
    return redirect("staff")


@login_not_required
def welcome(request: Request, pk: int, token: str) -> HttpResponse:
    user = User.objects.filter(pk=pk, is_active=True).first()
    if not user or user.has_usable_password() or not default_token_generator.check_token(user, token):
        return render(request, "people/welcome.html", status=404)
    form = forms.WelcomeForm(request.POST or None)
    if form.is_valid():
        user.set_password(form.cleaned_data["password"])
        user.save(update_fields=["password"])
        if not Authenticator.objects.filter(user=user).exists():  # Or else they sign in, and give their code.
            login(request, user)
        return redirect("start")
    return render(request, "people/welcome.html", {"form": form, "person": user})
