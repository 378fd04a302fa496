"""Writing a signed letter that says how to appeal. These functions are used inside actions."""

from datetime import datetime
from typing import Any

from django.urls import reverse
from django.utils import timezone

from ordinances.clocks import Clock, Count, count
from ordinances.pack import Pack
from ordinances.permit_rules import Step
from ordinances.roles import Role
from ordinances.wisconsin import local_day
from permits.review.models import Review
from records.act import Act
from records.papers.issuing import issue
from records.papers.kinds import PaperKind
from records.papers.models import Paper
from records.village.models import Village

# A person with several roles signs with the title that they have for one of these steps.
SIGNING: tuple[Step, ...] = ("review", "secure", "issue", "inspect", "enforce", "intake")


def time_to_appeal(village: Village, pack: Pack, decided_at: datetime) -> Count | None:
    """The period in which to appeal a decision, or None where neither the ordinance nor the village has set one."""
    if not pack.appeals:
        return None
    if pack.appeals.clock:
        clock = pack.clocks[pack.appeals.clock]
    elif village.appeal_days:
        clock = Clock(
            cite=pack.appeals.cite, label="Appeal", length=village.appeal_days, unit="days", owed_by="private_party"
        )
    else:
        return None
    return count(clock, decided_at, village.calendar, village.readings(pack))


def how_to_appeal(act: Act, pack: Pack, permit_kind: str) -> dict[str, Any]:
    """The data for a letter's "If you disagree". The period counts from today, which is the letter's date."""
    appeal: dict[str, Any] = {
        **act.village.worded(pack, permit_kind, pack.permits[permit_kind].appeal),
        "under": "",
        "last_day": None,
        "has_members": act.project.members.exists(),
        "link": "",
    }
    if pack.appeals:
        appeal["under"] = permit_kind
        appeal["link"] = act.village.link(reverse("file_appeal", args=[act.project.pk]))
    period = time_to_appeal(act.village, pack, timezone.now())
    if period:
        appeal["last_day"] = local_day(period.due)
    return appeal


def signed(act: Act, pack: Pack, permit_kind: str) -> dict[str, Any]:
    """The data that every signed letter needs: who signs, with which title, and how to appeal."""
    assert act.by
    offices: list[Role] = []
    for step in SIGNING:
        offices.extend(pack.permits[permit_kind].roles(step))
    return {"signer": act.by, "office": act.by.title_among(offices), "appeal": how_to_appeal(act, pack, permit_kind)}


def letter(act: Act, review: Review, kind: PaperKind | str, title: str, **context: Any) -> Paper:
    """Write a signed letter about a review or its permit. `context` is the data that its kind asks for."""
    data = signed(act, review.pack, review.permit_kind)
    data.update(context)
    return issue(act, kind, f"{title} {review.number}", about=review.number, review=review, **data)
