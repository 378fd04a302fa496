"""Conditions and sums on a site's facts. They are data, never code, and three-valued: an unknown fact is not zero."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import reduce
from typing import TYPE_CHECKING, Annotated, Any, Self, TypeVar

from pydantic import Field, model_validator

from ordinances.model import Key, Strict
from ordinances.ranges import ZERO, Range

if TYPE_CHECKING:
    from ordinances.known import Known

COMPARISONS = ("more_than", "at_least", "less_than", "at_most", "exactly")
FOLDS = {
    "sum": Range.plus,
    "product": Range.times,
    "ratio": Range.over,
    "greatest": Range.greater,
    "least": Range.lesser,
}
Figure = Annotated[Decimal, Field(ge=0)]


def any_of(answers: Iterable[bool | None]) -> bool | None:
    found = set(answers)
    return True if True in found else None if None in found else False


def opposite(answer: bool | None) -> bool | None:
    return None if answer is None else not answer


class Condition(Strict):
    """One of `all`, `any`, `not`, `given`, `some` with `where`, or a `fact`. A bare name is a yes-or-no fact."""

    every: tuple["Condition", ...] | None = Field(None, alias="all", min_length=1)
    either: tuple["Condition", ...] | None = Field(None, alias="any", min_length=1)
    negated: "Condition | None" = Field(None, alias="not")
    given: Key | None = None
    some: Key | None = None
    where: "Condition | None" = None
    fact: Key | None = None
    among: tuple[str, ...] | None = Field(None, alias="is", min_length=1)
    more_than: "Quantity | None" = None
    at_least: "Quantity | None" = None
    less_than: "Quantity | None" = None
    at_most: "Quantity | None" = None
    exactly: "Quantity | None" = None

    @model_validator(mode="before")
    @classmethod
    def _short_forms(cls, given: Any) -> Any:
        if isinstance(given, dict) and isinstance(given.get("is"), str):
            return given | {"is": [given["is"]]}
        return {"fact": given} if isinstance(given, str) else given

    @model_validator(mode="after")
    def _one_test(self) -> Self:
        shapes = [self.every, self.either, self.negated, self.given, self.some, self.fact]
        tests = sum(getattr(self, name) is not None for name in (*COMPARISONS, "among"))
        if sum(map(bool, shapes)) != 1 or tests > bool(self.fact) or bool(self.some) != bool(self.where):
            raise ValueError("give one of all, any, not, given, some with where, or a fact with at most one test")
        return self

    @property
    def comparison(self) -> "tuple[str, Quantity] | None":
        return next(((name, limit) for name in COMPARISONS if (limit := getattr(self, name))), None)

    @property
    def parts(self) -> tuple["Condition", ...]:
        return self.every or self.either or ((self.negated,) if self.negated else ())

    def holds(self, known: "Known") -> bool | None:
        """None when the answer turns on a fact that is not known."""
        if self.fact and self.comparison:
            name, limit = self.comparison
            answer: bool | None = getattr(known.range(self.fact), name)(limit.range(known))
            return answer
        if self.fact:
            value = known.value(self.fact)
            return None if value is None else value in self.among if self.among else value is True
        if self.given:
            may_yet_be = known.asking and known.declared[self.given].of != "record"
            return True if known.value(self.given) is not None else None if may_yet_be else False
        if self.some and self.where:
            rows = known.rows(self.some)
            return None if rows is None else any_of(self.where.holds(row) for row in rows)
        if self.either:
            return any_of(part.holds(known) for part in self.either)
        if self.negated:
            return opposite(self.negated.holds(known))
        return opposite(any_of(opposite(part.holds(known)) for part in self.parts))

    def wanted(self, known: "Known") -> Iterator[str]:
        """The unknown facts that could still decide it."""
        if self.holds(known) is None:
            yield from known.wanted(self.fact or self.given or self.some or "")
            for part in self.parts:
                yield from part.wanted(known)
            if self.comparison:
                yield from self.comparison[1].wanted(known)

    def leaves(self) -> Iterator["Condition"]:
        """Its tests of single facts, in the order written."""
        if self.fact:
            yield self
        for part in self.parts or filter(None, [self.where]):
            yield from part.leaves()


class Conditional(Strict):
    """An entry that applies only `when` something is so; with no `when`, always."""

    when: Condition | None = None

    def applies(self, known: "Known") -> bool:
        return self.when is None or self.when.holds(known) is True

    def wanted(self, known: "Known") -> Iterator[str]:
        return self.when.wanted(known) if self.when else iter(())


Entry = TypeVar("Entry", bound=Conditional)


def candidates(entries: Iterable[Entry], known: "Known") -> list[Entry]:
    """Of a list in which the first match wins, those that could be the one. The last is certain, if any is."""
    found = []
    for entry in entries:
        if entry.when is None or entry.when.holds(known) is not False:
            found.append(entry)
            if entry.applies(known):
                break
    return found


class Band(Conditional):
    then: "Quantity"


class Quantity(Strict):
    """A number, a fact's name, a fold of several, the first of some `bands`, a `table` lookup, or a `total` of rows."""

    number: Figure | None = None
    fact: Key | None = None
    sum: tuple["Quantity", ...] | None = None
    product: tuple["Quantity", ...] | None = None
    ratio: tuple["Quantity", "Quantity"] | None = None
    greatest: tuple["Quantity", ...] | None = None
    least: tuple["Quantity", ...] | None = None
    bands: tuple[Band, ...] | None = None
    by: Key | None = None
    table: dict[str, "Quantity"] | None = None
    total: "Quantity | None" = None
    over: Key | None = None

    @model_validator(mode="before")
    @classmethod
    def _short_forms(cls, given: Any) -> Any:
        return given if isinstance(given, dict) else {"fact" if isinstance(given, str) else "number": given}

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        shapes = [
            self.number is not None,
            self.fact,
            self.bands,
            self.table,
            self.total,
            *(getattr(self, n) for n in FOLDS),
        ]
        if sum(map(bool, shapes)) != 1 or bool(self.by) != bool(self.table) or bool(self.over) != bool(self.total):
            raise ValueError(
                f"give a number, a fact, bands, by with table, total with over, or one of {', '.join(FOLDS)}"
            )
        if self.bands and self.bands[-1].when:
            raise ValueError("the last band takes whatever is left, so it has no `when`")
        return self

    def range(self, known: "Known") -> Range:
        if self.number is not None:
            return Range.of(self.number)
        if self.fact:
            return known.range(self.fact)
        if self.total and self.over:
            rows = known.rows(self.over)
            return Range() if rows is None else reduce(Range.plus, map(self.total.range, rows), Range.of(ZERO))
        ranges = [part.range(known) for part in self._parts(known)]
        fold = next((FOLDS[name] for name in FOLDS if getattr(self, name)), None)
        return reduce(fold, ranges) if fold else Range.spanning(ranges or [Range()])

    def _parts(self, known: "Known") -> list["Quantity"]:
        """A fold's terms, or the bands or entries that could be the one."""
        if self.table and self.by:
            chosen = known.value(self.by)
            return [entry for key, entry in self.table.items() if chosen in (None, key)]
        if self.bands:
            return [band.then for band in candidates(self.bands, known)]
        return next((list(terms) for name in FOLDS if (terms := getattr(self, name))), [])

    def wanted(self, known: "Known") -> Iterator[str]:
        if self.range(known).exact is None:
            yield from known.wanted(self.fact or self.by or self.over or "")
            for band in candidates(self.bands or (), known):
                yield from band.wanted(known)
            for part in self._parts(known):
                yield from part.wanted(known)
