"""The stamped copy of the approved plan. It is worked out from the permit, so it follows every later change."""

from collections.abc import Iterator
from typing import Any

from django.urls import reverse

from accounts.models import User
from ordinances import words
from permits import events
from permits.changes.models import State as ChangeState
from permits.issued.models import Permit
from permits.issued.models import State as PermitState
from permits.plan_room.models import Stamp, StampedCopy
from permits.review.models import Review
from permits.review.states import DECIDABLE, GRANTED, State
from records import jobs
from records.act import Act
from records.documents.drawing.places import Point
from records.documents.models import Document
from records.documents.sheets import Sheet
from records.moves import Move
from records.presence import OF_REVIEW, has_any
from records.village.models import Village
from ui.prebuilt import Prebuilt

STAMPABLE = [*DECIDABLE, State.PLAN_APPROVED, State.NOT_YET_INFORMED, *GRANTED]
STILL_APPROVED = [PermitState.ACTIVE, PermitState.SUSPENDED, PermitState.CLOSED]


def stamp_of(review: Review) -> Stamp | None:
    """None until it has been placed, and after it has been taken off."""
    return next(iter(_placed_stamp(review)), None)


_placed_stamp = Prebuilt(lambda review: Stamp.objects.filter(review=review).exclude(places={}))


def stampable_files(review: Review) -> list[Document]:
    """A maintenance agreement may be filed with the plan, but is approved and recorded by its own steps.

    A drainage report that was uploaded only to be read is of no kind that the pack names, and is not stamped either.
    """
    kinds = review.rules.files
    return [file for file in review.plan_files if file.kind in kinds and kinds[file.kind].stamped]


PLACE = Move[Review](
    "place_stamp",
    "Place the approval stamp",
    steps=["review", "issue"],
    states=STAMPABLE,
    guard=lambda review: "" if stampable_files(review) else "The plan is on paper, so there is no file to stamp.",
)
LIFT = Move[Review](
    "lift_stamp",
    "Take the stamp off the plan",
    steps=["review", "issue"],
    guard=lambda review: "" if stamp_of(review) else "No stamp has been placed.",
)


def place_stamp(review: Review, middle: Point, *, by: User, only_on: Sheet | None = None) -> None:
    """Say where the stamp goes. It is printed once the permit is in effect, on a copy."""
    with PLACE.making(review, by=by) as act:
        stamp = Stamp.objects.filter(review=review).first() or Stamp(review=review)
        where = "every sheet"
        if only_on and stamp.places:
            stamp.places[f"{only_on.document.pk}/{only_on.page}"] = list(middle)
            where = only_on.name
        else:
            stamp.places = {Stamp.EVERY: list(middle)}
        stamp.by = by
        stamp.save()
        # Placing it again is also how a file that could not be stamped is tried again.
        review.stamped_copies.exclude(why_not="").update(superseded=True)
        act.record(events.STAMP_PLACED, number=review.number, where=where)


def lift_stamp(review: Review, *, by: User, reason: str) -> None:
    """The stamped copies stay in the file, marked as superseded."""
    with LIFT.making(review, by=by) as act:
        Stamp.objects.filter(review=review).update(places={})
        # Until a copy is printed, the applicant must not learn that there was a stamp.
        was_printed = review.stamped_copies.filter(superseded=False).exclude(document=None).exists()
        act.record(events.STAMP_LIFTED if was_printed else events.STAMP_UNPLACED, number=review.number, reason=reason)


def current_copies(review: Review) -> list[StampedCopy]:
    return list(review.stamped_copies.filter(superseded=False).select_related("original", "document").order_by("id"))


def approved_files(review: Review) -> list[Document]:
    """The plan's files, each as its stamped copy if it has one."""
    stamped = {copy.original_id: copy.document for copy in current_copies(review)}
    return [stamped.get(file.pk) or file for file in review.plan_files]


def _wanted(village: Village, stamp: Stamp) -> Iterator[dict[str, Any]]:
    """The columns of each copy that there should be now."""
    review = stamp.review
    permit = review.permit
    # Closing a revoked permit does not approve its plan again.
    if not (stamp.places and permit and permit.before_closing.get("state", permit.state) in STILL_APPROVED):
        return
    says = {
        "village": village.name,
        "permit": f"{review.rules.name} {permit.number}",
        "day": words.day(permit.issued_on),
        "link": village.link(reverse("public_permit", args=[permit.number])),
    }
    for file in stampable_files(review):
        places = {key: at for key, at in stamp.places.items() if key.partition("/")[0] in (Stamp.EVERY, str(file.pk))}
        yield {"original_id": file.pk, "says": says | _verdict_on(file, permit), "places": places}


def _verdict_on(file: Document, permit: Permit) -> dict[str, str]:
    """An amendment's sheet was not approved with the permit, and was not approved at all if it was only noted."""
    decided = permit.changes.filter(documents=file, state__in=[ChangeState.APPROVED, ChangeState.NOTED])
    amendment = decided.exclude(paper=None).order_by("id").last()
    if amendment is None:
        return {"verdict": "Approved by default" if permit.deemed else "Approved", "amended": ""}
    assert amendment.paper
    verdict = "Approved" if amendment.state == ChangeState.APPROVED else "Noted"
    return {"verdict": verdict, "amended": words.day(amendment.paper.issued_at)}


def keep_current(act: Act) -> None:
    """Runs after every action. The copies themselves are made by a job, because that is slow."""
    if not has_any(Stamp, act.project, OF_REVIEW):
        return
    for stamp in Stamp.objects.filter(review__application__project=act.project.pk).select_related("review"):
        wanted = list(_wanted(act.village, stamp))
        for copy in current_copies(stamp.review):
            columns = {"original_id": copy.original_id, "says": copy.says, "places": copy.places}
            if columns in wanted:
                wanted.remove(columns)
            else:
                copy.superseded = True
                copy.save()
        for columns in wanted:
            StampedCopy.objects.create(review=stamp.review, **columns)
            jobs.nudge("stamps")
