from datetime import date

from allauth.mfa.models import Authenticator
from django.contrib.auth.hashers import make_password
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import Designation, Grant, User
from accounts.signing_in import is_confirmed, vouch_for
from ordinances import words
from ordinances.roles import Role
from records import events
from records.access import ANYONE, Who
from records.act import record
from records.mail.outbox import write
from records.refusals import Refusal
from records.village.actions import administering

# The ordinances have the clerk or the board name a designee.
DESIGNATORS = Who([Role.ADMINISTRATOR, Role.CLERK])


def welcome_link(user: User) -> str:
    """Where someone who has no password chooses one. Doing so spends the link."""
    return reverse("welcome", args=[user.pk, default_token_generator.make_token(user)])


def invite_staff(name: str, email: str, roles: set[Role], *, by: User) -> User:
    with administering(by) as village:
        user, _ = User.objects.get_or_create(email=email, defaults={"name": name})
        if user.is_staff:
            raise Refusal(f"{user} is already on the staff. Change their roles instead.", "email")
        if not user.is_active:
            raise Refusal("That account is closed. Reopen it first.", "email")
        if not is_confirmed(user):
            # Anyone could have registered this address, so whoever did loses every way in.
            user.keys.all().delete()
            Authenticator.objects.filter(user=user).delete()
            user.name, user.password = name, make_password(None)
            user.save()
            vouch_for(user)
        set_roles(user, roles, by=by)
        text = f"{by} has added you to the staff of the village's permit site, as {words.listed(user.offices)}."
        path = reverse("start") if user.has_usable_password() else welcome_link(user)
        if village.public_url:
            write(village, [email], f"Your account on the {village} permit site", text, path=path, secret=True)
        return user


def set_roles(user: User, roles: set[Role], *, by: User) -> None:
    with administering(by):
        user.grants.exclude(role__in=roles).delete()
        for role in roles:
            Grant.objects.get_or_create(user=user, role=role)
        user.forget_roles()
        if not User.objects.holding([Role.ADMINISTRATOR]).exclude(password__startswith="!").exists():
            raise Refusal("That would leave the site with no administrator who can sign in.", "roles")
        held = user.offices or ["no role"]
        record(events.ROLES_CHANGED, by=by, data={"name": user.name, "email": user.email, "roles": held})


def reset_second_step(user: User, *, by: User | None) -> None:
    """With no `by`, it is the operator at the command line."""
    with administering(by) if by else transaction.atomic():
        if user == by:
            raise Refusal("Change your own from your account's page, which asks for your code.")
        Authenticator.objects.filter(user=user).delete()
        record(events.SECOND_STEP_RESET, by=by, data={"name": user.name})


def reset_password(user: User, *, by: User | None) -> str:
    """For when no mail can reach them. The old password stops working, and the answer is their link."""
    with administering(by) if by else transaction.atomic():
        if user == by:
            raise Refusal("Change your own from your account's page.")
        user.set_unusable_password()
        user.save(update_fields=["password"])
        record(events.PASSWORD_RESET, by=by, data={"email": user.email})
        return welcome_link(user)


def set_open(user: User, is_open: bool, *, by: User) -> None:
    """A closed account is signed out at once, and its keys stop working. Its projects stay as they are."""
    with administering(by):
        if user.is_staff and not is_open:
            raise Refusal(f"{user} is on the staff. Take away their roles first.")
        User.objects.filter(pk=user.pk).update(is_active=is_open)
        record(events.ACCOUNT_REOPENED if is_open else events.ACCOUNT_CLOSED, by=by, data={"email": user.email})


def rename(user: User, name: str) -> None:
    with administering(user, ANYONE):
        if name != user.name:
            record(events.RENAMED, by=user, data={"old": user.name, "new": name})
            User.objects.filter(pk=user.pk).update(name=name)


def designate(
    principal: User, designee: User, *, first_day: date, last_day: date | None, authority: str, by: User
) -> None:
    with administering(by, DESIGNATORS):
        if principal == designee:
            raise Refusal("Choose two different people.", "designee")
        if last_day and last_day < max(first_day, timezone.localdate()):
            raise Refusal("The last day cannot be before the first day, or in the past.", "last_day")
        Designation.objects.create(
            principal=principal, designee=designee, first_day=first_day, last_day=last_day, authority=authority
        )
        period = f"from {words.day(first_day)} until {words.day(last_day) if last_day else 'further notice'}"
        names = {"principal": principal.name, "designee": designee.name}
        record(events.DESIGNATED, by=by, data=names | {"period": period, "reason": authority})


def end_designation(designation: Designation, *, by: User) -> None:
    with administering(by, DESIGNATORS):
        if Designation.objects.filter(pk=designation.pk).delete()[0]:
            names = {"principal": designation.principal.name, "designee": designation.designee.name}
            record(events.DESIGNATION_ENDED, by=by, data=names)
