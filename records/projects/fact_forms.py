"""Forms made from the facts that a pack declares."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from django import forms

from ordinances import facts
from ordinances.facts import MOST_ROWS, NUMERIC, Fact
from ordinances.known import Known
from ordinances.pack import Pack
from ordinances.references import site_facts
from ui import fields
from ui.forms import Form

SCALE_UNIT = "feet to the inch"
YES, NO = "yes", "no"


class PackForm(Form):
    def __init__(self, *args: Any, pack: Pack, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.pack = pack


class Tick(forms.CheckboxInput):
    """Reads the "no" that a pair of radio buttons gave to the same question."""

    def __init__(self) -> None:
        super().__init__(check_test=lambda value: value not in (False, None, "", NO))

    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
        return data.get(name) not in (None, "", NO)


class FactsForm(PackForm):
    """By default, every fact of the site, of which only those that all applications give are required.

    With `ticks`, a yes-or-no is a box that is left empty for no. Otherwise it must be answered outright.
    """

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
        self.keys, self.ticks = site_facts(self.pack) if keys is None else keys, ticks
        self.needed = [key for key in self.keys if declared[key].always] if required is None else required
        self.rows: dict[str, int] = {}
        for key in self.keys:
            if declared[key].kind == "table":
                self._add_table(key, declared[key])
            else:
                self.fields[key] = self._field(declared[key], key in self.needed and not declared[key].optional)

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
                unit = "percent" if fact.unit == "%" else fact.unit
                options["label"] = f"{label} ({unit})" if unit else label
                number = fields.Scale if unit == SCALE_UNIT else fields.Number
                return number(max_value=fact.most, more_than_zero=fact.more_than_zero, **options)
            case "date":
                return fields.Day(**options)
        return fields.Text(**options) if fact.long else fields.Line(**options)

    def _add_table(self, key: str, table: Fact) -> None:
        typed = self.data or self.initial
        used = [int(found[1]) + 1 for name in typed if (found := re.fullmatch(rf"{key}-(\d{{1,3}})-\w+", name))]
        self.rows[key] = min(max(used, default=1) + (typed.get("more_rows") == key), MOST_ROWS)
        for row in range(self.rows[key]):
            for column in table.columns:
                self.fields[f"{key}-{row}-{column}"] = self._field(self.pack.facts[column], required=False)
        self.fields[key] = forms.BooleanField(label=f"{table.label}: there are none", required=False)
        self.fields[key].disabled = not table.may_be_empty

    def clean(self) -> None:
        super().clean()
        for key in self.rows:
            for row in range(self.rows[key]):
                self._clean_row(key, row)
            if self.cleaned_data.get(key) and self._table(key):
                self.add_error(key, "This is ticked, but a row is filled in.")
            elif key in self.needed and not self._table(key):
                self.require(
                    key, "Fill in a row, or tick this." if self.pack.facts[key].may_be_empty else "Fill in a row."
                )
        for key, message in facts.contradictions(self.pack.facts, self.cleaned_data).items():
            self.add_error(key, message)

    def _clean_row(self, key: str, row: int) -> None:
        names = {column: f"{key}-{row}-{column}" for column in self.pack.facts[key].columns}
        if any(self[name].value() for name in names.values()):
            for column, name in names.items():
                if not self.pack.facts[column].optional and self.cleaned_data.get(name, True) in (None, ""):
                    self.add_error(name, "Finish this row, or empty it.")

    def _table(self, key: str) -> list[dict[str, Any]]:
        columns = self.pack.facts[key].columns
        rows = [{one: self.cleaned_data.get(f"{key}-{row}-{one}") for one in columns} for row in range(self.rows[key])]
        return [row for row in rows if any(value not in (None, "") for value in row.values())]

    def facts(self) -> dict[str, Any]:
        """As they are stored: those that are known so far, even if others are still wrong."""
        self.is_valid()
        values = {}
        for key in (key for key in self.keys if key not in self.errors):
            fact, value = self.pack.facts[key], self.cleaned_data.get(key)
            if fact.kind == "table":
                value = self._table(key) or ([] if value else None)
            elif fact.kind == "yes_no" and value in (YES, NO):
                value = value == YES
            elif value is None and fact.optional and fact.of == "site" and fact.kind in NUMERIC:
                value = 0
            values[key] = value
        return facts.stored(values)

    def cells(self, key: str) -> list[list[str]]:
        """The names of a table's fields, row by row."""
        columns = self.pack.facts[key].columns
        return [[f"{key}-{row}-{column}" for column in columns] for row in range(self.rows.get(key, 0))]


def facts_as_typed(known: Known) -> dict[str, str]:
    """The answers that would give these facts."""
    return dict(_typed(known.values, ""))


def _typed(values: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in values.items():
        if isinstance(value, list):
            for number, row in enumerate(value):
                yield from _typed(row, f"{key}-{number}-")
            if not value:
                yield key, YES
        else:
            yield prefix + key, (YES if value else NO) if isinstance(value, bool) else fields.as_typed(value)
