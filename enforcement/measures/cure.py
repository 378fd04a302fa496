"""The time to correct that follows a stop-work order, where the ordinance gives one."""

from dataclasses import dataclass
from datetime import datetime

from enforcement.measures.models import Manner, Measure, Service
from enforcement.violations.models import Violation
from ordinances import words
from ordinances.clocks import Count
from records.deadlines.setting import counted
from records.village.models import Village

DIRECT = (Manner.PERSONAL, Manner.CERTIFIED_MAIL)


@dataclass(frozen=True)
class Period:
    service: Service
    clock: str
    count: Count

    def __str__(self) -> str:
        since = "its delivery" if self.service.delivered_at else "notice"
        how = self.service.get_manner_display()
        return f"{self.count.period} from {since} {how} ends on {words.moment(self.count.due)}"


@dataclass(frozen=True)
class Cure:
    """With no `governing` period, `waits_for` says why none has begun. `other` is a period that gave way to it."""

    governing: Period | None = None
    other: Period | None = None
    waits_for: str = ""

    @property
    def over_at(self) -> datetime | None:
        return self.governing.count.grace_until if self.governing else None


def cure_of(village: Village, violation: Violation) -> Cure | None:
    """Notice in person or by certified mail governs, whenever it comes. Posting alone starts nothing."""
    order_rule = violation.powers.stop_work
    rule = order_rule.notification if order_rule else None
    orders = violation.standing(Measure.Kind.STOP_WORK)
    if not (rule and orders):
        return None
    notifications = [one for one in violation.standing(Measure.Kind.NOTIFICATION) if one.pk > orders[-1].pk]
    notified = [service for one in notifications for service in one.good_services]

    def period(service: Service) -> Period:
        assert service.effective_at
        clock = next(clock for manner, clock in rule.cure.items() if manner == service.manner)
        return Period(service, clock, counted(village, violation.pack, clock, service.effective_at))

    def ends(one: Period) -> datetime:
        return one.count.grace_until

    direct = min((period(one) for one in notified if one.manner in DIRECT and one.effective_at), key=ends, default=None)
    faxes = [one for one in notified if one.manner == Manner.FAX]
    indirect = max(map(period, orders[-1].good_services[:1] + faxes[:1]), key=ends, default=None)
    if direct:
        return Cure(direct, indirect)
    if any(one.is_in_the_mail for one in notified):
        return Cure(
            None, indirect, "The time to correct runs from delivery of the certified mail, which is not on record."
        )
    if not faxes:
        return Cure(
            None,
            indirect,
            f"The clerk's notification has not been served ({rule.cite}). Posting alone starts no time to correct.",
        )
    return Cure(indirect)
