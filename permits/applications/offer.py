"""What the village offers today, for the pages and papers that people read before they apply."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.utils import timezone

from ordinances import words
from ordinances.clauses import FileKind
from ordinances.known import Known
from ordinances.pack import Pack
from ordinances.permit_rules import PermitRules, PlanPart, Round
from permits.screening.needs import Need
from records.village.models import Village


@dataclass(frozen=True)
class Offer:
    """With a `need`, it is fitted to one site."""

    rules: PermitRules
    fee: str
    period: str
    files: list[FileKind]
    need: Need | None = None
    plan: list[PlanPart] | None = None


def review_period(village: Village, pack: Pack, rules: PermitRules, clocks: Round) -> str:
    period = village.period(pack, clocks.decision)
    return f"a period of at most {period}" if rules.steps.verify else period


def offer(village: Village) -> list[Offer]:
    pack = village.pack()
    return [
        Offer(
            rules,
            fee.in_words(pack) if (fee := village.fee_line(key, timezone.localdate())) else "",
            review_period(village, pack, rules, rules.first_round),
            list(pack.files_for([key]).values()),
        )
        for key, rules in pack.permits.items()
    ]


def offers_for(village: Village, needs: Iterable[Need], known: Known) -> list[Offer]:
    fitted = []
    for general, need in zip(offer(village), needs, strict=True):
        line = village.fee_line(need.permit, timezone.localdate())
        amount = line.for_site(known) if line else None
        fee = words.money(amount) if amount else general.fee
        fitted.append(replace(general, need=need, fee=fee, plan=need.rules.plan_for(known)))
    return fitted


def rights_of_entry(village: Village, pack: Pack, permits: Iterable[str]) -> list[dict[str, str]]:
    return _once(village.worded(pack, key, pack.permits[key].right_of_entry) for key in permits)


def advice(village: Village, pack: Pack, permits: Iterable[str], known: Known) -> list[dict[str, str]]:
    """What else the applicant must do for a site like this."""
    return _once(
        village.worded(pack, key, one) for key in permits for one in pack.permits[key].advice if one.applies(known)
    )


def _once(clauses: Iterable[dict[str, str]]) -> list[dict[str, str]]:
    return list({clause["text"]: clause for clause in clauses}.values())
