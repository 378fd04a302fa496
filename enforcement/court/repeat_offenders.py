"""Whether a responsible party has been in trouble before under another spelling. Staff decide, and say so here."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from accounts.models import User
from enforcement import events
from enforcement.court.forfeitures import counts_as, judgments
from enforcement.court.models import Citation
from enforcement.violations.models import FOUNDED, Violation
from records.moves import Move
from records.projects.models import Party
from records.refusals import Refusal
from records.search.matching import identity, likely_matches, why_alike

IDENTIFY = Move[Violation](
    "identify_party", "Say whether this is the same person or firm", ["enforce", "inspect", "intake"], FOUNDED
)


@dataclass(frozen=True)
class Lookalike:
    """Someone named in another violation who may be this `party`, with what a court has found against them."""

    party: Party
    other: Party
    why: str
    judged: list[Citation]
    is_told_apart: bool

    @property
    def key(self) -> str:
        return f"{self.party.pk}-{self.other.pk}"

    @property
    def is_counted(self) -> bool:
        """Whether their judgments are already taken to be the party's."""
        return counts_as(self.party, self.other) and not self.is_told_apart

    @property
    def question(self) -> str:
        text = f"{self.party} may be {self.other} ({self.why})"
        if self.judged:
            return f"{text}, against whom a court gave judgment on citation {self.judged[-1].number}."
        return f"{text}, who is named in another violation."


def lookalikes(violation: Violation) -> list[Lookalike]:
    """For each responsible party, the people in other violations who resemble them and are not linked to them."""
    if violation.state not in FOUNDED or not violation.responsible:
        return []
    namings = Violation.parties.through.objects.filter(party=OuterRef("pk"), violation__state__in=FOUNDED)
    named = Party.objects.filter(Exists(namings.exclude(violation=violation)))
    adjudged = judgments()
    here = {identity(party) for party in violation.responsible}
    strangers = {identity(other) for other in violation.told_apart.all()}
    found = []
    for party in violation.responsible:
        # The judged are few, so each is compared. That also finds another name at the same address.
        others = [citation.party for citation in adjudged if why_alike(party, citation.party)]
        others.extend(match.party for match in likely_matches(party, named))
        seen = set(here)
        for other in others:
            if identity(other) in seen:
                continue
            seen.add(identity(other))
            judged = [citation for citation in adjudged if identity(citation.party) == identity(other)]
            found.append(Lookalike(party, other, why_alike(party, other), judged, identity(other) in strangers))
    return found


def unsettled(violation: Violation, party: Party | None = None) -> list[Lookalike]:
    """The lookalikes whose judgments would raise the range, and about whom nobody has yet decided."""
    rule = violation.powers.forfeiture
    if not (rule and rule.repeat):
        return []
    open_questions = []
    for alike in lookalikes(violation):
        if alike.judged and not (alike.is_counted or alike.is_told_apart) and party in (None, alike.party):
            open_questions.append(alike)
    return open_questions


def identify(violation: Violation, *, by: User, pair: str, is_same: bool, reason: str) -> None:
    """Record whether a responsible party is a lookalike, given by its `key`.

    The two records are linked as by a merge, which the party's page can undo. Each keeps its own name and address.
    """
    with IDENTIFY.making(violation, by=by) as act:
        offered = {alike.key: alike for alike in lookalikes(violation)}
        if pair not in offered:
            raise Refusal("Those two records have already been linked, or are no longer alike.")
        party, other = offered[pair].party, offered[pair].other
        if is_same:
            violation.told_apart.remove(other)
            records = Party.objects.filter(Q(pk=identity(party)) | Q(same_as=identity(party)))
            records.update(same_as=identity(other))
        else:
            violation.told_apart.add(other)
        event = events.SAME_PARTY if is_same else events.OTHER_PARTY
        act.record(event, number=violation.number, name=str(party), other=str(other), reason=reason)
