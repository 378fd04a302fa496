"""Making a permit and its paper, inside an action."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from ordinances.conditions import applies
from ordinances.wisconsin import local_day, start_of
from permits.issued.models import Permit
from permits.review.models import Review
from records.act import Act
from records.deadlines.setting import counted
from records.papers.issuing import issue, qr_code


def stated_authorization_end(review: Review) -> date | None:
    """The last day of the building permit, as the project's details give it."""
    stated = review.pack.read_facts(review.project.facts).get(review.rules.term.or_until or "")
    return stated if isinstance(stated, date) else None


def grant(
    act: Act,
    review: Review,
    *,
    deemed: bool,
    authorization_ends: date | None = None,
    added_conditions: Sequence[str] = (),
    replaces: Permit | None = None,
    **context: Any,
) -> Permit:
    """The term runs from the day of issue, for the ordinance's period or the other authorization if that is longer."""
    issued_on = replaces.issued_on if replaces else act.day
    pack, rules, village = review.pack, review.rules, act.village
    facts = pack.read_facts(act.project.facts)
    term = counted(village, pack, rules.term.clock, start_of(issued_on))
    standard, notices = (
        [village.worded(pack, review.permit_kind, clause) for clause in clauses if applies(clause.when, facts)]
        for clauses in (rules.conditions, [*rules.notices, *([] if deemed else [rules.appeal])])
    )
    permit = Permit(
        review=review,
        number=review.number,
        deemed=deemed,
        issued_on=issued_on,
        added_conditions=list(added_conditions),
        last_day=max(local_day(term.due), authorization_ends or date.min),
        conditions=standard + [{"text": text, "cite": rules.added_conditions_cite} for text in added_conditions],
    )
    address = village.link(permit.get_absolute_url())
    permit.paper = issue(
        act,
        "deemed_approval" if deemed else "permit",
        f"{'Record of deemed approval' if deemed else rules.name} {review.number}",
        review=review,
        permit=permit,
        term=term,
        follows_authorization=permit.last_day > local_day(term.due),
        standard=standard,
        added=added_conditions,
        notices=notices,
        facts=pack.spell_facts(act.project.facts),
        plans=review.application.documents.filter(is_versioned=True).order_by("id"),
        answers=review.notices.exclude(answered_at=None).order_by("id"),
        replaces=replaces,
        public_page=address,
        qr_code=qr_code(address),
        **context,
    )
    permit.save()
    return permit
