"""Finding a comment's sheet again in the plan's newest version."""

from contextlib import suppress

from permits.plan_room.models import Comment
from permits.reading import files as reports
from permits.review.models import Review
from records.documents.drawing.limits import CannotDraw
from records.documents.models import Document
from records.documents.sheets import Sheet, sheets_of


def is_outdated(comment: Comment, review: Review) -> bool:
    if comment.document is None:
        return False
    return comment.document.kind in (*review.rules.files, reports.KIND) and comment.document not in review.plan_files


def carries_to(comment: Comment, sheet: Sheet) -> bool:
    """Whether this sheet of the newest version took the place of the comment's own."""
    if comment.document is None or comment.document.kind != sheet.document.kind:
        return False
    with suppress(CannotDraw):
        sheet.numbered()
    if comment.sheet_number and sheet.number:
        return sheet.is_numbered(comment.sheet_number)
    return comment.page == sheet.page and _took_its_place(sheet.document, comment)


def _took_its_place(newer: Document, comment: Comment) -> bool:
    """It has the same name, or each was the only file of its kind in its version of the plan."""
    if comment.document and newer.name == comment.document.name:
        return True
    own_version = comment.review.plans.filter(documents=comment.document).last()
    files = [*(own_version.documents.all() if own_version else ()), *comment.review.plan_files]
    return [file for file in files if file.kind == newer.kind] == [comment.document, newer]


def newest_sheet(comment: Comment) -> Sheet | None:
    """Its own, unless that has been replaced. None if the newest version has no such sheet, or cannot be drawn."""
    review = comment.review
    if comment.document is None:
        return None
    with suppress(CannotDraw):
        if not is_outdated(comment, review):
            return sheets_of(comment.document)[comment.page - 1]
    for document in reversed(review.plan_files):
        with suppress(CannotDraw):
            # It has most likely kept its page, and reading a title block is slow.
            for sheet in sorted(sheets_of(document), key=lambda sheet: abs(sheet.page - comment.page)):
                if carries_to(comment, sheet):
                    return sheet
    return None
