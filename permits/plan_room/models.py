"""What the office adds to a plan's sheets. The uploaded files themselves never change."""

from typing import Any, Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from permits.of_case import OfCase
from permits.review.models import Notice, Review
from permits.review.states import State
from records.documents.drawing.places import Place
from records.documents.models import STAFF_FILES, Document


def room_address(review_id: int, document_id: int, page: int, fragment: str = "", **more: Any) -> str:
    query = {"file": document_id, "page": page, **more}
    return reverse("plan_room", args=[review_id], query=query, fragment=fragment or None)


class OfReview(OfCase):
    """A step on such a row is open in the same states as one on its review."""

    review: Any

    class Meta:
        abstract = True

    @property
    def filed_under(self) -> Any:
        return self.review

    @property
    def state(self) -> str:
        return str(self.review.state)

    @property
    def out_of_step(self) -> str:
        return str(self.review.out_of_step)


class CommentQuerySet(models.QuerySet["Comment"]):
    def standing(self) -> Self:
        related = "notice__paper__void_mark", "document", "by"
        return self.filter(removed=False).select_related(*related).defer("notice__paper__html").order_by("id")

    def sent(self) -> Self:
        return self.filter(notice__informed_at__isnull=False, notice__dropped=False)

    def visible_to(self, user: User) -> Self:
        """A comment is private until the applicant has been told of its letter, and is as private as its file."""
        is_seen = Exists(Document.objects.visible_to(user).filter(pk=OuterRef("document")))
        comments = self.standing().filter(Q(document=None) | is_seen)
        return comments if user.sees_notes else comments.sent()


class Comment(OfReview):
    """It goes out as one item of a letter. To raise it again in the next, a new comment `follows` it."""

    class Status(models.TextChoices):
        DRAFT = "draft", "Not sent yet"
        ON_ITS_WAY = "on_its_way", "In a letter that has not gone out"
        SENT = "sent", "Sent"
        WITHDRAWN = "withdrawn", "Its letter is no longer in force"
        ANSWERED = "answered", "Answered"
        CLOSED = "closed", "Closed"

    review = models.ForeignKey(Review, models.PROTECT, related_name="comments")
    # One on calculations that were typed or pasted has no file, and its page is 0.
    document = models.ForeignKey(Document, models.PROTECT, null=True, related_name="+")
    page = models.PositiveIntegerField()
    sheet_number = models.CharField(max_length=20, blank=True)
    place = models.CharField(max_length=60, blank=True)  # Empty for a comment on the whole sheet.
    topic = models.CharField(max_length=100)  # The key of a checklist item or a standard, in `topics.py`.
    cite = models.TextField()
    finding = models.CharField(max_length=16, blank=True, db_default="")  # The key of the one that it was made from.
    text = models.TextField()
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)
    follows = models.ForeignKey("self", models.PROTECT, null=True, related_name="sequels")

    notice = models.ForeignKey(Notice, models.PROTECT, null=True, related_name="comments")
    number = models.PositiveIntegerField(null=True)  # Among that notice's items.
    closed = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)

    objects = CommentQuerySet.as_manager()

    def __str__(self) -> str:
        """As an item of a letter."""
        text = " ".join(self.text.split())
        return f"{self.sheet_name}: {text} ({self.cite})"

    def get_absolute_url(self) -> str:
        if self.document_id is None:
            return reverse("calculations", args=[self.review_id])
        return room_address(self.review_id, self.document_id, self.page, f"comment-{self.pk}", look=self.place)

    @property
    def sheet_name(self) -> str:
        if self.document_id is None:
            return "The calculations"
        if self.sheet_number:
            return f"Sheet {self.sheet_number}"
        if not self.is_on_shared_file:  # Even its name is private.
            return f"Page {self.page} of the plan"
        return f"Page {self.page} of “{self.document}”"

    @property
    def is_on_shared_file(self) -> bool:
        if self.document is None or self.document.staff_only:
            return False
        # A note's file is taken from the parties if the note is withdrawn.
        return self.document.kind != STAFF_FILES or Document.objects.for_parties().filter(pk=self.document.pk).exists()

    @property
    def spot(self) -> Place | None:
        return Place.read(self.place) if self.place else None

    @property
    def status(self) -> "Comment.Status":
        notice = self.notice
        if notice is None or notice.dropped:
            is_reported = self.pk in self.review.report.get("comments", ()) and self.review.stage == State.DEFICIENT
            return self.Status.ON_ITS_WAY if is_reported else self.Status.DRAFT
        if not notice.informed_at:
            return self.Status.ON_ITS_WAY
        if self.closed:
            return self.Status.CLOSED
        if notice.answered_at:
            return self.Status.ANSWERED
        if hasattr(notice.paper, "void_mark"):
            return self.Status.WITHDRAWN
        return self.Status.SENT

    @property
    def is_draft(self) -> bool:
        return self.status == self.Status.DRAFT

    @property
    def answer(self) -> str:
        if not (self.notice and self.notice.answered_at and self.number):
            return ""
        return str(self.notice.answers[self.number - 1] or "Answered on paper.")


