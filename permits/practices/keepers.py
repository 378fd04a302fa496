"""Telling those who gain or lose the upkeep of a stormwater practice, and asking who has it once land is sold."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from ordinances import words
from permits.issued.models import permits_on
from permits.practices.models import Practice
from records.act import Act
from records.deadlines.duties import Duty
from records.deadlines.reminders import DUTY
from records.papers.issuing import notify_one
from records.presence import OF_PERMIT, has_any
from records.projects.models import BY_TRANSFER, Party, Project
from records.village.models import Village

# The inspections app adds a function that gives a practice's open deficiencies, in words.
DEFICIENCIES: list[Callable[[Practice], Iterable[str]]] = []


def by_keeper(practices: Iterable[Practice]) -> dict[Party, list[Practice]]:
    kept: dict[Party, list[Practice]] = {}
    for practice in practices:
        kept.setdefault(practice.keeper, []).append(practice)
    return kept


def to_correct(practices: Iterable[Practice]) -> list[str]:
    deficiencies: list[str] = []
    for practice in practices:
        for source in DEFICIENCIES:
            deficiencies += source(practice)
    return deficiencies


def _named(practices: Sequence[Practice]) -> str:
    return words.listed(map(str, practices)) or "this site's stormwater practices"


def _topic(practices: Sequence[Practice]) -> Practice | None:
    return min(practices, key=lambda practice: practice.pk, default=None)


def news_for_new_keeper(practices: Sequence[Practice]) -> str:
    text = f"The village's records now name you as responsible for maintaining {_named(practices)}."
    if deficiencies := to_correct(practices):
        text += f"\n\nAn inspection found these faults, which you must correct:\n\n{words.numbered(deficiencies)}"
    return text


def tell_new_keeper(act: Act, keeper: Party, practices: Sequence[Practice]) -> None:
    notify_one(act, keeper, "Responsibility for maintenance", news_for_new_keeper(practices), topic=_topic(practices))


def release(act: Act, keeper: Party, practices: Sequence[Practice], why: str) -> None:
    text = f"You are released from maintaining {_named(practices)}: the village's records no longer name you. {why}"
    notify_one(act, keeper, "You are no longer responsible for maintenance", text, topic=_topic(practices))


def latest_buyer(project: Project) -> Party | None:
    if not project.has_changed_hands:
        return None
    return project.involvements.filter(capacity__in=BY_TRANSFER).latest("id").party


def buyer_to_settle(practice: Practice) -> Party | None:
    """A buyer who may have taken this practice with the land. The deed decides that, so a person must say."""
    buyer = latest_buyer(practice.project)
    if buyer is None or practice.retired or buyer.pk in (practice.keeper_id, practice.settled_for_id):
        return None
    return buyer


def duties(village: Village, project: Project) -> Iterator[Duty]:
    permits = permits_on(project)
    if not (permits and project.has_changed_hands):
        return
    for permit in permits:
        for practice in permit.practices.order_by("id"):
            if buyer := buyer_to_settle(practice):
                yield Duty(
                    kind=DUTY,
                    subject=practice,
                    label=f"Land was sold to {buyer}. Say whether {practice.keeper} still maintains {practice}",
                    cite=permit.life.maintenance or "",
                    page=practice.get_absolute_url(),
                    owners=permit.rules.roles("review"),
                    about=permit.number,
                    name=f"sold to {buyer.pk}",
                )


def named_on(project: Project) -> Iterator[Party]:
    """Those who maintain the project's practices, so that it is found by their names and they can be written to."""
    if has_any(Practice, project, OF_PERMIT):
        yield from Party.objects.filter(kept__in=Practice.objects.filter(**{OF_PERMIT: project}, retired=False))
