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
from records.request import Request
from records.staff import actions, forms
from records.step_page import StepPage
from ui.forms import Form


@STAFF.only
def staff(request: Request) -> HttpResponse:
    administers = ADMINISTRATOR.includes(request.user)

    def link(user: User) -> str:
        waiting = administers and not user.has_usable_password()
        return request.build_absolute_uri(actions.welcome_link(user)) if waiting else ""

    context = {
        "people": [(user, link(user)) for user in User.objects.staff().prefetch_related("grants")],
        "designations": Designation.objects.not_ended(timezone.localdate()).select_related("principal", "designee"),
        "with_second_step": set(
            Authenticator.objects.filter(type=Authenticator.Type.TOTP).values_list("user", flat=True)
        ),
        "administers": administers,
        "designates": actions.DESIGNATORS.includes(request.user),
    }
    return render(request, "staff/staff.html", context)


class StaffStep(StepPage[User]):
    who = ADMINISTRATOR

    def back(self) -> str:
        return reverse("staff")


class InviteStaff(StaffStep):
    form_class = forms.NewStaffForm
    title = "Invite a member of staff"
    lead = "They get a link to choose their password. The staff page shows it too, in case mail is not set up."
    button = "Invite them"
    done = "They are invited."
    minds_changes = False

    def perform(self, **answers: Any) -> None:
        actions.invite_staff(by=self.request.user, **answers)


class ChangeRoles(StaffStep):
    form_class: type[Form] = forms.RolesForm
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


class ResetSecondStep(ChangeRoles):
    form_class = Form
    title = "Remove a lost authenticator app"
    button = "Remove it"
    done = "They can sign in with their password, and set up the app again."

    def context(self) -> dict[str, Any]:
        return {"lead": f"For {self.person} ({self.person.email}). Be sure that it is they who are asking."}

    def perform(self, **answers: Any) -> str:
        actions.reset_second_step(self.person, by=self.request.user)
        return self.back()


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
    user = User.objects.filter(pk=pk).first()
    if not user or user.has_usable_password() or not default_token_generator.check_token(user, token):
        return render(request, "staff/welcome.html", status=404)
    form = forms.WelcomeForm(request.POST or None)
    if form.is_valid():
        user.set_password(form.cleaned_data["password"])
        user.save(update_fields=["password"])
        login(request, user)
        return redirect("start")
    return render(request, "staff/welcome.html", {"form": form, "person": user})
