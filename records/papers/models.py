"""Issued papers, their PDFs, and the letters that carry them."""

from typing import Self

from django.db import models
from django.utils.text import slugify

from accounts.models import Sight, User
from records.append_only import AppendOnly
from records.documents.models import Stored
from records.history.kinds import Audience
from ui.paths import path_to
from ui.prebuilt import Prebuilt, counted


class PaperQuerySet(models.QuerySet["Paper"]):
    def visible_to(self, user: User | Sight) -> Self:
        """Someone outside the office can open a paper only if they can see an event that cites it."""
        if user.is_staff:
            return self.distinct()
        return self.filter(events__audience__in=[Audience.PARTIES, Audience.PUBLIC]).distinct()


class Paper(AppendOnly):
    """Something that the village issued. Its HTML is fixed in the action, so a failed render loses no decision."""

    project = models.ForeignKey("records.Project", models.PROTECT, related_name="papers")
    kind = models.CharField(max_length=40)
    title = models.CharField(max_length=200)
    # The number of the permit or case that it belongs to, where its issuer gave one.
    about = models.CharField(max_length=40, blank=True, db_default="")
    issued_at = models.DateTimeField()
    addressee = models.ForeignKey("records.Party", models.PROTECT, null=True, related_name="+")
    # The kind of permit under whose rules it can be appealed, if it can.
    appealable_under = models.CharField(max_length=40, blank=True)
    appeal_by = models.DateField(null=True)
    html = models.TextField()

    objects = PaperQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return path_to("paper", self.pk)

    @property
    def file_name(self) -> str:
        return f"{slugify(self.title, allow_unicode=True)}.pdf"


class Rendering(Stored, AppendOnly):
    """A paper's one PDF. Every reprint is these bytes."""

    paper = models.OneToOneField(Paper, models.PROTECT, primary_key=True, related_name="rendering")

    def __str__(self) -> str:
        return self.sha256


class Delivery(models.TextChoices):
    MAIL = "mail", "by first-class mail"
    CERTIFIED_MAIL = "certified_mail", "by certified mail"
    HAND = "hand", "by hand"


class LetterQuerySet(models.QuerySet["Letter"]):
    def waiting(self) -> Self:
        return self.filter(sent_at=None, cancelled=False)


class Letter(models.Model):
    """A paper in the print queue. A copy for someone other than its addressee has a cover sheet for the envelope."""

    paper = models.ForeignKey(Paper, models.PROTECT, related_name="letters")
    cover = models.ForeignKey(Paper, models.PROTECT, null=True, related_name="+")
    to = models.ForeignKey("records.Party", models.PROTECT, related_name="+")
    # Until it goes out, a clock runs against the village.
    informs = models.BooleanField(default=False)
    sent_at = models.DateTimeField(null=True)
    sent_how = models.CharField(max_length=20, choices=Delivery, blank=True)
    reference = models.CharField(max_length=200, blank=True)
    cancelled = models.BooleanField(default=False)
    # A person cancelled it, and so may put it back. Any other was cancelled because it no longer says what is so.
    dropped = models.BooleanField(default=False, db_default=False)
    printed_at = models.DateTimeField(null=True)

    objects = LetterQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(sent_at=None, cancelled=False), name="print_queue"),
            models.Index(fields=["sent_at"], condition=models.Q(sent_at__isnull=False), name="sent_letters"),
        ]

    def __str__(self) -> str:
        return f"{self.paper} to {self.to.name}"

    @property
    def project_id(self) -> int:
        return self.paper.project_id


_count_waiting = Prebuilt(lambda: counted(Letter.objects.waiting()))


def count_waiting() -> int:
    """How many letters are in the print queue. The header of every page says so."""
    return _count_waiting()[0]


class VoidMark(models.Model):
    """A paper that no longer says what is so. Its bytes stay as issued, and whoever opens it is warned first."""

    paper = models.OneToOneField(Paper, models.PROTECT, primary_key=True, related_name="void_mark")
    why = models.TextField()

    def __str__(self) -> str:
        return self.why


class Unrendered(models.Model):
    """A paper that has no PDF yet. Without this list, the timer would go through every paper to find one."""

    paper = models.OneToOneField(Paper, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return str(self.paper)
