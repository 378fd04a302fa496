"""The plan's figures. A box that can make other figures needless comes before them, and hides them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from ordinances.known import Known
from ordinances.permit_rules import PermitRules
from ordinances.standards import Standard
from records.projects.fact_forms import FactsForm

OWNER, OWNERSHIP, PRIVATE, LANDOWNER = "practice_owner", "ownership", "private", "The landowner"


def _is_exempt(standard: Standard, known: Known) -> bool:
    return any(rule.result == "exempt" and rule.applies(known) for rule in standard.unless)


class FiguresForm(FactsForm):
    def __init__(self, *args: Any, rules: PermitRules, site: Known, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rules, self.site, self.sometimes_needed = rules, site, list(self.fields)
        for name in (name for name in self.fields if name.endswith(f"-{OWNER}")):
            self.fields[name].label = f"{self.fields[name].label}, if not the landowner"

    def _clean_row(self, key: str, row: int) -> None:
        if self.cleaned_data.get(f"{key}-{row}-{OWNERSHIP}") == PRIVATE:
            owner = f"{key}-{row}-{OWNER}"
            self.cleaned_data[owner] = self.cleaned_data.get(owner) or LANDOWNER
        super()._clean_row(key, row)

    @cached_property
    def _wanted(self) -> list[tuple[Standard, set[str]]]:
        return [(one, set(one.wanted(replace(self.site, asking=True)))) for one in self.rules.standards]

    def _needless(self, known: Known, key: str, ticked: bool) -> list[str]:
        """The figures that are read only by standards which this answer sets aside."""
        answered = known.including({key: ticked})
        aside = [wanted for one, wanted in self._wanted if key in wanted and _is_exempt(one, answered)]
        kept = [wanted for _, wanted in self._wanted if not any(wanted is one for one in aside)]
        needless = set().union(*aside).difference(*kept, self.rules.plan_facts, [key])
        return [one for one in self.keys if one in needless and self.pack.facts[one].of == "plan"]

    @cached_property
    def _decided(self) -> dict[str, tuple[bool, list[str]]]:
        """For each deciding box: the answer that hides figures, and those figures. The widest takes them."""
        found = []
        for key in (key for key in self.keys if self.pack.facts[key].kind == "yes_no"):
            yes, no = (self._needless(self.site, key, ticked) for ticked in (True, False))
            found += [(key, True, [one for one in yes if one not in no])]
            found += [(key, False, [one for one in no if one not in yes])]
        decided: dict[str, tuple[bool, list[str]]] = {}
        taken: set[str] = set()
        for key, ticked, keys in sorted(found, key=lambda one: -len(one[2])):
            if key not in taken and (keys := [one for one in keys if one not in taken]):
                decided[key] = ticked, keys
                taken |= {key, *keys}
        return decided

    def _in_use(self, keys: Sequence[str]) -> bool:
        return self.uses([*keys, *(name for key in keys for row in self.cells(key) for name in row)])

    def _entry(self, key: str) -> dict[str, Any]:
        rows = [[self[name] for name in row] for row in self.cells(key)]
        entry = {"fact": self.pack.facts[key], "field": self[key], "rows": rows}
        if rows:
            in_use = key in self.errors or self.uses([name for row in self.cells(key) for name in row])
            entry["hides"] = "" if in_use and self[key].value() else "ticked"
        elif key in self._decided:
            ticked, keys = self._decided[key]
            # What was typed stays in view, and so does a figure that the other figures have made necessary after all.
            typed = FactsForm(self.data, pack=self.pack, keys=self.keys, required=()).facts()
            holds = set(keys) <= set(self._needless(self.site.including(self.pack.known(typed).values), key, ticked))
            stays = not holds or (self._in_use(keys) and bool(self[key].value()) == ticked)
            entry["hides"] = "" if stays else "ticked" if ticked else "unticked"
            entry["follow"] = [self._entry(one) for one in keys]
        return entry

    def topics(self) -> Iterator[dict[str, Any]]:
        """The fields under their headings. Figures that few plans have are `rare`, and folded."""
        declared = self.pack.facts
        following = {one for _, keys in self._decided.values() for one in keys}
        for topic in dict.fromkeys(declared[key].topic for key in self.keys if key not in following):
            keys = [key for key in self.keys if declared[key].topic == topic and key not in following]
            if not any(key in self.rows for key in keys):
                keys.sort(key=lambda key: key not in self._decided)
            rare = [key for key in keys if declared[key].if_absent is not None]
            rare = rare if 1 < len(rare) < len(keys) else []
            yield {
                "title": topic or "Other figures",
                "entries": [self._entry(key) for key in keys if key not in rare],
                "rare": [self._entry(key) for key in rare],
                "rare_in_use": self._in_use(rare),
            }
