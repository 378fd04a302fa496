"""Making a permit and its paper, inside an action."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from ordinances.wisconsin import local_day, start_of
from permits.issued.models import Permit
from permits.review.models import Review
from records.act import Act
from records.deadlines.setting import counted
from records.papers.issuing import issue, qr_code


def stated_authorization_end(review: Review) -> date | None:
    """The last day of the building permit, as the project's details give it."""
    key = review.rules.term.or_until if review.rules.term else None
    stated = review.site.value(key) if key else None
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

    term = counted(village, pack, rules.term.clock, start_of(issued_on)) if rules.term else None
    stricter = [] if deemed else [one.text for one in review.requirements.filter(withdrawn=False).order_by("id")]
    standard, notices = (
        [village.worded(pack, review.permit_kind, clause) for clause in clauses if clause.applies(review.known)]
        for clauses in (rules.conditions, [*rules.notices, *([] if deemed else [rules.appeal])])
    )
    permit = Permit(
        review=review,
        number=review.number,
        deemed=deemed,
        issued_on=issued_on,
        added_conditions=list(added_conditions),
        last_day=max(local_day(term.due), authorization_ends or date.min) if term else None,
        inspections=review.report.get("inspections"),
        conditions=standard
        + [{"text": text, "cite": rules.cites.added_conditions} for text in (*stricter, *added_conditions)],
    )
    address = village.link(permit.get_absolute_url())
    permit.paper = issue(
        act,
        "deemed_approval" if deemed else "permit",
        f"{'Record of deemed approval' if deemed else rules.name} {review.number}",
        review=review,
        permit=permit,
        term=term,
        follows_authorization=term and permit.last_day != local_day(term.due),
        standard=standard,
        added=[*stricter, *added_conditions],
        relieved=[row for row in review.evaluation if row["relieved"]],
        notices=notices,
        facts=review.site.spelled(key for key, fact in pack.facts.items() if fact.always and review.site.value(key)),
        plans=review.plan.documents.order_by("id"),
        answers=review.notices.exclude(answered_at=None).order_by("id"),
        replaces=replaces,
        public_page=address,
        qr_code=qr_code(address),
        **context,
    )
    permit.save()
    return permit
