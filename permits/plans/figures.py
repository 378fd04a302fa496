"""The form for a plan's figures, which the standards are checked against.

A box that can make other figures needless, such as "there is no infiltration", comes before them and hides them.
A long form is shown one topic to a page. Each page still holds all the answers, but shows and judges only its own.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.utils.text import slugify

from ordinances.known import Known
from ordinances.permit_rules import PermitRules
from ordinances.standards import Standard
from records.projects.fact_forms import FactsForm

# Two columns of the table of stormwater practices. A private practice with no owner given is the landowner's.
OWNER = "practice_owner"
OWNERSHIP = "ownership"
PRIVATE = "private"
LANDOWNER = "The landowner"

# A form with more figures than this is split. A table counts as one figure.
_MOST_ON_ONE_PAGE = 12
_NO_TOPIC = "Other figures"
# Saved beside the answers, because an empty box means "no" only on a page that someone has seen.
# Answers without it were given on one whole page, or were copied from an earlier version of the plan.
_PAGES_SEEN = "pages_seen"


@dataclass(frozen=True)
class TopicPage:
    """One page of a long form: the figures that the pack puts under one `topic`."""

    number: int
    title: str
    keys: list[str]

    @property
    def slug(self) -> str:
        return slugify(self.title) or str(self.number)

    def has_field(self, name: str) -> bool:
        """A table's cell is named like `peaks-0-point`, and an area's unit like `site_sqft_unit`."""
        key, _, _ = name.partition("-")
        return key in self.keys or key.removesuffix("_unit") in self.keys

    def merged(self, saved: Mapping[str, str], sent: Mapping[str, Any]) -> dict[str, Any]:
        """What was just `sent` from this page, with what is `saved` for all the others."""
        answers = {name: text for name, text in saved.items() if not self.has_field(name)}
        for name, text in sent.items():
            if self.has_field(name) or name == "more_rows":
                answers[name] = text
        if _PAGES_SEEN in saved or not saved:
            seen = {self.slug, *saved.get(_PAGES_SEEN, "").split()}
            answers[_PAGES_SEEN] = " ".join(sorted(seen))
        return answers


@dataclass(frozen=True)
class _Decider:
    """A box, and the figures that are needless when it is ticked, or when it is not."""

    key: str
    hides_when_ticked: bool
    figures: list[str]


def _is_exempt(standard: Standard, known: Known) -> bool:
    return any(rule.result == "exempt" and rule.applies(known) for rule in standard.unless)


class FiguresForm(FactsForm):
    """With a `page`, it shows only that page's figures, and reports only their errors."""

    def __init__(
        self, *args: Any, rules: PermitRules, site: Known, page: TopicPage | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.rules = rules
        self.site = site
        self.page = page
        self.sometimes_needed = list(self.fields)
        self._wrong_elsewhere: list[str] = []
        for name, field in self.fields.items():
            if name.endswith(f"-{OWNER}"):
                field.label = f"{field.label}, if not the landowner"

    def _clean_row(self, key: str, row: int) -> None:
        if self.cleaned_data.get(f"{key}-{row}-{OWNERSHIP}") == PRIVATE:
            owner = f"{key}-{row}-{OWNER}"
            self.cleaned_data[owner] = self.cleaned_data.get(owner) or LANDOWNER
        super()._clean_row(key, row)

    def clean(self) -> None:
        super().clean()
        if self.page:
            self._wrong_elsewhere = [name for name in self.errors if not self.page.has_field(name)]
            for name in self._wrong_elsewhere:
                del self.errors[name]

    def doubted_facts(self) -> dict[str, str]:
        sentences = super().doubted_facts()
        if self.page:
            return {key: sentence for key, sentence in sentences.items() if key in self.page.keys}
        return sentences

    def as_typed(self) -> dict[str, str]:
        typed = super().as_typed()
        if _PAGES_SEEN in self.data:
            typed[_PAGES_SEEN] = self.data[_PAGES_SEEN]
        return typed

    def filled_with(self, cells: Mapping[str, str], typed: Mapping[str, str]) -> dict[str, str]:
        """These answers, with each figure or table that has `cells` replaced. The other pages do not count as seen."""
        keys = {name.partition("-")[0] for name in cells}.intersection(self.keys)
        filled = {name: text for name, text in typed.items() if name.partition("-")[0] not in keys}
        filled |= {name: text for name, text in cells.items() if name.partition("-")[0] in keys}
        if self.pages and keys and (_PAGES_SEEN in typed or not typed):
            seen = {page.slug for page in self.pages if keys.intersection(page.keys)}
            filled[_PAGES_SEEN] = " ".join(sorted(seen.union(typed.get(_PAGES_SEEN, "").split())))
        return filled

    def _answer(self, key: str) -> Any:
        for page in self.pages:
            if key in page.keys and not self.has_seen(page):
                return None
        return super()._answer(key)

    # The pages.

    def has_seen(self, page: TopicPage) -> bool:
        if _PAGES_SEEN not in self.data:
            return True
        return page.slug in self.data[_PAGES_SEEN].split()

    def _by_topic(self, keys: Sequence[str]) -> dict[str, list[str]]:
        topics: dict[str, list[str]] = {}
        for key in keys:
            topics.setdefault(self.pack.facts[key].topic or _NO_TOPIC, []).append(key)
        return topics

    @cached_property
    def pages(self) -> list[TopicPage]:
        """One for each topic, or none if the form is short enough to show whole."""
        if len(self.keys) <= _MOST_ON_ONE_PAGE:
            return []
        topics = self._by_topic(self.keys)
        titles = []
        for title, keys in topics.items():
            titles.append(title)
            for key in keys:
                if key in self._deciders:  # A topic whose figures this box hides comes straight after it.
                    titles.extend(self._by_topic(self._deciders[key].figures))
        pages = []
        for number, title in enumerate(dict.fromkeys(titles), start=1):
            pages.append(TopicPage(number, title, topics[title]))
        return pages

    def next_page(self) -> TopicPage | None:
        """The page after this one, passing over any whose figures the answers have all made needless."""
        assert self.page
        hidden = set()
        for decider in self._deciders.values():
            if self._can_hide(decider) and self._is_set_to_hide(decider):
                hidden.update(decider.figures)
        for page in self.pages[self.page.number :]:
            if not hidden.issuperset(page.keys):
                return page
        return None

    def unfinished_page(self) -> TopicPage | None:
        """The first other page with a missing or wrong answer. Ask after the form has been validated."""
        for page in self.pages:
            if any(page.has_field(name) for name in self._wrong_elsewhere):
                return page
        return None

    # The boxes that hide figures.

    @cached_property
    def _wanted(self) -> list[tuple[Standard, set[str]]]:
        """Each standard, with the figures that it reads for this site."""
        asking = replace(self.site, asking=True)
        return [(standard, set(standard.wanted(asking))) for standard in self.rules.standards]

    def _needless(self, known: Known, box: str, ticked: bool) -> list[str]:
        """The figures that are read only by standards from which this answer exempts the plan."""
        answered = known.including({box: ticked})
        set_aside: set[str] = set()
        still_needed = {box, *self.rules.plan_facts}
        for standard, figures in self._wanted:
            if box in figures and _is_exempt(standard, answered):
                set_aside |= figures
            else:
                still_needed |= figures
        needless = set_aside - still_needed
        return [key for key in self.keys if key in needless and self.pack.facts[key].of == "plan"]

    @cached_property
    def _deciders(self) -> dict[str, _Decider]:
        """The boxes that hide figures. Where two could hide one figure, the box that hides more takes it."""
        candidates = []
        for box in self.keys:
            if self.pack.facts[box].kind != "yes_no":
                continue
            if_ticked = self._needless(self.site, box, ticked=True)
            if_unticked = self._needless(self.site, box, ticked=False)
            candidates.append(_Decider(box, True, [key for key in if_ticked if key not in if_unticked]))
            candidates.append(_Decider(box, False, [key for key in if_unticked if key not in if_ticked]))
        candidates.sort(key=lambda candidate: len(candidate.figures), reverse=True)

        deciders = {}
        taken: set[str] = set()
        for candidate in candidates:
            figures = [key for key in candidate.figures if key not in taken]
            if figures and candidate.key not in taken:
                deciders[candidate.key] = replace(candidate, figures=figures)
                taken |= {candidate.key, *figures}
        return deciders

    def _is_set_to_hide(self, decider: _Decider) -> bool:
        return bool(self[decider.key].value()) == decider.hides_when_ticked

    def _can_hide(self, decider: _Decider) -> bool:
        """What was typed stays in view, and so does a figure that other figures have made necessary after all."""
        if self._is_set_to_hide(decider) and self._in_use(decider.figures):
            return False
        typed = FactsForm(self.data, pack=self.pack, keys=self.keys, required=()).facts()
        known = self.site.including(self.pack.known(typed).values)
        return set(decider.figures) <= set(self._needless(known, decider.key, decider.hides_when_ticked))

    # What the template shows.

    def _in_use(self, keys: Sequence[str]) -> bool:
        """Whether any of these figures, or any cell of their tables, has an answer or an error."""
        return self.uses(keys) or any(self._rows_in_use(key) for key in keys)

    def _rows_in_use(self, key: str) -> bool:
        return any(self.uses(row) for row in self.cells(key))

    def _shown(self, keys: Sequence[str]) -> list[str]:
        if self.page:
            return [key for key in keys if key in self.page.keys]
        return list(keys)

    def _entry(self, key: str) -> dict[str, Any]:
        """One figure or table. `hides` says in which state its box hides the rows or figures that `follow`."""
        rows = []
        for names in self.cells(key):
            rows.append([self[name] for name in names])
        entry = {"fact": self.pack.facts[key], "field": self[key], "rows": rows, "hides": ""}
        if rows:
            # A table's own box says that there are none. If that is contradicted, the rows must stay in view.
            is_contradicted = self[key].value() and (key in self.errors or self._rows_in_use(key))
            if not is_contradicted:
                entry["hides"] = "ticked"
        elif key in self._deciders:
            decider = self._deciders[key]
            if self._can_hide(decider):
                entry["hides"] = "ticked" if decider.hides_when_ticked else "unticked"
            entry["follow"] = [self._entry(figure) for figure in self._shown(decider.figures)]
        return entry

    def topics(self) -> Iterator[dict[str, Any]]:
        """The fields under their headings. Figures that few plans have are `rare`, and folded away."""
        shown = self._shown(self.keys)
        under_a_box = set()
        for key in shown:
            if key in self._deciders:
                under_a_box.update(self._deciders[key].figures)

        for title, keys in self._by_topic([key for key in shown if key not in under_a_box]).items():
            if not any(key in self.rows for key in keys):
                keys.sort(key=lambda key: key not in self._deciders)  # The boxes that hide figures come first.
            rare = [key for key in keys if self.pack.facts[key].if_absent is not None]
            if len(rare) in (1, len(keys)):
                rare = []  # It is not worth folding one figure, or the whole topic.
            yield {
                "title": title,
                "entries": [self._entry(key) for key in keys if key not in rare],
                "rare": [self._entry(key) for key in rare],
                "rare_in_use": self._in_use(rare),
            }
