"""The two places in which a sketch is drawn."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from django.urls import reverse

from permits.applications.models import Application
from permits.review.states import WITH_APPLICANT
from permits.sketches.board import PAGE, Board, TitleBlock
from records.projects.models import Capacity

if TYPE_CHECKING:
    from permits.review.models import Review

Saved = Mapping[str, Mapping[str, str]]


def in_draft(application: Application, saved: Saved) -> Board | None:
    """It comes before the choice of permits, since what it measures decides them."""
    permit = application.pack.sketched
    if permit is None:
        return None
    site = saved.get("site", {})
    parties = saved.get("parties", {})
    owner = parties.get("owner_name", "")
    if parties.get("applicant_is") == Capacity.OWNER:
        owner = parties.get("applicant_name", "")
    parcels = tuple(number.strip() for number in re.split(r"[,;]", site.get("parcels", "")) if number.strip())
    key = f"{PAGE}-{permit}"
    return Board(
        application=application,
        rules=application.pack.permits[permit],
        key=key,
        url=reverse("draft_sketch", args=[application.pk]),
        tray_name=f"application-{application.pk}",
        title=TitleBlock(site.get("description", "")[:200], site.get("address", "")[:200], parcels[:50], owner[:100]),
        typed=saved.get(key),
        filed={},
    )


def in_revision(review: "Review", saved: Saved, suffix: str, tray_name: str) -> Board | None:
    """Its PDF goes in the tray of the applicant's answer to the village."""
    if not review.rules.sketch:
        return None
    project = review.project
    is_open = review.state in WITH_APPLICANT
    key = f"{PAGE}-{suffix}"
    return Board(
        application=review.application,
        rules=review.rules,
        key=key,
        url=reverse("revised_sketch", args=[review.pk]),
        tray_name=tray_name,
        title=TitleBlock(project.description, project.address, tuple(project.parcel_numbers), str(project.owner or "")),
        typed=saved.get(key) if is_open else None,
        filed=review.plan.sketch,
        is_open=is_open,
    )
