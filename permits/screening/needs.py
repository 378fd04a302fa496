"""What a project needs: the pack's screening, with the village's determinations and what has been applied for."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from django.utils import timezone

from ordinances.known import Known
from ordinances.pack import Pack
from ordinances.permit_rules import PermitRules
from ordinances.screening import Outcome, Screening
from permits.review.states import CAME_TO_NOTHING, GRANTED
from permits.screening.models import Determination
from records.projects.models import Parcel, Project
from records.village.models import Village

if TYPE_CHECKING:
    from permits.review.models import Review

Kind = Determination.Kind


@dataclass(frozen=True)
class Need:
    permit: str
    rules: PermitRules
    screening: Screening
    settlement: Determination | None = None
    review: "Review | None" = None

    @property
    def outcome(self) -> Outcome:
        if self.settlement:
            return Outcome.REQUIRED if self.settlement.kind == Kind.NEEDED else Outcome.NOT_REQUIRED
        return self.screening.outcome

    @property
    def tone(self) -> str:
        return {Outcome.REQUIRED: "active", Outcome.NOT_REQUIRED: "plain"}.get(self.outcome, "waiting")

    @property
    def still_applies(self) -> list[Any]:
        return [standard for standard in self.rules.standards if standard.key in self.screening.still_applies]

    @property
    def is_applied_for(self) -> bool:
        return self.review is not None and not self.review.came_to_nothing

    @property
    def holds_up_zoning(self) -> str:
        """Why a zoning permit must wait for this one, if it must."""
        name = self.rules.name.lower()
        if self.review and self.review.permit and self.review.permit.was_taken_away:
            return f"the {name} is {self.review.permit.status.lower()}"
        if self.review and self.review.state in GRANTED:
            return ""
        if self.is_applied_for or self.outcome == Outcome.REQUIRED:
            return f"the {name} has not been issued"
        return "" if self.outcome == Outcome.NOT_REQUIRED else f"it is not settled whether the {name} is needed"


def _last(project: Project | None, permit: str, *kinds: Determination.Kind) -> Determination | None:
    rows = [row for row in project.determinations.all() if row.permit_kind == permit] if project else []
    return max((row for row in rows if row.kind in kinds), key=lambda row: row.pk, default=None)


def known_of(
    project: Project | None, pack: Pack, facts: Mapping[str, Any] | None = None, *, asking: bool = False
) -> Known:
    """The project's own facts, or others in their place, with what the village has determined."""
    if facts is None:
        assert project
        facts = project.facts | {"applicant_is_owner": project.owner == project.applicant}
    determined = {
        rules.determination.fact: row.kind == Kind.RISK
        for key, rules in pack.permits.items()
        if rules.determination and (row := _last(project, key, Kind.RISK, Kind.NO_RISK))
    }
    return pack.known(facts, determined, asking=asking)


def latest_reviews(project: Project) -> dict[str, "Review"]:
    reviews = [review for application in project.applications.all() for review in application.reviews.all()]
    return {review.permit_kind: review for review in sorted(reviews, key=lambda review: review.pk)}


def available(project: Project, pack: Pack) -> list[str]:
    """The permits that can be applied for: those neither under review nor granted, or else lost for good."""
    reviews = latest_reviews(project)
    return [key for key in pack.permits if key not in reviews or reviews[key].came_to_nothing]


def needs(project: Project | None, pack: Pack, known: Known | None = None) -> list[Need]:
    reviews = latest_reviews(project) if project else {}
    found = []
    for key, screening in pack.screen(known or known_of(project, pack)).items():
        # A settlement answers one question. It lapses if that changes, or if a risk is determined afterwards.
        last = _last(project, key, Kind.NEEDED, Kind.NOT_NEEDED, Kind.RISK)
        settlement = last if last and last.question and last.question == screening.open_question else None
        found.append(Need(key, pack.permits[key], screening, settlement, reviews.get(key)))
    return found


def zoning_waits_for(project: Project, pack: Pack) -> list[str] | None:
    """Why a zoning or building permit must wait. None where all that is known of the project is from the old log."""
    reviews = latest_reviews(project).values()
    if reviews and all(review.application.imported for review in reviews):
        return None
    return [need.holds_up_zoning for need in needs(project, pack) if need.holds_up_zoning]


def open_questions(village: Village, pack: Pack, known: Known) -> list[str]:
    """The facts that can still change an outcome, the plan that is due, or the fee."""
    keys = []
    for key, screening in pack.screen(known).items():
        keys += screening.wanted
        fee = village.fee_line(key, timezone.localdate())
        if fee and fee.rate and screening.outcome != Outcome.NOT_REQUIRED:
            keys += known.wanted(fee.per_fact)
    return [key for key in known.in_order(keys) if pack.facts[key].of == "site"]


def with_earlier_projects(
    pack: Pack, facts: Mapping[str, Any], parcels: Iterable[str], project: Project | None = None
) -> dict[str, Any]:
    """Raise each fact that adds up to at least what the village's files show for these parcels.

    One that was only asked about, or whose every application came to nothing, may never have been built.
    """
    adding = {key: fact.adds_up for key, fact in pack.facts.items() if fact.adds_up}
    others = Project.objects.filter(on_file=True, parcels__key__in=[Parcel.key_of(number) for number in parcels])
    built = [
        other
        for other in others.distinct().prefetch_related("applications__reviews")
        if other != project and any(review.state not in CAME_TO_NOTHING for review in latest_reviews(other).values())
    ]
    raised = dict(facts)
    for key, added in adding.items():
        on_record = sum(Decimal(other.facts.get(added, 0)) for other in built)
        if on_record > Decimal(facts.get(key, 0)):
            raised[key] = str(on_record)
    return raised
