import math
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from typing import cast

from django.conf import settings
from django.db import models
from django.utils import timezone

from engineering.hydrographs import Distribution, Storm
from ordinances import loading, words
from ordinances.clauses import Clause
from ordinances.hydrology import Hydrology
from ordinances.known import Known
from ordinances.office_calendar import OfficeCalendar
from ordinances.pack import Pack
from records.append_only import AppendOnly


class Village(models.Model):
    """The one village that this installation serves: everything that its ordinance leaves to it."""

    class Security(models.TextChoices):
        STARTTLS = "starttls", "STARTTLS, usually on port 587"
        TLS = "tls", "TLS, usually on port 465"
        NONE = "none", "None, for a mail server on this computer or network"

    ordinance = models.CharField(max_length=500)

    name = models.CharField(max_length=200)
    address = models.TextField(blank=True)
    phone = models.CharField(max_length=40, blank=True)
    email = models.EmailField(blank=True)
    office_hours = models.CharField(max_length=200, blank=True)
    seal = models.FileField(blank=True)
    public_url = models.URLField(blank=True)

    office_calendar = models.JSONField(default=dict)
    chosen_readings = models.JSONField(default=dict)
    wording = models.JSONField(default=dict)
    standard_comments = models.JSONField(default=list)
    inspection_days = models.PositiveIntegerField(null=True)
    maintenance_months = models.PositiveIntegerField(null=True)

    interest_percent = models.DecimalField(max_digits=5, decimal_places=2, null=True)
    appeal_days = models.PositiveIntegerField(null=True)
    board_members = models.JSONField(default=list)
    board_seats = models.PositiveIntegerField(null=True)
    newspaper = models.CharField(max_length=200, blank=True)
    newspaper_day = models.PositiveSmallIntegerField(null=True)

    storm_inches = models.JSONField(default=dict)
    storm_distribution = models.CharField(max_length=20, blank=True)
    storm_source = models.CharField(max_length=200, blank=True)

    map_tiles = models.CharField(max_length=500, blank=True)
    map_credit = models.CharField(max_length=200, blank=True)

    backups_kept = models.PositiveSmallIntegerField(null=True, default=7)
    requires_second_step = models.BooleanField(default=False)

    checks_payable_to = models.CharField(max_length=200, blank=True)
    payment_link = models.URLField(max_length=500, blank=True)

    mail_host = models.CharField(max_length=200, blank=True)
    mail_port = models.PositiveIntegerField(default=587)
    mail_security = models.CharField(max_length=10, choices=Security, default=Security.STARTTLS)
    mail_user = models.CharField(max_length=200, blank=True)
    mail_password = models.CharField(max_length=500, blank=True)
    mail_from = models.EmailField(blank=True)

    # The last time at which the site was running with a date that nobody doubted. It is empty until a timer has run.
    date_trusted_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_village")]

    def __str__(self) -> str:
        return self.name

    def pack(self, on: date | None = None) -> Pack:
        """The version of the ordinance in force on a day; by default, today."""
        return loading.load(self.ordinance, on or timezone.localdate())

    @cached_property
    def calendar(self) -> OfficeCalendar:
        return OfficeCalendar.model_validate(self.office_calendar)

    @property
    def sends_mail(self) -> bool:
        return bool(self.mail_host) and not settings.DEMO

    def readings(self, pack: Pack) -> dict[str, str]:
        return pack.readings_with(self.chosen_readings)

    def period(self, pack: Pack, clock: str) -> str:
        return pack.clocks[clock].period(self.readings(pack))

    def shipped_words(self, pack: Pack, clause: Clause) -> str:
        return pack.with_periods(clause.text, self.readings(pack))

    def worded(self, pack: Pack, permit: str, clause: Clause) -> dict[str, str]:
        """A clause in the village's official words, if it has entered them, and otherwise in the pack's."""
        text = self.wording.get(f"{permit}-{clause.key}") or self.shipped_words(pack, clause)
        return {"text": text, "cite": clause.cite}

    def storms(self, rules: Hydrology) -> dict[int, Storm]:
        """By their years. There are none until the village has entered what the ordinance leaves to it."""
        distribution = rules.distribution or cast(Distribution, self.storm_distribution)
        depths = {storm.years: storm.inches or self.storm_inches.get(str(storm.years)) for storm in rules.storms}
        if not (distribution and all(depths.values())):
            return {}
        return {years: Storm(float(inches), distribution) for years, inches in depths.items()}

    def fee_line(self, permit: str, on: date) -> "Fee | None":
        """None where the village has set no fee."""
        return Fee.objects.filter(permit_kind=permit, first_day__lte=on).order_by("first_day", "id").last()

    def link(self, path: str) -> str:
        """A page's address for use outside the site. Empty until the public address is set."""
        return self.public_url.rstrip("/") + path if self.public_url else ""


class Fee(AppendOnly):
    """One line of the fee schedule. A later line replaces it from that line's first day."""

    permit_kind = models.CharField(max_length=40)
    amount = models.DecimalField(max_digits=11, decimal_places=2)
    rate = models.DecimalField(max_digits=12, decimal_places=4, default=0)
    per_fact = models.CharField(max_length=40, blank=True)
    per_units = models.DecimalField(max_digits=12, decimal_places=4, default=1)
    whole_units = models.BooleanField(default=False)
    first_day = models.DateField()
    authority = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"{self.permit_kind} from {self.first_day}"

    def for_site(self, known: Known) -> Decimal | None:
        """None if it turns on a fact that is not known."""
        if not self.rate:
            return self.amount
        value = known.value(self.per_fact) if self.per_fact in known.declared else None
        if not isinstance(value, Decimal):
            return None
        units = value / self.per_units
        charged = self.amount + self.rate * (math.ceil(units) if self.whole_units else units)
        return charged.quantize(Decimal("0.01"), ROUND_HALF_UP)

    def in_words(self, pack: Pack) -> str:
        """Empty for a fee of nothing."""
        if not self.rate or self.per_fact not in pack.facts:
            return words.money(self.amount) if self.amount else ""
        fact = pack.facts[self.per_fact]
        rate = words.money(self.rate) if self.rate == round(self.rate, 2) else f"${words.number(self.rate)}"
        each = f"{fact.spell(self.per_units)}{', or part,' * self.whole_units}"
        return f"{words.money(self.amount)}, plus {rate} for each {each} of {fact.label.lower()}"


class Counter(models.Model):
    name = models.CharField(max_length=40, primary_key=True)
    last = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def next(cls, name: str) -> int:
        """Gapless, because it is taken inside an action, which holds the village's lock."""
        counter, _ = cls.objects.get_or_create(name=name)
        counter.last += 1
        counter.save()
        return counter.last
