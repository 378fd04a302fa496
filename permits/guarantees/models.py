from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from ordinances import life, words
from permits.filed import Filed
from permits.review.models import Notice, Review
from records.append_only import AppendOnly
from records.money.models import ZERO
from records.papers.models import Paper
from records.projects.models import Project


class Portion(models.TextChoices):
    """Where the ordinance does not split a guarantee, all of it is for construction."""

    CONSTRUCTION = "construction"
    MAINTENANCE = "maintenance"


def total(movements: Iterable["GuaranteeLine"], *kinds: "GuaranteeLine.Kind") -> Decimal:
    """Of those kinds, less any that were undone. With no kinds, what the movements leave held."""
    return sum((one.change for one in movements if not kinds or one.kind in kinds), ZERO)


class Instrument(models.Model):
    """A bond, letter of credit or the like. It can cover several permits; `project` is the first."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=200)
    issuer = models.CharField(max_length=200)
    number = models.CharField(max_length=60)
    amount = models.DecimalField(max_digits=11, decimal_places=2)
    expires_on = models.DateField(null=True)
    kept_at = models.CharField(max_length=200)

    def __str__(self) -> str:
        return f"{self.kind} {self.number} from {self.issuer}"

    @property
    def held(self) -> Decimal:
        return total(self.movements.all())

    @property
    def unpledged(self) -> Decimal:
        return self.amount - total(self.movements.all(), GuaranteeLine.Kind.PLEDGE)

    @property
    def has_lapsed(self) -> bool:
        return self.expires_on is not None and self.expires_on < timezone.localdate()

    @property
    def guarantees(self) -> list["Guarantee"]:
        return list(dict.fromkeys(movement.guarantee for movement in self.movements.all()))


@dataclass(frozen=True)
class Share:
    """What one instrument holds for one portion of one guarantee."""

    instrument: Instrument
    portion: Portion
    held: Decimal

    @property
    def key(self) -> str:
        return f"{self.instrument.pk}-{self.portion}"


class Guarantee(Filed):
    """What the village requires for one permit. Every other figure is derived from its movements."""

    review = models.OneToOneField(Review, models.PROTECT, related_name="guarantee")
    construction = models.DecimalField(max_digits=11, decimal_places=2)
    maintenance = models.DecimalField(max_digits=11, decimal_places=2)
    # What is required counts from this line of the ledger. What left before it was left out of the demand.
    demanded_after = models.BigIntegerField(default=0)
    # The request for information that stopped the review's clock until the guarantee comes.
    request = models.ForeignKey(Notice, models.PROTECT, null=True, related_name="+")
    default_notice = models.ForeignKey(Paper, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Guarantee for {self.review}"

    def get_absolute_url(self) -> str:
        return reverse("guarantee", args=[self.pk])

    @property
    def rule(self) -> life.Guarantee:
        assert self.rules.life.guarantee
        return self.rules.life.guarantee

    @cached_property
    def ledger(self) -> list["GuaranteeLine"]:
        return sorted(self.movements.all(), key=lambda line: line.pk)

    def of(self, portion: Portion) -> list["GuaranteeLine"]:
        return [one for one in self.ledger if one.portion == portion]

    @property
    def kinds_taken(self) -> str:
        return words.listed(self.rule.kinds, "or").lower()

    @property
    def required(self) -> Decimal:
        return self.construction + self.maintenance

    @property
    def held(self) -> Decimal:
        return total(self.ledger)

    def spent(self, portion: Portion) -> Decimal:
        """What has been released, kept or drawn since the demand."""
        since = [one for one in self.of(portion) if one.pk > self.demanded_after]
        return -total(since, GuaranteeLine.Kind.RELEASE, GuaranteeLine.Kind.COSTS, GuaranteeLine.Kind.DRAW)

    def still_required(self, portion: Portion) -> Decimal:
        return max(Decimal(getattr(self, portion)) - self.spent(portion), ZERO)

    def ungiven(self, portion: Portion) -> Decimal:
        return max(self.still_required(portion) - total(self.of(portion)), ZERO)

    def excess(self, portion: Portion) -> Decimal:
        return max(total(self.of(portion)) - self.still_required(portion), ZERO)

    @property
    def short(self) -> Decimal:
        """An instrument that has lapsed secures nothing."""
        lapsed = sum((share.held for share in self.shares if share.instrument.has_lapsed), ZERO)
        return sum(map(self.ungiven, Portion), max(lapsed - sum(map(self.excess, Portion)), ZERO))

    @property
    def shares(self) -> list[Share]:
        held: dict[tuple[Instrument, str], Decimal] = {}
        for one in self.ledger:
            held[one.instrument, one.portion] = held.get((one.instrument, one.portion), ZERO) + one.change
        return [Share(instrument, Portion(portion), amount) for (instrument, portion), amount in held.items() if amount]

    def spell(self, share: Share) -> str:
        portion = f", for {share.portion}" if self.rule.portions else ""
        return f"{share.instrument}: {words.money(share.held)} held{portion}"


class GuaranteeLine(Filed, AppendOnly):
    """One line of the ledger. One that `undoes` another has that line's kind, and the opposite change."""

    class Kind(models.TextChoices):
        PLEDGE = "pledge", "Received"
        RETURN = "return", "Handed back as no longer required"
        RELEASE = "release", "Released"
        COSTS = "costs", "Kept for the village's costs"
        DRAW = "draw", "Drawn"

    guarantee = models.ForeignKey(Guarantee, models.PROTECT, related_name="movements")
    instrument = models.ForeignKey(Instrument, models.PROTECT, related_name="movements")
    portion = models.CharField(max_length=20, choices=Portion)
    kind = models.CharField(max_length=10, choices=Kind)
    change = models.DecimalField(max_digits=11, decimal_places=2)
    # What the share holds afterwards. It is stored so that the database itself refuses an overdraft.
    leaves = models.DecimalField(max_digits=11, decimal_places=2)
    day = models.DateField()
    memo = models.TextField(blank=True)
    undoes = models.OneToOneField("self", models.PROTECT, null=True, related_name="undone_by")
    paper = models.ForeignKey(Paper, models.PROTECT, null=True, related_name="+")
    by = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(leaves__gte=0), name="share_is_never_overdrawn")]

    def __str__(self) -> str:
        return f"Undoes the line of {words.day(self.undoes.day)}" if self.undoes else self.get_kind_display()

    def get_absolute_url(self) -> str:
        return self.guarantee.get_absolute_url()

    @property
    def filed_under(self) -> Review:
        return self.guarantee.review

    @property
    def stands(self) -> bool:
        return not (self.undoes_id or hasattr(self, "undone_by"))
