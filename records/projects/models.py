"""Projects, the parcels that they are on, the parties to them, and invitations to share them."""

from collections.abc import Iterable
from datetime import timedelta
from functools import cached_property
from typing import Any, Self

from django.core import signing
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from ordinances import words
from records.lookups import related
from records.search.index import Searchable
from ui.paths import path_to


class Placed(models.Model):
    """A row that can have a point on the map."""

    latitude = models.FloatField(null=True)
    longitude = models.FloatField(null=True)

    class Meta:
        abstract = True

    @property
    def point(self) -> tuple[float, float] | None:
        """Longitude first, as in GeoJSON."""
        if self.longitude is None or self.latitude is None:
            return None
        return self.longitude, self.latitude


class Parcel(Searchable, Placed):
    """A tax parcel. Everything but its number comes from the county's list, if that has been imported."""

    key = models.CharField(max_length=40, unique=True)
    number = models.CharField(max_length=40)
    address = models.CharField(max_length=200, blank=True)
    owner = models.CharField(max_length=400, blank=True)
    mailing_address = models.CharField(max_length=400, blank=True)
    acres = models.FloatField(null=True)
    outline = models.TextField(blank=True)  # The coordinates of a GeoJSON MultiPolygon.
    earlier_owners = models.JSONField(default=list)  # Pairs: the day that an import found a new owner, and the old one.

    class Meta:
        indexes = [models.Index(fields=["latitude", "longitude"])]

    def __str__(self) -> str:
        return self.number

    def get_absolute_url(self) -> str:
        return path_to("parcel", self.pk)

    @staticmethod
    def key_of(number: str) -> str:
        """The same parcel is written with dashes, dots, spaces or none."""
        return "".join(filter(str.isalnum, number)).upper()


def seen_by(user: User, through: str = "") -> models.Q:
    """The projects that a person may see: their own, and for staff every one that is on file.

    To filter another table by its project, give the path to that, as in `through="project__"`.
    """
    memberships = Project.members.through.objects.filter(user=user).values("project")
    seen = models.Q(**{f"{through}pk__in": memberships})
    if user.is_staff:
        return models.Q(**{f"{through}on_file": True}) | seen
    return seen


class ProjectQuerySet(models.QuerySet["Project"]):
    def visible_to(self, user: User) -> Self:
        return self.filter(seen_by(user))


class Project(Searchable, Placed):
    """The file for one site. Its applications, permits, inspections and violations all belong to it."""

    description = models.CharField(max_length=200, blank=True)
    address = models.CharField(max_length=200, blank=True, db_index=True)
    parcels = models.ManyToManyField(Parcel, related_name="projects")
    facts = models.JSONField(default=dict)
    members = models.ManyToManyField(User, related_name="projects")
    # An applicant's first draft is their own. Staff see the project once something has been handed in.
    on_file = models.BooleanField(default=False)

    objects = ProjectQuerySet.as_manager()

    def __str__(self) -> str:
        return self.place

    def get_absolute_url(self) -> str:
        return path_to("project", self.pk)

    @property
    def project_id(self) -> int:
        return self.pk

    @property
    def parcel_numbers(self) -> list[str]:
        return sorted(parcel.number for parcel in related(self, "parcels"))

    @property
    def location(self) -> tuple[float, float] | None:
        """Its pin, or else where its first parcel is."""
        if self.point:
            return self.point
        for parcel in self.parcels.all():
            if parcel.point:
                return parcel.point
        return None

    @property
    def place(self) -> str:
        """What the project is called: its address, or else its parcel numbers."""
        if self.address:
            return self.address
        numbers = self.parcel_numbers
        if not numbers:
            return "New application"
        if len(numbers) == 1:
            return f"Parcel {numbers[0]}"
        return f"Parcels {words.listed(numbers)}"

    @cached_property
    def parties(self) -> dict["Party", list["Capacity"]]:
        """Each party once, with every capacity in which they take part."""
        return parties_in(related(self, "involvements"))

    def party(self, capacity: "Capacity") -> "Party | None":
        for party, capacities in self.parties.items():
            if capacity in capacities:
                return party
        return None

    @property
    def applicant(self) -> "Party | None":
        return self.party(Capacity.APPLICANT)

    @property
    def owner(self) -> "Party | None":
        """Who owns the land now."""
        return self.party(Capacity.NEW_OWNER) or self.party(Capacity.OWNER)

    @property
    def addressee(self) -> "Party | None":
        """Whom letters go to. A site that never applied has only an owner, or nobody."""
        return self.applicant or self.party(Capacity.OWNER)

    @property
    def has_changed_hands(self) -> bool:
        return any(capacity in BY_TRANSFER for capacities in self.parties.values() for capacity in capacities)

    @cached_property
    def remembered(self) -> dict[str, Any]:
        """Where a higher app keeps rows that several of its functions read. Reloading the project empties it."""
        return {}

    def has_member(self, user: User) -> bool:
        return user in related(self, "members")

    def is_office(self, user: User) -> bool:
        """Whether what this person enters here is entered for someone else."""
        return user.is_staff and not self.has_member(user)


