"""Each permit's fee, review period and required files today, for people who have not applied yet."""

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
    """What it takes to get one permit. With a `need`, the fee and the plan are those of one site."""

    rules: PermitRules
    fee: str
    period: str
    files: list[FileKind]
    need: Need | None = None
    plan: list[PlanPart] | None = None

    @property
    def to_send(self) -> list[str]:
        """The files that must come with an application, in words."""
        labels = []
        for kind in self.files:
            if kind.required and kind.when:
                labels.append(f"{kind.label}, if that applies to you")
            elif kind.required:
                labels.append(kind.label)
        return labels

    @property
    def to_send_online(self) -> str:
        """The same, one to a line, with the maintenance agreement that an online application fills in."""
        lines = self.to_send
        agreement = self.rules.life.agreement
        if agreement and agreement.village_signs:
            lines.append(
                "Maintenance agreement: the village's form is filled in from your plan, or you can send your own"
            )
        return "\n".join(lines)


def review_period(village: Village, pack: Pack, rules: PermitRules, clocks: Round) -> str:
    """How long the review takes, in words. Where the clerk verifies first, the clerk may set a shorter period."""
    period = village.period(pack, clocks.decision)
    if rules.steps.verify:
        return f"a period of at most {period}"
    return period


def offer(village: Village) -> list[Offer]:
    """One for each of the ordinance's permits."""
    pack = village.pack()
    offers = []
    for permit, rules in pack.permits.items():
        fee = ""
        if line := village.fee_line(permit, timezone.localdate()):
            fee = line.in_words(pack)
        period = review_period(village, pack, rules, rules.first_round)
        offers.append(Offer(rules, fee, period, list(pack.files_for([permit]).values())))
    return offers


def offers_for(village: Village, needs: Iterable[Need], known: Known) -> list[Offer]:
    """The offers fitted to one site: its own fee where that can be worked out, and the plan that it needs."""
    fitted = []
    for general, need in zip(offer(village), needs, strict=True):
        fee = general.fee
        line = village.fee_line(need.permit, timezone.localdate())
        if line and (amount := line.for_site(known)):
            fee = words.money(amount)
        fitted.append(replace(general, need=need, fee=fee, plan=need.rules.plan_for(known)))
    return fitted


def rights_of_entry(village: Village, pack: Pack, permits: Iterable[str]) -> list[dict[str, str]]:
    """The notices that the village may enter the property, to which an applicant must agree."""
    return _without_repeats(village.worded(pack, key, pack.permits[key].right_of_entry) for key in permits)


def advice(village: Village, pack: Pack, permits: Iterable[str], known: Known) -> list[dict[str, str]]:
    """What else the applicant must do for a site like this."""
    clauses = []
    for permit in permits:
        for clause in pack.permits[permit].advice:
            if clause.applies(known):
                clauses.append(village.worded(pack, permit, clause))
    return _without_repeats(clauses)


def _without_repeats(clauses: Iterable[dict[str, str]]) -> list[dict[str, str]]:
    """Two permits may have the same clause. It is shown once."""
    by_text = {clause["text"]: clause for clause in clauses}
    return list(by_text.values())
