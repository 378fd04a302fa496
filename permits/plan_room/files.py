"""The files that can be opened in a review's plan room."""

from django.http import QueryDict

from accounts.models import User
from permits.plan_room.models import StampedCopy
from permits.plans.files import with_versions
from permits.review.models import Review
from records.documents.models import STAFF_FILES, Document
from records.documents.viewing import Viewing


def files_of(review: Review, user: User) -> list[Document]:
    """The plan as it is now comes first, then the files that it replaced, then the others."""
    kinds = [*review.rules.files, StampedCopy.KIND]

    def position(document: Document) -> tuple[bool, int, int, int]:
        kind = kinds.index(document.kind) if document.kind in kinds else len(kinds)
        return document not in review.plan_files, kind, -document.version, document.pk

    visible = review.project.documents.visible_to(user)
    # An amendment's sheets did not come with the application, and a plan on paper may have been scanned since.
    stamped = review.stamped_copies.filter(superseded=False).values("document")
    others = visible.filter(kind__in=[STAFF_FILES, *review.rules.files], withdrawals=None) | visible.filter(
        pk__in=stamped
    )
    documents = {*review.application.documents.all(), *review.plan_files, *others}
    return sorted(with_versions(documents, review.application.reviews.all()), key=position)


def viewing_of(review: Review, user: User, asked: QueryDict) -> Viewing:
    return Viewing(files_of(review, user), asked)