def find_places(projects: Iterable[Project]) -> None:
    """Fetch in one query the parcels that `place` needs for those of these projects that have no address."""
    if unaddressed := [project for project in projects if not project.address]:
        models.prefetch_related_objects(unaddressed, "parcels")


class Party(Searchable):
    """A person or firm. They need no account and no e-mail address."""

    name = models.CharField(max_length=200)
    firm = models.CharField(max_length=200, blank=True)
    address = models.TextField(blank=True)
    phone = models.CharField(max_length=40, blank=True)
    email = models.EmailField(blank=True)
    name_key = models.TextField(blank=True, db_index=True)
    # Each project keeps its own row, so that one project's people cannot change another's. A merge links the rows.
    same_as = models.ForeignKey("self", models.PROTECT, null=True, related_name="duplicates", db_index=False)
    # For each contact detail that a merge changed: its own value, and the one that it was given.
    before_merge = models.JSONField(default=dict, db_default={})

    class Meta:
        verbose_name_plural = "parties"
        indexes = [
            models.Index(fields=["name"]),
            models.Index(Lower("email"), name="party_email"),
            models.Index(fields=["same_as"], condition=models.Q(same_as__isnull=False), name="merged_parties"),
        ]

    def get_absolute_url(self) -> str:
        return path_to("party", self.same_as_id or self.pk)

    def __str__(self) -> str:
        if self.firm:
            return f"{self.name}, {self.firm}"
        return self.name


class Capacity(models.TextChoices):
    APPLICANT = "applicant", "applicant"
    OWNER = "owner", "owner"
    AGENT = "agent", "owner's agent"
    ENGINEER = "engineer", "engineer or consultant"
    CONTRACTOR = "contractor", "contractor"
    BUYER = "buyer", "buyer"
    NEW_OWNER = "new_owner", "present owner"
    HOLDER = "holder", "permit holder"


# An approved transfer gives these, and no form has them.
BY_TRANSFER = (Capacity.BUYER, Capacity.NEW_OWNER, Capacity.HOLDER)


class InvolvementManager(models.Manager["Involvement"]):
    def get_queryset(self) -> models.QuerySet["Involvement"]:
        return super().get_queryset().select_related("party")


class Involvement(models.Model):
    """One capacity in which a party takes part in a project."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="involvements")
    party = models.ForeignKey(Party, models.PROTECT, related_name="involvements")
    capacity = models.CharField(max_length=20, choices=Capacity)
    # For a buyer or a holder: the number of the permit under which they answer. Empty means every one.
    about = models.CharField(max_length=30, blank=True, db_default="")

    objects = InvolvementManager()

    def __str__(self) -> str:
        return f"{self.party} as {self.capacity}"


def parties_in(involvements: Iterable[Involvement]) -> dict[Party, list[Capacity]]:
    parties: dict[Party, list[Capacity]] = {}
    for involvement in sorted(involvements, key=lambda involvement: involvement.pk):
        capacities = parties.setdefault(involvement.party, [])
        if involvement.capacity not in capacities:
            capacities.append(Capacity(involvement.capacity))
    return parties


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def waiting(self) -> Self:
        return self.filter(made_at__gt=timezone.now() - Invitation.LIFE)


class Invitation(models.Model):
    """Lets whoever holds its link join a project, once."""

    LIFE = timedelta(days=30)

    project = models.ForeignKey(Project, models.CASCADE, related_name="invitations")
    email = models.EmailField()
    made_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.email

    def get_absolute_url(self) -> str:
        return reverse("join", args=[signing.Signer(salt="invitation").sign(str(self.pk))])

    @classmethod
    def for_token(cls, token: str) -> "Invitation | None":
        try:
            return cls.objects.waiting().filter(pk=signing.Signer(salt="invitation").unsign(token)).first()
        except signing.BadSignature:
            return None
