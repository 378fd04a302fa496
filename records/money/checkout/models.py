"""The village's Stripe account, each try at paying through it, and the money that later went back."""

from decimal import ROUND_HALF_UP, Decimal

from django.db import models
from django.utils import timezone

from accounts.sealing import SealedField
from records.money.models import ZERO, Bill, Entry, Method, new_link_key
from ui.paths import path_to
from ui.prebuilt import Prebuilt


class CheckoutSettings(models.Model):
    """One row. Whoever it is offered to, payments are followed for as long as there are keys."""

    class OfferedTo(models.TextChoices):
        NOBODY = "nobody"
        STAFF = "staff"
        EVERYONE = "everyone"

    village = models.OneToOneField("records.Village", models.PROTECT, primary_key=True, related_name="checkout")
    offered_to = models.CharField(max_length=10, choices=OfferedTo, default=OfferedTo.NOBODY)
    secret_key = SealedField(blank=True)
    webhook_secret = SealedField(blank=True)
    is_live = models.BooleanField(default=False)
    tested_at = models.DateTimeField(null=True)
    takes_card = models.BooleanField(default=True)
    takes_bank = models.BooleanField(default=False)
    card_percent = models.DecimalField(max_digits=4, decimal_places=2, null=True)
    card_flat = models.DecimalField(max_digits=5, decimal_places=2, null=True)
    bank_percent = models.DecimalField(max_digits=4, decimal_places=2, null=True)
    bank_flat = models.DecimalField(max_digits=5, decimal_places=2, null=True)
    webhook_heard_at = models.DateTimeField(null=True)
    events_read_at = models.DateTimeField(null=True)
    fault = models.TextField(blank=True)  # Why Stripe could not be asked, the last time.

    class Meta:
        verbose_name_plural = "checkout settings"

    def __str__(self) -> str:
        return "Online payments"

    @classmethod
    def get(cls) -> "CheckoutSettings":
        """The row, or the defaults if nothing has been saved."""
        return next(iter(_settings()), None) or cls(village_id=1)

    @property
    def is_public(self) -> bool:
        return self.offered_to == self.OfferedTo.EVERYONE

    @property
    def mode(self) -> str:
        return "live" if self.is_live else "test"

    @property
    def methods(self) -> list[Method]:
        taken = {Method.WEB_CARD: self.takes_card, Method.WEB_BANK: self.takes_bank}
        return [method for method, is_taken in taken.items() if is_taken]

    def convenience_fee(self, method: Method, amount: Decimal) -> Decimal:
        percent, flat = self.card_percent, self.card_flat
        if method == Method.WEB_BANK:
            percent, flat = self.bank_percent, self.bank_flat
        fee = flat or ZERO
        if percent:
            fee += amount * percent / 100
        return fee.quantize(ZERO, ROUND_HALF_UP)


_settings = Prebuilt(lambda: CheckoutSettings.objects.all())


class Checkout(models.Model):
    """One try at paying a bill, and so one session at Stripe. What it is for is fixed before Stripe is asked."""

    class State(models.TextChoices):
        OPEN = "open", "Started"
        EXPIRED = "expired", "Not finished"
        PENDING = "pending", "Waiting for the bank"
        PAID = "paid", "Paid"
        FAILED = "failed", "Failed"
        UNMATCHED = "unmatched", "Does not match Stripe"

    IN_FLIGHT = (State.OPEN, State.PENDING)

    bill = models.ForeignKey(Bill, models.PROTECT, related_name="checkouts")
    # In the address to which the payer comes back. Stripe has it as our reference, and as the idempotency key.
    link_key = models.CharField(max_length=30, default=new_link_key, unique=True)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True)
    method = models.CharField(max_length=10, choices=Method)
    permit_kind = models.CharField(max_length=40, blank=True)
    amount = models.DecimalField(max_digits=11, decimal_places=2)
    convenience_fee = models.DecimalField(max_digits=11, decimal_places=2)
    is_live = models.BooleanField()
    started_at = models.DateTimeField(default=timezone.now)
    is_called_off = models.BooleanField(default=False)  # Its session is to be closed, unless it has been paid.
    # The bill's link has been replaced since. Its payer may be the very person who was to lose it.
    has_old_link = models.BooleanField(default=False, db_default=False)

    session_id = models.CharField(max_length=255, blank=True, db_index=True)
    session_url = models.TextField(blank=True)
    intent_id = models.CharField(max_length=255, blank=True, db_index=True)
    # How many times something has said to ask Stripe about it, since it was last asked.
    prompts = models.PositiveIntegerField(default=0, db_index=True)

    made_at = models.DateTimeField(null=True)
    payer = models.CharField(max_length=200, blank=True)
    payer_email = models.EmailField(blank=True)
    payment = models.OneToOneField(Entry, models.PROTECT, null=True, related_name="+")
    fee_payment = models.OneToOneField(Entry, models.PROTECT, null=True, related_name="+")
    disputes = models.JSONField(default=dict)  # The last known stage of each, by Stripe's id.
    notes = models.JSONField(default=list)  # What the clerk must know, oldest first.
    is_on_desk = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Online payment {self.pk}"

    def get_absolute_url(self) -> str:
        return path_to("online_payment", self.pk)

    @property
    def project_id(self) -> int:
        return self.bill.project_id

    @property
    def total(self) -> Decimal:
        return self.amount + self.convenience_fee

    @property
    def when_it_counts(self) -> str:
        return self.bill.when_a_bank_payment_counts

    @property
    def is_taken_back(self) -> bool:
        return self.clawbacks.filter(is_undone=False).exists()


class Clawback(models.Model):
    """What one refund or dispute at Stripe took back from one payment. A convenience fee's part has its own row."""

    checkout = models.ForeignKey(Checkout, models.PROTECT, related_name="clawbacks")
    stripe_id = models.CharField(max_length=255)
    is_dispute = models.BooleanField()
    payment = models.ForeignKey(Entry, models.PROTECT, related_name="+")
    amount = models.DecimalField(max_digits=11, decimal_places=2)
    # The part of a refund that the clerk had recorded already, and the entry for the rest.
    recorded_before = models.DecimalField(max_digits=11, decimal_places=2, default=ZERO)
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    is_undone = models.BooleanField(default=False)  # The refund failed, or the village won the dispute.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stripe_id", "payment"], name="clawback_is_entered_once")]

    def __str__(self) -> str:
        return self.stripe_id
