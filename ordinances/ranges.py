"""A figure that may not be known, as the least and the most that it could be. No figure is ever below zero."""

from dataclasses import dataclass
from decimal import Decimal

ZERO = Decimal(0)
ENDLESS = Decimal("Infinity")


def _product(first: Decimal, second: Decimal) -> Decimal:
    if not first or not second:
        return ZERO  # Decimal refuses to multiply zero by infinity.
    return first * second


@dataclass(frozen=True)
class Range:
    """`Range()` is a wholly unknown figure. A comparison gives None when the answer depends on the true value."""

    least: Decimal = ZERO
    most: Decimal = ENDLESS

    @classmethod
    def of(cls, value: Decimal) -> "Range":
        return cls(value, value)

    @classmethod
    def spanning(cls, ranges: list["Range"]) -> "Range":
        """The narrowest range that contains all of these."""
        return cls(min(part.least for part in ranges), max(part.most for part in ranges))

    @property
    def exact(self) -> Decimal | None:
        """The figure itself, if it is known."""
        if self.least == self.most < ENDLESS:
            return self.least
        return None

    def plus(self, other: "Range") -> "Range":
        return Range(self.least + other.least, self.most + other.most)

    def times(self, other: "Range") -> "Range":
        return Range(_product(self.least, other.least), _product(self.most, other.most))

    def over(self, other: "Range") -> "Range":
        """Division. Zero divided by anything is zero, and anything else divided by zero is endless."""
        if not self.most:
            return Range.of(ZERO)
        if self.least and not other.most:
            return Range.of(ENDLESS)
        least, most = ZERO, ENDLESS
        if ZERO < other.most < ENDLESS:
            least = self.least / other.most
        if ZERO < other.least < ENDLESS:
            most = self.most / other.least
        return Range(least, most)

    def greater(self, other: "Range") -> "Range":
        return Range(max(self.least, other.least), max(self.most, other.most))

    def lesser(self, other: "Range") -> "Range":
        return Range(min(self.least, other.least), min(self.most, other.most))

    def more_than(self, other: "Range") -> bool | None:
        if self.least > other.most:
            return True
        if self.most <= other.least:
            return False
        return None

    def less_than(self, other: "Range") -> bool | None:
        return other.more_than(self)

    def at_most(self, other: "Range") -> bool | None:
        is_more = self.more_than(other)
        if is_more is None:
            return None
        return not is_more

    def at_least(self, other: "Range") -> bool | None:
        return other.at_most(self)

    def exactly(self, other: "Range") -> bool | None:
        sides = {self.at_least(other), self.at_most(other)}
        if False in sides:
            return False
        if None in sides:
            return None
        return True
