"""What a visit looks at."""

from collections.abc import Collection
from dataclasses import dataclass

from inspections.visits.models import Observation, Visit
from ordinances.clauses import FileKind
from permits.issued.models import Permit
from permits.practices.models import Practice

Result = Observation.Result
OTHER, PHOTO = "other", "photo-"


@dataclass(frozen=True)
class Item:
    """Its `key` stays the same however long a form has been waiting on a phone."""

    key: str
    label: str
    earlier: Observation | None = None
    hint: str = ""
    is_permanent: bool = False

    @property
    def results(self) -> dict[Result, str]:
        if self.earlier:
            return {Result.CORRECTED: Result.CORRECTED.label, Result.DEFICIENT: "Not corrected"}
        return {result: result.label for result in (Result.SOUND, Result.DEFICIENT, Result.NOT_APPLICABLE)}

    @property
    def is_listed(self) -> bool:
        """A control or a practice, which can be marked in order along with the rest."""
        return not self.earlier and self.key != OTHER

    @property
    def photo_kind(self) -> str:
        return (PHOTO + self.key)[:40]

    @property
    def photos(self) -> FileKind:
        return FileKind(label=f"Inspection photo: {self.label}"[:200], required=False)


def items(subject: Permit | Practice, answered: Collection[str] = ()) -> list[Item]:
    """Open deficiencies first. What was `answered` stays, even if it has been settled since the form was opened."""
    deficiencies = Observation.objects.filter(visit__in=Visit.objects.of(subject), result=Result.DEFICIENT)
    still_open = set(Observation.objects.open_at(subject))
    found = [
        Item(f"d{one.pk}", one.label, one) for one in deficiencies if one in still_open or f"d{one.pk}" in answered
    ]
    if isinstance(subject, Practice):
        practices = [subject]
    else:
        assert subject.life.inspections
        found += [Item(f"i-{key}", label) for key, label in subject.life.inspections.items.items()]
        practices = [one for one in subject.practices.order_by("id") if not one.retired or f"p{one.pk}" in answered]
    found += [Item(f"p{one.pk}", one.name, hint=f"{one.kind}. {one.schedule}", is_permanent=True) for one in practices]
    return [*found, Item(OTHER, "Anything else" if found else "The site")]


def kinds(subject: Permit | Practice) -> list[Visit.Kind]:
    if isinstance(subject, Practice):
        return [Visit.Kind.MAINTENANCE]
    assert subject.life.inspections
    has_failed = Observation.objects.filter(visit__in=Visit.objects.of(subject), result=Result.DEFICIENT).exists()
    return [
        Visit.Kind.SITE,
        *[Visit.Kind.RECHECK] * has_failed,
        *[Visit.Kind.FINAL] * bool(subject.life.inspections.final),
    ]
