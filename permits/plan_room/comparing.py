"""Which sheets changed, were added or were dropped between two versions of a plan."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from django.http import HttpResponse
from django.shortcuts import render

from permits.plan_room.models import room_address
from permits.plans.models import Plan
from permits.review.models import Review
from records.access import STAFF, Who, fetch
from records.documents.drawing.limits import CannotDraw
from records.documents.models import Document
from records.documents.sheets import Sheet, sheets_of
from records.documents.viewing import PATIENCE
from records.request import Request

READERS = Who(STAFF.roles, members=True)


@dataclass(frozen=True)
class Pair:
    old: Sheet | None
    new: Sheet | None

    @property
    def sheet(self) -> Sheet:
        sheet = self.new or self.old
        assert sheet
        return sheet

    @property
    def verdict(self) -> str:
        if self.old is None:
            return "Added"
        if self.new is None:
            return "Dropped"
        return "Unchanged" if self.old.fingerprint() == self.new.fingerprint() else "Changed"

    @property
    def tone(self) -> str:
        return {"Added": "active", "Dropped": "alarm", "Changed": "waiting"}.get(self.verdict, "plain")


@dataclass
class Comparison:
    """It has no `pairs` until no sheet is left `unread`. A file that is in both versions is `kept`."""

    pairs: list[Pair] = field(default_factory=list)
    kept: list[Document] = field(default_factory=list)
    not_compared: list[str] = field(default_factory=list)
    unread: int = 0


def compare(old: Plan, new: Plan) -> Comparison:
    """Reading a large set takes longer than one request may. What was read is kept, so asking again goes on."""
    before, after = list(old.documents.order_by("id")), list(new.documents.order_by("id"))
    comparison = Comparison(kept=[document for document in after if document in before])
    give_up_at = time.monotonic() + PATIENCE
    old_sheets = _read([document for document in before if document not in after], comparison, give_up_at)
    new_sheets = _read([document for document in after if document not in before], comparison, give_up_at)
    if not comparison.unread:
        comparison.pairs = paired(old_sheets, new_sheets)
    return comparison


def _read(documents: Iterable[Document], comparison: Comparison, give_up_at: float) -> list[Sheet]:
    read = []
    for document in documents:
        try:
            sheets = sheets_of(document)
        except CannotDraw as why:
            comparison.not_compared.append(f"“{document}”, because {why}.")
            continue
        for sheet in sheets:
            if time.monotonic() > give_up_at:
                comparison.unread += 1
                continue
            try:
                sheet.numbered().fingerprint()
            except CannotDraw as why:
                comparison.not_compared.append(f"{sheet} of “{document}”, because {why}.")
            else:
                read.append(sheet)
    return read


def _same_look(old: Sheet, new: Sheet) -> bool:
    return old.fingerprint() == new.fingerprint()


def _same_number(old: Sheet, new: Sheet) -> bool:
    return new.is_numbered(old.number)


def _same_file_name(old: Sheet, new: Sheet) -> bool:
    return old.document.name == new.document.name and _cannot_be_told_apart(old, new)


def _cannot_be_told_apart(old: Sheet, new: Sheet) -> bool:
    return not (old.number and new.number) and old.document.kind == new.document.kind


# The surest sign first. Sheets with no numbers are paired in order.
SIGNS: list[Callable[[Sheet, Sheet], bool]] = [_same_look, _same_number, _same_file_name, _cannot_be_told_apart]


def paired(old_sheets: list[Sheet], new_sheets: list[Sheet]) -> list[Pair]:
    """In the new version's order, and then those that were dropped."""
    unpaired = list(old_sheets)
    earlier: dict[Sheet, Sheet] = {}
    for is_match in SIGNS:
        for new in new_sheets:
            old = None if new in earlier else next((old for old in unpaired if is_match(old, new)), None)
            if old:
                earlier[new] = old
                unpaired.remove(old)
    return [Pair(earlier.get(new), new) for new in new_sheets] + [Pair(old, None) for old in unpaired]


def _address(review: Review, pair: Pair) -> str:
    sheet = pair.sheet
    if pair.old and pair.new:
        over = f"{pair.old.document.pk}-{pair.old.page}"
        return room_address(review.pk, sheet.document.pk, sheet.page, over=over)
    return room_address(review.pk, sheet.document.pk, sheet.page)


def comparison_page(request: Request, pk: int) -> HttpResponse:
    """By default, the newest version against the last one that had other files."""
    review = fetch(Review, pk, request.user)
    READERS.require(request.user, review.project)
    plans = list(review.plans.order_by("version").prefetch_related("documents"))
    by_version = {str(plan.version): plan for plan in plans}
    new = by_version.get(request.GET.get("new", ""), plans[-1])
    with_other_files = [plan for plan in plans if set(plan.documents.all()) != set(new.documents.all())]
    old = by_version.get(request.GET.get("old", ""), (with_other_files or plans)[-1])
    old, new = sorted([old, new], key=lambda plan: plan.version)

    comparison = compare(old, new)
    rows = [(pair, _address(review, pair)) for pair in comparison.pairs]
    context = {"review": review, "plans": plans, "old": old, "new": new, "comparison": comparison, "rows": rows}
    response = render(request, "plan_room/comparison.html", context)
    if comparison.unread:
        response["Refresh"] = "1"
    return response
