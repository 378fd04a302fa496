"""Signing a paper, and saying how to appeal it, inside an action."""

from datetime import datetime
from typing import Any

from django.urls import reverse
from django.utils import timezone

from ordinances.clocks import Clock, Count, count
from ordinances.pack import Pack
from ordinances.permit_rules import Step
from ordinances.wisconsin import local_day
from permits.review.models import Review
from records.act import Act
from records.papers.issuing import issue
from records.papers.kinds import PaperKind
from records.papers.models import Paper
from records.village.models import Village

SIGNING: tuple[Step, ...] = ("review", "secure", "issue", "inspect", "enforce", "intake")


def time_to_appeal(village: Village, pack: Pack, decided_at: datetime) -> Count | None:
    """None where neither the ordinance nor the village has set one."""
    if pack.appeals and pack.appeals.clock:
        clock = pack.clocks[pack.appeals.clock]
    elif pack.appeals and village.appeal_days:
        clock = Clock(
            cite=pack.appeals.cite, label="Appeal", length=village.appeal_days, unit="days", owed_by="private_party"
        )
    else:
        return None
    return count(clock, decided_at, village.calendar, village.readings(pack))


def how_to_appeal(act: Act, pack: Pack, permit_kind: str) -> dict[str, Any]:
    """From today, which is the date that the paper will carry."""
    period = time_to_appeal(act.village, pack, timezone.now())
    return {
        **act.village.worded(pack, permit_kind, pack.permits[permit_kind].appeal),
        "under": permit_kind if pack.appeals else "",
        "last_day": local_day(period.due) if period else None,
        "has_members": act.project.members.exists(),
        "link": act.village.link(reverse("file_appeal", args=[act.project.pk])) if pack.appeals else "",
    }


def signed(act: Act, pack: Pack, permit_kind: str) -> dict[str, Any]:
    assert act.by
    offices = [role for step in SIGNING for role in pack.permits[permit_kind].roles(step)]
    return {"signer": act.by, "office": act.by.title_among(offices), "appeal": how_to_appeal(act, pack, permit_kind)}


def letter(act: Act, review: Review, kind: PaperKind | str, title: str, **context: Any) -> Paper:
    signing = signed(act, review.pack, review.permit_kind)
    return issue(act, kind, f"{title} {review.number}", about=review.number, review=review, **signing | context)
