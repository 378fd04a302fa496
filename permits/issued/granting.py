"""Making a permit and its document. These functions are used inside actions."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from ordinances.clauses import Clause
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
    term = review.rules.term
    if not (term and term.or_until):
        return None
    stated = review.site.value(term.or_until)
    if isinstance(stated, date):
        return stated
    return None


def grant(
    act: Act,
    review: Review,
    *,
    deemed: bool,
    authorization_ends: date | None = None,
    added_conditions: Sequence[str] = (),
    **context: Any,
) -> Permit:
    """Make or remake the review's permit, and write its document. `context` is more data for that document.

    The term (`term`) runs from the day of issue, for the ordinance's period or until `authorization_ends` if later.
    """
    pack = review.pack
    rules = review.rules
    permit: Permit = getattr(review, "granted", None) or Permit(review=review, number=review.number)
    replaced = None
    if permit.stands:
        replaced = permit.paper
    if not replaced:
        permit.issued_on = act.day
        permit.extended_days = 0
    permit.deemed = deemed
    permit.inspections = review.report.get("inspections")

    term = None
    follows_authorization = None
    permit.last_day = None
    if rules.term:
        term = counted(act.village, pack, rules.term.clock, start_of(permit.issued_on))
        term_ends = max(local_day(term.due), authorization_ends or date.min)
        follows_authorization = term_ends != local_day(term.due)
        permit.last_day = term_ends + timedelta(permit.extended_days)

    standard = _clauses_that_apply(act, review, rules.conditions)
    added = list(added_conditions)
    if not deemed:
        stricter = review.requirements.filter(withdrawn=False).order_by("id")
        added = [requirement.text for requirement in stricter] + added
    permit.added_conditions = list(added_conditions)
    permit.conditions = standard + [{"text": text, "cite": rules.cites.added_conditions} for text in added]

    if deemed:
        kind = paper_kinds.DEEMED_APPROVAL
        title = f"Record of deemed approval {review.number}"
    else:
        kind = paper_kinds.PERMIT
        title = f"{rules.name} {review.number}"
    address = act.village.link(permit.public_url)
    permit.paper = issue(
        act,
        kind,
        title,
        about=review.number,
        review=review,
        permit=permit,
        term=term,
        follows_authorization=follows_authorization,
        standard=standard,
        added=added,
        relieved=[row for row in review.evaluation if row["relieved"]],
        notices=_clauses_that_apply(act, review, rules.notices),
        appeal=how_to_appeal(act, pack, review.permit_kind),
        facts=review.site.spelled(_facts_to_print(review)),
        plans=review.plan_files,
        answers=review.notices.exclude(answered_at=None).order_by("id"),
        replaced=replaced,
        recorded=_recorded_affidavits(act),
        public_page=address,
        qr_code=qr_code(address),
        **context,
    )
    permit.save()
    return permit


def _clauses_that_apply(act: Act, review: Review, clauses: Sequence[Clause]) -> list[dict[str, str]]:
    """The clauses for this site, in the village's own wording where it has any."""
    worded = []
    for clause in clauses:
        if clause.applies(review.known):
            worded.append(act.village.worded(review.pack, review.permit_kind, clause))
    return worded


def _facts_to_print(review: Review) -> list[str]:
    return [key for key, fact in review.pack.facts.items() if fact.always and review.site.value(key)]


def _recorded_affidavits(act: Act) -> list[Agreement]:
    """What was recorded because the ordinance requires that before a permit issues (`recording`)."""
    agreements_here = Agreement.objects.of(act.project)
    return [agreement for agreement in agreements_here if agreement.recorded_on and agreement.rules.recording]


def take_effect(act: Act, review: Review) -> None:
    """Put the permit in force, once the applicant has been told of the approval or it is deemed approved."""
    permit = review.granted
    permit.take_effect()
    permit.save()
    if not review.rules.steps.issue:
        agreements.approve(act, review)
    list_practices(permit)