class Scale(models.Model):
    """How much ground a sheet covers. Setting it again corrects every measurement on the sheet."""

    document = models.ForeignKey(Document, models.PROTECT, related_name="+")
    page = models.PositiveIntegerField()
    feet_across = models.FloatField()
    feet_down = models.FloatField()
    how = models.CharField(max_length=100)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "page"], name="one_scale_for_a_sheet")]

    def __str__(self) -> str:
        return self.how


class Measurement(OfReview):
    """A working note, which only staff see. Its `points` are fractions of the sheet."""

    class Kind(models.TextChoices):
        LENGTH = "length", "Length"
        AREA = "area", "Area"
        DISTURBANCE = "disturbance", "Disturbed area"

    review = models.ForeignKey(Review, models.PROTECT, related_name="measurements")
    document = models.ForeignKey(Document, models.PROTECT, related_name="+")
    page = models.PositiveIntegerField()
    kind = models.CharField(max_length=20, choices=Kind)
    points = models.JSONField()
    label = models.CharField(max_length=200, blank=True)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    removed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.label or self.get_kind_display()

    def get_absolute_url(self) -> str:
        return room_address(self.review_id, self.document_id, self.page, "measurements")


class Advice(OfReview):
    """The reviewer's request for a recommendation, or the recommendation. Only the latest of a review counts."""

    class Kind(models.TextChoices):
        ASKED = "asked", "Asked for"
        APPROVE = "approve", "Approve"
        WITH_CONDITIONS = "with_conditions", "Approve with conditions"
        CHANGES = "changes", "Ask for changes"
        DISAPPROVE = "disapprove", "Disapprove"

    review = models.ForeignKey(Review, models.PROTECT, related_name="advice")
    kind = models.CharField(max_length=20, choices=Kind)
    text = models.TextField(blank=True)
    plan_version = models.PositiveIntegerField()
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    withdrawn = models.BooleanField(default=False)

    def __str__(self) -> str:
        if self.kind == self.Kind.ASKED:
            return "The request for a recommendation"
        return f"The recommendation to {self.get_kind_display().lower()}"


class Stamp(models.Model):
    """Where the stamp goes: the middle of it on `every` sheet, and on any sheet named as "file/page"."""

    EVERY = "every"

    review = models.OneToOneField(Review, models.PROTECT, related_name="stamp")
    places = models.JSONField(default=dict)  # Empty once the stamp has been taken off.
    by = models.ForeignKey(User, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"The stamp on {self.review}"

    def middle_on(self, document_id: int, page: int) -> list[float]:
        return list(self.places.get(f"{document_id}/{page}") or self.places[self.EVERY])


class StampedCopy(models.Model):
    """One file of the approved plan. It waits until it has a `document`, or says `why_not`."""

    KIND = "stamped_plan"

    review = models.ForeignKey(Review, models.PROTECT, related_name="stamped_copies")
    original = models.ForeignKey(Document, models.PROTECT, related_name="+")
    says = models.JSONField()
    places = models.JSONField()
    document = models.OneToOneField(Document, models.PROTECT, null=True, related_name="+")
    why_not = models.TextField(blank=True)
    original_is_signed = models.BooleanField(default=False)
    superseded = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"The stamped copy of “{self.original}”"
