"""A signed letter about one permit, inside an action."""

from typing import Any

from ordinances.permit_rules import Step
from permits.review.models import Review
from records.act import Act
from records.papers.issuing import issue
from records.papers.models import Paper

SIGNING: tuple[Step, ...] = ("review", "secure", "issue", "inspect", "intake")


def letter(act: Act, review: Review, kind: str, title: str, **context: Any) -> Paper:
    assert act.by
    rules = review.rules
    return issue(
        act,
        kind,
        f"{title} {review.number}",
        review=review,
        signer=act.by,
        office=act.by.title_among([role for step in SIGNING for role in rules.roles(step)]),
        appeal=act.village.worded(review.pack, review.permit_kind, rules.appeal),
        **context,
    )
