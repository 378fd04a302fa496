from datetime import datetime
from functools import cached_property

from django.db import models
from django_fsm import ConcurrentTransitionMixin, FSMField, transition

from accounts.models import User
from enforcement.violations.models import OfViolation, Violation, principals
from ordinances import words
from permits.issued.models import Permit
from records.documents.models import Document
from records.papers.models import Paper
from records.projects.models import Party

PAPERS = "measures/"  # How the kind of each one's paper begins.


class State(models.TextChoices):
    STANDING = "standing", "In force"
    LIFTED = "lifted", "Lifted"
    REVERSED = "reversed", "Reversed on appeal"


class Manner(models.TextChoices):
    """E-mail is never one."""

    PERSONAL = "personal", "in person"
    CERTIFIED_MAIL = "certified_mail", "by certified mail"
    MAIL = "mail", "by first-class mail"
    POSTING = "posting", "by posting on the site"
    FAX = "fax", "by fax"


class Measure(ConcurrentTransitionMixin, OfViolation):
    """One thing that the village has said or ordered. Only a verbal warning has no paper."""

    class Kind(models.TextChoices):
        VERBAL_WARNING = "verbal_warning", "Verbal warning"
        WARNING = "warning", "Written warning"
        NOTICE = "notice", "Notice of violation"
        STOP_WORK = "stop_work", "Stop-work order"
        NOTIFICATION = "notification", "Notification of noncompliance"
        INTENT = "intent", "Notice of intent"
        FOREWARNING = "forewarning", "Notice that the permit is at risk"
        SUSPENSION = "suspension", "Suspension"
        REVOCATION = "revocation", "Revocation"

    violation = models.ForeignKey(Violation, models.PROTECT, related_name="measures")
    kind = models.CharField(max_length=20, choices=Kind)
    state = FSMField(default=State.STANDING, choices=State.choices, protected=True)
    taken_at = models.DateTimeField()
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField()
    due_on = models.DateField(null=True)
    scope = models.TextField(blank=True)
    permit = models.ForeignKey(Permit, models.PROTECT, null=True, related_name="+")
    paper = models.OneToOneField(Paper, models.PROTECT, null=True, related_name="measure")
    ended_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.get_kind_display()

    @transition(state, source=State.STANDING, target=State.LIFTED)
    def lift(self) -> None: ...

    @transition(state, source=State.STANDING, target=State.REVERSED)
    def reverse_on_appeal(self) -> None: ...

    @property
    def stands(self) -> bool:
        return bool(self.state == State.STANDING)

    @property
    def is_order(self) -> bool:
        return self.kind in ORDERS

    @cached_property
    def served(self) -> list["Service"]:
        return list(self.services.filter(struck=False).select_related("party").order_by("at", "id"))

    @property
    def manners(self) -> list[Manner]:
        """The ways of serving it that the ordinance takes. Another can be recorded, and counts for nothing."""
        notice = self.violation.powers.notice
        if self.kind == self.Kind.STOP_WORK:
            return [Manner.POSTING]
        if self.kind == self.Kind.NOTIFICATION:
            return [Manner.PERSONAL, Manner.CERTIFIED_MAIL, Manner.FAX]
        if self.kind == self.Kind.NOTICE and notice and notice.certified_mail:
            came_back = any(one.returned_on for one in self.served)
            return [Manner.CERTIFIED_MAIL, *[Manner.PERSONAL] * came_back]
        if self.kind in ABOUT_THE_PERMIT:
            return [manner for manner in Manner if manner != Manner.POSTING]
        return list(Manner)

    @property
    def addressees(self) -> list[Party]:
        """Whoever is responsible. The holder too if it touches the permit, and the owner too if it stops the site."""
        holder = self.project.applicant if self.kind in ABOUT_THE_PERMIT else None
        stopped = principals(self.project) if self.kind == self.Kind.STOP_WORK else []
        return list(dict.fromkeys(filter(None, [holder, *self.violation.responsible, *stopped])))

    @property
    def has_lost_its_order(self) -> bool:
        """It follows from a stop-work order that has since ended."""
        return self.kind in AFTER_AN_ORDER and not any(
            order.pk < self.pk for order in self.violation.standing(self.Kind.STOP_WORK)
        )

    @property
    def good_services(self) -> list["Service"]:
        return [one for one in self.served if one.manner in self.manners and not one.returned_on]

    @property
    def is_served(self) -> bool:
        """On someone, at least. Certified mail counts from its delivery."""
        return any(one.effective_at for one in self.good_services)

    @property
    def unserved(self) -> list[Party]:
        if self.kind == self.Kind.STOP_WORK or not self.paper_id or self.has_lost_its_order:
            return []
        reached = {one.party for one in self.good_services}
        # The owner or the contractor is enough for a notification, and a posting speaks to everyone.
        is_enough = None in reached or (reached and self.kind == self.Kind.NOTIFICATION)
        return [] if is_enough else [party for party in self.addressees if party not in reached]


SANCTIONS = (Measure.Kind.SUSPENSION, Measure.Kind.REVOCATION)
ABOUT_THE_PERMIT = (Measure.Kind.FOREWARNING, *SANCTIONS)
ORDERS = (Measure.Kind.STOP_WORK, *SANCTIONS)
AFTER_AN_ORDER = (Measure.Kind.NOTIFICATION, Measure.Kind.INTENT)


class Service(OfViolation):
    """To whom, how and when. A posting has no party."""

    measure = models.ForeignKey(Measure, models.PROTECT, related_name="services")
    party = models.ForeignKey(Party, models.PROTECT, null=True, related_name="+")
    address = models.TextField(blank=True)  # As it was then.
    manner = models.CharField(max_length=20, choices=Manner)
    at = models.DateTimeField()
    served_by = models.CharField(max_length=200)
    particulars = models.CharField(max_length=200, blank=True)
    documents = models.ManyToManyField(Document, related_name="+")
    delivered_at = models.DateTimeField(null=True)
    returned_on = models.DateField(null=True)
    struck = models.BooleanField(default=False)

    def __str__(self) -> str:
        if self.party and self.manner == Manner.CERTIFIED_MAIL and not self.delivered_at:
            return f"sent to {self.party.name} {self.get_manner_display()}"
        return f"served {f'on {self.party.name} ' if self.party else ''}{self.get_manner_display()}"

    @property
    def filed_under(self) -> Violation:
        return self.measure.violation

    @property
    def when(self) -> str:
        return words.day_or_moment(self.at)

    @property
    def is_in_the_mail(self) -> bool:
        return self.manner == Manner.CERTIFIED_MAIL and not (self.delivered_at or self.returned_on or self.struck)

    @property
    def effective_at(self) -> datetime | None:
        return self.delivered_at if self.manner == Manner.CERTIFIED_MAIL else self.at
