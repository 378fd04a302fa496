"""Making a permit and its document. These functions are used inside actions."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from ordinances.wisconsin import local_day
from permits.agreements import drafting as agreements
from permits.issued import document
from permits.issued.authorization import stated_authorization_end as stated_authorization_end
from permits.issued.models import Permit
from permits.practices.listing import list_practices
from permits.review.models import Review
from records.act import Act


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

    permit.last_day = None
    if term := document.term_of(act, permit):
        term_ends = max(local_day(term.due), authorization_ends or date.min)
        permit.last_day = term_ends + timedelta(permit.extended_days)

    added = list(added_conditions)
    if not deemed:
        added = document.stricter_requirements(review) + added
    permit.added_conditions = list(added_conditions)
    permit.conditions = document.clauses_that_apply(act, review, rules.conditions)
    permit.conditions += [{"text": text, "cite": rules.cites.added_conditions} for text in added]

    document.write(act, permit, replaced, **context)
    return permit


def take_effect(act: Act, review: Review) -> None:
    """Put the permit in force, once the applicant has been told of the approval or it is deemed approved."""
    permit = review.granted
    permit.take_effect()
    permit.save()
    if not review.rules.steps.issue:
        agreements.approve(act, review)
    list_practices(permit)
