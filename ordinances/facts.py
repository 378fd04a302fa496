"""What an ordinance needs to know about a site or a plan. Packs declare facts; forms ask for them."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal, InvalidOperation
from typing import Any, Literal, Self

from pydantic import model_validator

from ordinances import words
from ordinances.conditions import Condition, Figure, Quantity
from ordinances.model import Key, Strict, Text

Value = Decimal | date | str | bool | list[dict[str, Any]]
NUMERIC = ("area", "number")
LARGEST = Decimal(10) ** 12
MOST_ROWS = 60


class BadFact(Exception):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field, self.message = field, message


class Fact(Strict):
    """`of` says who gives it: the applicant (of the `site`, the `plan` or a table's `row`), `staff` or the `record`."""

    kind: Literal["area", "number", "yes_no", "choice", "date", "text", "table"]
    label: Text
    question: str = ""
    hint: str = ""
    cite: str = ""
    of: Literal["site", "plan", "row", "staff", "record"] = "site"
    topic: str = ""
    always: bool = False
    optional: bool = False
    unit: str = ""
    long: bool = False
    options: dict[str, Text] = {}
    columns: tuple[Key, ...] = ()
    may_be_empty: bool = False

    # In "Do I need a permit?": alone before the rest, or only once the rest have left it open.
    asked: Literal["first", "last"] | None = None
    # Its words under "Do any of these apply?". A figure that has them is zero unless it is ticked there.
    tick: str = ""
    # There, a yes-or-no is taken as no, without asking, once this is known to be false.
    asked_if: Condition | None = None

    if_absent: Figure | None = None
    most: Figure | None = None
    more_than_zero: bool = False
    at_most: Key | None = None
    at_least: Key | None = None
    # The least that it can be is the sum of this other fact over the parcel's earlier projects.
    adds_up: Key | None = None

    formula: Quantity | None = None
    means: Condition | None = None

    @model_validator(mode="after")
    def _parts_fit_the_kind(self) -> Self:
        if (self.kind == "choice") != bool(self.options) or (self.kind == "table") != bool(self.columns):
            raise ValueError("a choice, and only a choice, has options; a table, and only a table, has columns")
        if (self.formula and self.kind not in NUMERIC) or (self.means and self.kind != "yes_no"):
            raise ValueError("a formula makes an area or a number, and `means` makes a yes_no")
        if (self.asked_if and self.kind != "yes_no") or (self.tick and self.kind not in (*NUMERIC, "yes_no")):
            raise ValueError("`asked_if` is for a yes_no, and `tick` for a yes_no, an area or a number")
        if self.kind == "table" and self.of != "plan":
            raise ValueError("a table is part of a plan, so it needs `of: plan`")
        return self

    @property
    def is_derived(self) -> bool:
        return bool(self.formula or self.means)

    def spell(self, value: Value | None) -> str:
        if isinstance(value, Decimal) and self.unit == "dollars":
            return words.money(value)
        if isinstance(value, bool):
            return "Yes" if value else "No"
        if isinstance(value, date):
            return words.day(value)
        if isinstance(value, Decimal):
            return words.area(value) if self.kind == "area" else words.measure(value, self.unit)
        return self.options.get(value, value) if isinstance(value, str) else "Not given"


def read(declared: Mapping[str, Fact], given: Mapping[str, Any], columns: tuple[str, ...] = ()) -> dict[str, Value]:
    """Facts from JSON. A null is left out, as unknown. Anything else that cannot be used is refused by name."""
    values = {}
    for key, raw in given.items():
        fact = declared.get(key)
        if fact is None or fact.is_derived or (key not in columns if columns else fact.of == "row"):
            raise BadFact(key, f"There is no fact {key!r} to give here.")
        if raw is not None:
            values[key] = _value(declared, key, raw)
    return values


def _value(declared: Mapping[str, Fact], key: str, raw: Any) -> Value:
    fact = declared[key]
    if fact.kind in NUMERIC:
        return _number(fact, key, raw)
    if fact.kind == "table" and isinstance(raw, list) and all(isinstance(row, dict) for row in raw):
        if len(raw) > MOST_ROWS:
            raise BadFact(key, f"Give at most {MOST_ROWS} rows.")
        return [read(declared, row, fact.columns) for row in raw]
    if (fact.kind, type(raw)) in (("yes_no", bool), ("text", str)) or (isinstance(raw, str) and raw in fact.options):
        return raw  # type: ignore[no-any-return]
    if fact.kind == "date":
        try:
            return date.fromisoformat(str(raw))
        except ValueError:
            pass
    expected = {
        "yes_no": "true or false",
        "date": "a date such as 2027-03-01",
        "table": "a list of rows",
        "text": "text",
    }
    raise BadFact(key, f"{raw!r} is not {expected.get(fact.kind) or 'one of: ' + ', '.join(fact.options)}.")


def _number(fact: Fact, key: str, raw: Any) -> Decimal:
    try:
        number = Decimal(str(raw))
    except InvalidOperation:
        number = Decimal("NaN")
    if not number.is_finite() or (number and number.adjusted() < -12):
        raise BadFact(key, f"{raw!r} is not a number.")
    if not 0 <= number <= (fact.most or LARGEST):
        raise BadFact(key, f"{fact.label} must be from 0 to {words.number(fact.most or LARGEST)}.")
    return number


def stored(values: Mapping[str, Any]) -> dict[str, Any]:
    """Facts as JSON. Figures are kept as text, so that nothing is rounded."""
    return {
        key: [stored(row) for row in value]
        if isinstance(value, list)
        else value
        if isinstance(value, bool)
        else str(value)
        for key, value in values.items()
        if value is not None and value != ""
    }


def contradictions(declared: Mapping[str, Fact], values: Mapping[str, Any]) -> dict[str, str]:
    """A message for each fact that cannot be true together with another."""
    found = {}
    for key, fact in declared.items():
        value, most, least = (values.get(name or "") for name in (key, fact.at_most, fact.at_least))
        is_date = fact.kind == "date"
        if value and most and value > most:
            other, relation = declared[fact.at_most or ""], f"{'after' if is_date else 'more than'} the"
            found[key] = f"This cannot be {relation} {other.label.lower()}, {fact.spell(most)}."
        if value and least and value < least:
            other, relation = declared[fact.at_least or ""], f"{'before' if is_date else 'less than'} the"
            found[key] = f"This cannot be {relation} {other.label.lower()}, {fact.spell(least)}."
    return found
