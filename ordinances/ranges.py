"""A figure that may not be known, as the least and the most that it could be. No figure is ever below zero."""

from dataclasses import dataclass
from decimal import Decimal

ZERO, ENDLESS = Decimal(0), Decimal("Infinity")


@dataclass(frozen=True)
class Range:
    least: Decimal = ZERO
    most: Decimal = ENDLESS

    @classmethod
    def of(cls, value: Decimal) -> "Range":
        return cls(value, value)

    @classmethod
    def spanning(cls, ranges: list["Range"]) -> "Range":
        return cls(min(one.least for one in ranges), max(one.most for one in ranges))

    @property
    def exact(self) -> Decimal | None:
        return self.least if self.least == self.most < ENDLESS else None

    def plus(self, other: "Range") -> "Range":
        return Range(self.least + other.least, self.most + other.most)

    def times(self, other: "Range") -> "Range":
        least, most = ((a * b if a and b else ZERO) for a, b in ((self.least, other.least), (self.most, other.most)))
        return Range(least, most)

    def over(self, other: "Range") -> "Range":
        if not self.most:
            return Range.of(ZERO)
        if self.least and not other.most:
            return Range.of(ENDLESS)
        least = self.least / other.most if ZERO < other.most < ENDLESS else ZERO
        return Range(least, self.most / other.least if ZERO < other.least < ENDLESS else ENDLESS)

    def greater(self, other: "Range") -> "Range":
        return Range(max(self.least, other.least), max(self.most, other.most))

    def lesser(self, other: "Range") -> "Range":
        return Range(min(self.least, other.least), min(self.most, other.most))

    def more_than(self, other: "Range") -> bool | None:
        if self.least > other.most:
            return True
        return False if self.most <= other.least else None

    def less_than(self, other: "Range") -> bool | None:
        return other.more_than(self)

    def at_most(self, other: "Range") -> bool | None:
        return None if (more := self.more_than(other)) is None else not more

    def at_least(self, other: "Range") -> bool | None:
        return other.at_most(self)

    def exactly(self, other: "Range") -> bool | None:
        sides = {self.at_least(other), self.at_most(other)}
        return False if False in sides else None if None in sides else True
