"""A permit's guarantee, the instruments that provide it, and the ledger that ties the two together."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.db import models
from django.utils import timezone

from accounts.models import User
from ordinances import life, words
from permits.filed import Filed
from permits.review.models import Notice, Review
from records.append_only import AppendOnly
from records.lookups import related
from records.money.models import ZERO
from records.papers.models import Paper
from records.projects.models import Project
from ui.paths import path_to


class Portion(models.TextChoices):
    """Where the ordinance does not split a guarantee, all of it is for construction."""

    CONSTRUCTION = "construction"
    MAINTENANCE = "maintenance"


class Tender(models.TextChoices):
    """How the village got a guarantee that is money."""

    CHECK = "check", "A check, which goes in the next deposit"
    CASH = "cash", "Cash, which goes in the next deposit"
    TRANSFER = "transfer", "A transfer to the village's bank"
    EARLIER = "earlier", "Money that the treasurer already has on the books"


def total(movements: Iterable["GuaranteeLine"], *kinds: "GuaranteeLine.Kind") -> Decimal:
    """The sum of the lines of those kinds, net of any that were undone. With no kinds, this is the amount held."""
    return sum((line.change for line in movements if not kinds or line.kind in kinds), ZERO)


class Instrument(models.Model):
    """A bond, letter of credit or the like. It can cover several permits; `project` is the first."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=200)
    issuer = models.CharField(max_length=200)
    number = models.CharField(max_length=60)
    amount = models.DecimalField(max_digits=11, decimal_places=2)
    expires_on = models.DateField(null=True)
    kept_at = models.CharField(max_length=200)
    # Empty unless the village has the money itself, as it has not with a bond or an uncashed check.
    tender = models.CharField(max_length=10, choices=Tender, blank=True, default="", db_default="")

    def __str__(self) -> str:
        return f"{self.kind} {self.number} from {self.issuer}"

    @property
    def held(self) -> Decimal:
        return total(related(self, "movements"))

    @property
    def unpledged(self) -> Decimal:
        return self.amount - total(related(self, "movements"), GuaranteeLine.Kind.PLEDGE)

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
    # The id of the ledger's last line when the amounts were set. Only later lines reduce what is required.
    demanded_after = models.BigIntegerField(default=0)
    # The request for information that paused the review deadline until the guarantee arrives.
    request = models.ForeignKey(Notice, models.PROTECT, null=True, related_name="+")
    default_notice = models.ForeignKey(Paper, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Guarantee for {self.review}"

    def get_absolute_url(self) -> str:
        return path_to("guarantee", self.pk)

    @property
    def rule(self) -> life.Guarantee:
        assert self.rules.life.guarantee
        return self.rules.life.guarantee

    @property
    def release_cite(self) -> str:
        """The section that governs a release."""
        return self.rule.portions or self.rule.cite

    @cached_property
    def ledger(self) -> list["GuaranteeLine"]:
        return sorted(related(self, "movements"), key=lambda line: line.pk)

    def of(self, portion: Portion) -> list["GuaranteeLine"]:
        return [line for line in self.ledger if line.portion == portion]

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
        since = [line for line in self.of(portion) if line.pk > self.demanded_after]
        return -total(since, GuaranteeLine.Kind.RELEASE, GuaranteeLine.Kind.COSTS, GuaranteeLine.Kind.DRAW)

    def still_required(self, portion: Portion) -> Decimal:
        return max(Decimal(getattr(self, portion)) - self.spent(portion), ZERO)

    def ungiven(self, portion: Portion) -> Decimal:
        """How much less than the required amount is held."""
        return max(self.still_required(portion) - total(self.of(portion)), ZERO)

    def excess(self, portion: Portion) -> Decimal:
        """How much more than the required amount is held."""
        return max(total(self.of(portion)) - self.still_required(portion), ZERO)

    @property
    def short(self) -> Decimal:
        """How much more the village needs. An expired instrument secures nothing, so it has to be made up for."""
        ungiven = self.ungiven(Portion.CONSTRUCTION) + self.ungiven(Portion.MAINTENANCE)
        excess = self.excess(Portion.CONSTRUCTION) + self.excess(Portion.MAINTENANCE)
        expired = sum((share.held for share in self.shares if share.instrument.has_lapsed), ZERO)
        return ungiven + max(expired - excess, ZERO)

    @property
    def shares(self) -> list[Share]:
        """What is still held, by instrument and portion."""
        balances: dict[tuple[Instrument, str], Decimal] = defaultdict(lambda: ZERO)
        for line in self.ledger:
            balances[line.instrument, line.portion] += line.change
        shares = []
        for (instrument, portion), held in balances.items():
            if held:
                shares.append(Share(instrument, Portion(portion), held))
        return shares

    def spell(self, share: Share) -> str:
        """Describe a share for a list of choices."""
        text = f"{share.instrument}: {words.money(share.held)} held"
        if self.rule.portions:
            text += f", for {share.portion}"
        return text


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
        if self.undoes:
            return f"Undoes the entry of {words.day(self.undoes.day)}"
        return self.get_kind_display()

    def get_absolute_url(self) -> str:
        return self.guarantee.get_absolute_url()

    @property
    def filed_under(self) -> Review:
        return self.guarantee.review

    @property
    def stands(self) -> bool:
        """Whether the line still counts: it has not been undone, and is not itself the undoing of another."""
        return not (self.undoes_id or hasattr(self, "undone_by"))


class CashLine(AppendOnly):
    """A change in the money that the village has for one instrument. `cash.follow` writes them."""

    class Kind(models.TextChoices):
        RECEIVED = "received", "Guarantee received"
        PAID_BACK = "paid_back", "Guarantee paid back"
        KEPT = "kept", "Guarantee drawn on"

    instrument = models.ForeignKey(Instrument, models.PROTECT, related_name="cash_lines")
    line = models.ForeignKey(GuaranteeLine, models.PROTECT, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    change = models.DecimalField(max_digits=11, decimal_places=2)
    day = models.DateField()
    tender = models.CharField(max_length=10, choices=Tender, blank=True)
    payer = models.TextField(blank=True)
    number = models.CharField(max_length=60)
    corrects = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    entered_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.change}"
