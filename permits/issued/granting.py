"""Making a permit and its paper, inside an action."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from ordinances.wisconsin import local_day, start_of
from permits import paper_kinds
from permits.agreements import drafting as agreements
from permits.agreements.models import Agreement
from permits.issued.models import Permit
from permits.letters import how_to_appeal
from permits.practices.listing import list_practices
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
    **context: Any,
) -> Permit:
    """The term runs from the day of issue, for the ordinance's period or the other authorization if that is longer."""
    permit: Permit = getattr(review, "granted", None) or Permit(review=review, number=review.number)
    replaced = permit.paper if permit.stands else None
    if not replaced:
        permit.issued_on, permit.extended_days = act.day, 0
    pack, rules, village = review.pack, review.rules, act.village

    term = counted(village, pack, rules.term.clock, start_of(permit.issued_on)) if rules.term else None
    stricter = [] if deemed else [one.text for one in review.requirements.filter(withdrawn=False).order_by("id")]
    standard, notices = (
        [village.worded(pack, review.permit_kind, clause) for clause in clauses if clause.applies(review.known)]
        for clauses in (rules.conditions, rules.notices)
    )
    term_ends = max(local_day(term.due), authorization_ends or date.min) if term else None
    permit.last_day = term_ends + timedelta(permit.extended_days) if term_ends else None
    permit.deemed, permit.inspections = deemed, review.report.get("inspections")
    permit.added_conditions = list(added_conditions)
    added = [*stricter, *added_conditions]
    permit.conditions = standard + [{"text": text, "cite": rules.cites.added_conditions} for text in added]
    address = village.link(permit.public_url)
    permit.paper = issue(
        act,
        paper_kinds.DEEMED_APPROVAL if deemed else paper_kinds.PERMIT,
        f"{'Record of deemed approval' if deemed else rules.name} {review.number}",
        about=review.number,
        review=review,
        permit=permit,
        term=term,
        follows_authorization=term and term_ends != local_day(term.due),
        standard=standard,
        added=added,
        relieved=[row for row in review.evaluation if row["relieved"]],
        notices=notices,
        appeal=how_to_appeal(act, pack, review.permit_kind),
        facts=review.site.spelled(key for key, fact in pack.facts.items() if fact.always and review.site.value(key)),
        plans=review.plan.documents.order_by("id"),
        answers=review.notices.exclude(answered_at=None).order_by("id"),
        replaced=replaced,
        recorded=[one for one in Agreement.objects.of(act.project) if one.recorded_on and one.rules.recording],
        public_page=address,
        qr_code=qr_code(address),
        **context,
    )
    permit.save()
    return permit


def take_effect(act: Act, review: Review) -> None:
    """The applicant has been told of the approval, or it is deemed."""
    permit = review.granted
    permit.take_effect()
    permit.save()
    if not review.rules.steps.issue:
        agreements.approve(act, review)
    list_practices(permit)
