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

    @property
    def concerns(self) -> str:
        """The number of the permit whose work it belongs to. Empty for what belongs to the application."""
        permit = getattr(self, "permit", None)
        return permit.number if permit else ""
