"""What the village offers today, for the pages and the form that people read before they apply."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from django.utils import timezone

from ordinances.conditions import applies
from ordinances.permit_rules import PermitRules
from permits.applications.models import Application
from records.village.models import Village


@dataclass(frozen=True)
class Offer:
    rules: PermitRules
    fee: Decimal | None
    period: str
    right_of_entry: dict[str, str]


def offer(village: Village) -> list[Offer]:
    pack = village.pack()
    return [
        Offer(
            rules,
            village.fee(key, timezone.localdate()),
            village.period(pack, rules.first_round.decision),
            village.worded(pack, key, rules.right_of_entry),
        )
        for key, rules in pack.permits.items()
    ]


def advice(village: Village, application: Application, facts: Mapping[str, str]) -> list[dict[str, str]]:
    """What else the applicant must do for a site like this."""
    pack = application.pack
    return [
        village.worded(pack, key, clause)
        for key, rules in application.rules.items()
        for clause in rules.advice
        if applies(clause.when, pack.read_facts(facts))
    ]
