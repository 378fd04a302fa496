"""Holding an application against what the village already knows. Each function yields doubts."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from ordinances import words
from ordinances.known import Known
from ordinances.pack import Pack
from permits.applications.drafts import Draft
from permits.issued.models import State as PermitState
from permits.review.models import Review
from permits.review.states import OPEN
from permits.screening.needs import Need, left_out
from records.projects import county
from records.projects.fact_doubts import SITE
from records.projects.models import Parcel, Project
from records.search.addresses import projects_at
from records.village.models import Village

MOST_NAMED = 5


def about_live_work(numbers: Sequence[str], project: Project | None, user: User, address: str = "") -> Iterator[str]:
    """Another project on these parcels, or at this address, with an application under review or a permit in force.

    Someone who cannot open that project learns only that it exists.
    """
    keys = [Parcel.key_of(number) for number in numbers]
    on_parcels = Project.objects.filter(on_file=True, parcels__key__in=keys).values_list("pk", flat=True)
    same_land = {*on_parcels, *(other.pk for other in projects_at(address))}
    others = same_land - {project.pk if project else 0}
    not_expired = Q(granted__last_day=None) | Q(granted__last_day__gte=timezone.localdate())
    not_ended = Q(granted__state__in=[PermitState.ACTIVE, PermitState.SUSPENDED]) & not_expired
    live = Review.objects.filter(Q(state__in=OPEN) | not_ended, application__project__in=others)

    theirs = live.filter(application__project__in=Project.objects.visible_to(user))
    named = [_spelled(review) for review in theirs.select_related("application__project").order_by("-id")[:MOST_NAMED]]
    if named:
        yield f"This land already has {words.listed(named)}. Go on only if this is different work."
    elif live.exists():
        yield (
            "The village already has an application or a permit for this land. Someone such as your contractor may "
            "have applied for the same work. Ask them, or the village office, before you apply and pay again."
        )


def _spelled(review: Review) -> str:
    standing = "not yet decided" if review.state in OPEN else "issued"
    return f"{review.number} (“{review.project.description}”, {standing})"


def about_permits(pack: Pack, site_needs: Iterable[Need], asked_for: Collection[str]) -> Iterator[str]:
    """A permit that the site needs, and that neither this application nor an earlier one asks for."""
    for need in left_out(site_needs):
        if need.permit in asked_for:
            continue
        name = need.rules.name.lower()
        doubt = f"By these figures the site also needs the {name} ({need.rules.cite}), which is not ticked."
        if together := pack.procedure.all_permits_together:
            doubt += f" One application must ask for every permit that the site needs ({together})."
        yield f"{doubt} If you go on, the receipt will say so, and the desk will get a task."


def about_payment(village: Village, permits: Iterable[str], day: date, site: Known, amount: Decimal) -> Iterator[str]:
    """A payment that is not the fee in force on the day of receipt."""
    fee = Decimal(0)
    for permit in permits:
        if line := village.fee_line(permit, day):
            charge = line.for_site(site)
            if charge is None:
                return  # The application will be refused for want of that figure.
            fee += charge
    difference = f"You entered a payment of {words.money(amount)}, but the fee is {words.money(fee)}."
    if amount > fee:
        yield f"{difference} The village would owe a refund."
    elif amount < fee:
        yield f"{difference} The review would wait for the rest."


def about_section(draft: Draft, key: str, user: User) -> Iterator[str]:
    """What one saved section of a draft raises, beyond its own form's doubts."""
    site = draft.basics["site"].form.cleaned_data
    numbers = site.get("parcels", [])
    if key == "site":
        yield from about_live_work(numbers, draft.project, user, site.get("address", ""))
    elif key == "parties" and draft.basics[key].done:
        yield from county.about_owner(county.listed(numbers), draft.basics[key].form.contacts(), for_staff=False)
    elif key == "facts":
        yield from county.about_size(county.listed(numbers), draft.basics[key].form.cleaned_data.get(SITE))
