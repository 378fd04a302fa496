"""The abstract model for every row that is filed under a permit's number."""

from permits.of_case import Movable, OfCase
from permits.review.models import Review

__all__ = ["Filed", "Movable", "OfCase"]


class Filed(OfCase):
    """A row that is filed under a review: either its own `review`, or that of its `permit`."""

    class Meta:
        abstract = True

    @property
    def filed_under(self) -> Review:
        review: Review = getattr(self, "permit", self).review  # type: ignore[union-attr]
        return review
