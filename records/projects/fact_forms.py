"""Forms made from the facts that a pack declares."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from django import forms
from django.utils import timezone

from ordinances import facts
from ordinances.facts import MOST_ROWS, NUMERIC, Fact
from ordinances.known import Known
from ordinances.pack import Pack
from ordinances.references import site_facts
from records.projects import fact_doubts
from ui import fields
from ui.forms import Form

SCALE_UNIT = "feet to the inch"
YES, NO = "yes", "no"


class PackForm(Form):
    def __init__(self, *args: Any, pack: Pack, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.pack = pack


class Tick(forms.CheckboxInput):
    """A checkbox that also understands the "no" that a pair of radio buttons gave to the same question."""

    def __init__(self) -> None:
        super().__init__(check_test=lambda value: value not in (False, None, "", NO))

    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
        return data.get(name) not in (None, "", NO)


class FactsForm(PackForm):
    """Asks for the facts named in `keys`. By default it asks for every fact about the site, and requires only those
    that every application must give.

    With `ticks`, a yes-or-no question is a box that is left empty for no. Otherwise it must be answered outright.
    A table's fields are named like "practices-0-name": its key, the row and the column.
    """

    given: Mapping[str, Any] = {}  # The facts from earlier pages, as they are stored.

    def __init__(
        self,
        *args: Any,
        keys: Sequence[str] | None = None,
        required: Collection[str] | None = None,
        ticks: bool = True,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        declared = self.pack.facts
        if keys is None:
            keys = site_facts(self.pack)
        if required is None:
            required = [key for key in keys if declared[key].always]
        self.keys = keys
        self.needed = required
        self.ticks = ticks
        self.rows: dict[str, int] = {}  # How many rows each table shows.
        for key in keys:
            fact = declared[key]
            if fact.kind == "table":
                self._add_table(key, fact)
            else:
                self.fields[key] = self._field(fact, required=key in required and not fact.optional)

    def _field(self, fact: Fact, required: bool) -> forms.Field:
        label = fact.question or fact.label
        options: dict[str, Any] = {"label": label, "help_text": fact.hint, "required": required}
        match fact.kind:
            case "yes_no" if self.ticks:
                return forms.BooleanField(label=fact.label, help_text=fact.hint, required=False, widget=Tick)
            case "yes_no":
                return fields.Radios(choices=[(YES, "Yes"), (NO, "No")], **options)
            case "choice" if fact.of == "site":
                return fields.Radios(choices=list(fact.options.items()), **options)
            case "choice":
                return forms.ChoiceField(choices=[("", ""), *fact.options.items()], **options)
            case "area":
                return fields.Area(more_than_zero=fact.more_than_zero, **options)
            case "number":
                if fact.unit == "%":
                    options["label"] = f"{label} (percent)"
                elif fact.unit:
                    options["label"] = f"{label} ({fact.unit})"
                field_class = fields.Scale if fact.unit == SCALE_UNIT else fields.Number
                return field_class(unit=fact.unit, max_value=fact.most, more_than_zero=fact.more_than_zero, **options)
            case "date":
                return fields.Day(back=None, ahead=None, **options)  # `doubts` has its own limits.
        if fact.long:
            return fields.Text(**options)
        return fields.Line(**options)

    def _rows_to_show(self, key: str) -> int:
        """As many as have been typed in, and one more if the person asked for another."""
        typed = self.data or self.initial
        count = 1
        for name in typed:
            if match := re.fullmatch(rf"{key}-(\d{{1,3}})-\w+", name):
                count = max(count, int(match[1]) + 1)
        if typed.get("more_rows") == key:
            count += 1
        return min(count, MOST_ROWS)

    def _add_table(self, key: str, table: Fact) -> None:
        self.rows[key] = self._rows_to_show(key)
        for row in range(self.rows[key]):
            for column in table.columns:
                self.fields[f"{key}-{row}-{column}"] = self._field(self.pack.facts[column], required=False)
        self.fields[key] = forms.BooleanField(label=f"{table.label}: there are none", required=False)
        self.fields[key].disabled = not table.may_be_empty

    def clean(self) -> None:
        super().clean()
        for key in self.rows:
            self._clean_table(key)
        for key, message in facts.contradictions(self.pack.facts, self.cleaned_data).items():
            self.add_error(key, message)

    def doubts(self) -> Iterator[str]:
        yield from super().doubts()
        yield from self.doubted_facts().values()

    def doubted_facts(self) -> dict[str, str]:
        """A sentence about each answer that is against common sense, by the fact's key."""
        sentences = {}
        for key in self.keys:
            if self.cleaned_data.get(key) and (sentence := self._doubt_about(key)):
                sentences[key] = sentence
        return sentences

    def _doubt_about(self, key: str) -> str:
        fact, answer = self.pack.facts[key], self.cleaned_data[key]
        if fact.kind == "number":
            return fact_doubts.about_number(fact, answer)
        if fact.kind == "date" and fact.of == "site":
            return fact_doubts.about_date(key, fact, answer, self.applied_on())
        if fact.kind != "area":
            return ""
        typed, unit = fields.area_and_unit(*self[key].data)
        if fields.gives_sides(typed):
            return ""
        site_sqft = Decimal(self.cleaned_data.get(fact_doubts.SITE) or self.given.get(fact_doubts.SITE, 0))
        return fact_doubts.about_area(key, fact, answer, in_acres=unit == "acres", site_sqft=site_sqft)

    def applied_on(self) -> date:
        """The day against which the dates of the work are held."""
        return timezone.localdate()

    def _clean_table(self, key: str) -> None:
        for row in range(self.rows[key]):
            self._clean_row(key, row)
        says_there_are_none = self.cleaned_data.get(key)
        if self._filled_rows(key):
            if says_there_are_none:
                self.add_error(key, "You ticked that there are none, but a row is filled in. Clear one or the other.")
        elif key in self.needed:
            if self.pack.facts[key].may_be_empty:
                self.require(key, "Fill in a row, or tick this box if there are none.")
            else:
                self.require(key, "Fill in a row.")

    def _field_names(self, key: str, row: int) -> dict[str, str]:
        """The name of each field in one row of a table, by column."""
        return {column: f"{key}-{row}-{column}" for column in self.pack.facts[key].columns}

    def _clean_row(self, key: str, row: int) -> None:
        names = self._field_names(key, row)
        if not any(self[name].value() for name in names.values()):
            return
        for column, name in names.items():
            # A field that is not in the cleaned data has an error of its own.
            is_empty = name in self.cleaned_data and self.cleaned_data[name] in (None, "")
            if is_empty and not self.pack.facts[column].optional:
                self.add_error(name, "Finish this row, or empty it.")

    def _filled_rows(self, key: str) -> list[dict[str, Any]]:
        rows = []
        for row in range(self.rows[key]):
            values = {column: self.cleaned_data.get(name) for column, name in self._field_names(key, row).items()}
            if any(value not in (None, "") for value in values.values()):
                rows.append(values)
        return rows

    def facts(self) -> dict[str, Any]:
        """The facts in the form in which they are stored. Any answer that has an error is left out."""
        self.is_valid()
        values = {}
        for key in self.keys:
            if key not in self.errors:
                values[key] = self._answer(key)
        return facts.stored(values)

    def _answer(self, key: str) -> Any:
        """One fact's value, or None if it is not known."""
        fact = self.pack.facts[key]
        value = self.cleaned_data.get(key)
        if fact.kind == "table":
            rows = self._filled_rows(key)
            # A table's own field is the box that says there are none.
            if rows or value:
                return rows
            return None
        if fact.kind == "yes_no" and value in (YES, NO):
            return value == YES
        if value is None and fact.optional and fact.of == "site" and fact.kind in NUMERIC:
            return 0
        return value

    def cells(self, key: str) -> list[list[str]]:
        """The names of a table's fields, row by row."""
        return [list(self._field_names(key, row).values()) for row in range(self.rows.get(key, 0))]


def facts_as_typed(known: Known) -> dict[str, str]:
    """The answers that would give these facts."""
    return dict(_typed(known.values, ""))


def _typed(values: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in values.items():
        if isinstance(value, list):
            for number, row in enumerate(value):
                yield from _typed(row, f"{key}-{number}-")
            if not value:
                yield key, YES  # The box that says there are none.
        elif value is True:
            yield prefix + key, YES
        elif value is False:
            yield prefix + key, NO
        else:
            yield prefix + key, fields.as_typed(value)
