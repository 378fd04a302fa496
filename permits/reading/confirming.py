"""The form on which a person confirms what was read, and so makes a study of it."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from pydantic import ValidationError

from engineering.hydrographs import Storm
from engineering.network.fields import BadSite
from engineering.network.model import Site
from engineering.reports.nodes import Condition
from engineering.reports.reading import Reading, Run
from engineering.reports.sites import site_of
from permits.calculations.drainage import key_of
from permits.calculations.report_checks import has_depth_of
from permits.calculations.study import CONDITIONS, Point, Report, Study, years_named
from permits.calculations.tables import MOST_POINTS
from permits.reading.ends import Place, ends_of, likely_conditions, likely_points, places_in
from ui import fields
from ui.forms import Form

MOST_ENDS = 300  # Each has two fields, and Django takes 1,000.
LEFT_OUT, LEAVES = "neither", "leaves"


class ConfirmingForm(Form):
    """It asks only what the report leaves open. The rest of its answers are filled in, and folded away.

    `storms` are the ordinance's, by return period, each with its depth if that is known.
    """

    def __init__(
        self, *args: Any, reading: Reading, storms: Mapping[int, Storm | None], source: Mapping[str, str], **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.reading = reading
        self.source = source
        self.places = places_in(reading)
        self.by_key = {place.key: place for place in self.places}
        self.ends = list({end.key: end for end in ends_of(self.places).values()}.values())
        self.asked: list[str] = []
        self.settled: list[str] = []
        self.storm_fields: dict[str, int] = {}
        self.likely = likely_conditions(self.places)
        for end in self.ends[:MOST_ENDS]:
            self._ask_about(end)
        self._ask_about_storms(storms)
        self._ask_for_points()
        self.sometimes_needed = list(self.fields)

    def _named(self, place: Place) -> str:
        if len(self.reading.files) > 1:
            return f"{place} ({place.file})"
        return str(place)

    def _ask_about(self, end: Place) -> None:
        name = f"when_{end.key}"
        self.fields[name] = fields.Radios(
            label=f"Is {self._named(end)}, with all that drains to it, before the work or after it?",
            choices=[("before", "Before"), ("after", "After"), (LEFT_OUT, "Leave it out")],
            help_text="The reviewer is told of whatever is left out.",
            initial=self.likely[end.key],
            required=False,
        )
        rivals = {other.file for other in self.ends if other.node.condition == end.node.condition}
        if end.node.condition and len(rivals) == 1:
            self.settled.append(name)
        else:
            self.asked.append(name)

        targets = [place for place in self.places if place.file == end.file and place.takes_water and place is not end]
        if end.node.to_is == "unknown" and targets:
            choices = [("", ""), (LEAVES, "It leaves the site"), *((place.number, str(place)) for place in targets)]
            self.fields[f"to_{end.key}"] = forms.ChoiceField(
                label=f"Where does {self._named(end)} drain?",
                help_text="The report does not show it.",
                choices=choices,
                initial=self._likely_target(end, targets),
                error_messages={"required": "Choose one."},
            )
            self.asked.append(f"to_{end.key}")

    def _likely_target(self, end: Place, targets: list[Place]) -> str:
        """Off the site, unless enough land that is unaccounted for drains to some node. Then nothing is assumed."""
        acres = end.node.acres or 0
        for target in targets:
            sources = [place for place in self.places if (place.file, place.node.to) == (end.file, target.number)]
            unaccounted = (target.node.acres or 0) - sum(source.node.acres or 0 for source in sources)
            if unaccounted > 0.95 * acres:
                return ""
        return LEAVES

    def _ask_about_storms(self, storms: Mapping[int, Storm | None]) -> None:
        named = {years_named(run.name) for run in self.reading.storms}
        unnamed = {run.name: run.rain_inches for run in self.reading.storms if years_named(run.name) is None}
        for years, storm in storms.items():
            self._ask_between_storms(years, storm)
            if years in named or not unnamed:
                continue
            name = f"storm_{years}"
            as_deep = [title for title, inches in unnamed.items() if storm and abs(storm.inches - inches) < 0.005]
            choices = [(title, f"{title}, {inches:g} inches") for title, inches in unnamed.items()]
            self.fields[name] = forms.ChoiceField(
                label=f"Which is the {years}-year storm?",
                choices=[("", "None of them"), *choices],
                initial=next(iter(as_deep), ""),
                required=False,
            )
            self.storm_fields[name] = years
            self.asked.append(name)

    def _ask_between_storms(self, years: int, storm: Storm | None) -> None:
        """Where a project file has several of one return period. Files that name them alike share a question."""
        rivals: dict[frozenset[str], dict[str, Run]] = {}
        for file in self.reading.files:
            runs = {run.name: run for run in self.reading.runs(file) if years_named(run.name) == years}
            if len(runs) > 1:
                rivals.setdefault(frozenset(runs), runs)
        for count, runs in enumerate(rivals.values()):
            name = f"storm_{years}_{count}"
            choices = [(title, f"{title}, {run.rain_inches:g} inches") for title, run in runs.items()]
            self.fields[name] = forms.ChoiceField(
                label=f"Which is the {years}-year storm?",
                help_text="The report has more than one.",
                choices=[("", ""), *choices],
                error_messages={"required": "Choose one."},
            )
            as_deep = [title for title, run in runs.items() if storm and has_depth_of(run, storm)]
            if len(as_deep) == 1:
                self.fields[name].initial = as_deep[0]
            self.storm_fields[name] = years
            self.asked.append(name)

    def _ask_for_points(self) -> None:
        sides = []
        for condition in CONDITIONS:
            ends = [end for end in self.ends if self.likely[end.key] == condition]
            sides.append([end for end in ends if not self._is_in_doubt(end)] or ends)
        likely = list(likely_points(*sides))[:MOST_POINTS]
        self.points_shown = max(len(likely), 1)
        by_file: dict[str, list[tuple[str, str]]] = {}
        for place in self.places:
            by_file.setdefault(place.file or "The report", []).append((place.key, str(place)))
        choices: list[Any] = [("", "None"), *by_file.items()]
        for row in range(MOST_POINTS):
            self.fields[f"point_{row}"] = fields.Line(label="Name", max_length=80, required=False)
            for condition in CONDITIONS:
                label = f"Its node {condition} the work"
                self.fields[f"{condition}_{row}"] = forms.ChoiceField(label=label, choices=choices, required=False)
        for row, (title, before, after) in enumerate(likely):
            if title in [self.fields[f"point_{above}"].initial for above in range(row)]:
                title = f"{title[:70]} {row + 1}"
            self.fields[f"point_{row}"].initial = title
            self.fields[f"before_{row}"].initial = before and before.key
            self.fields[f"after_{row}"].initial = after and after.key

    def _is_in_doubt(self, end: Place) -> bool:
        """One that may yet drain to a node is an unlikely discharge point."""
        question = self.fields.get(f"to_{end.key}")
        return question is not None and question.initial != LEAVES

    def is_one_sided(self) -> bool:
        """Whether the report seems to have only the site before the work, or only the site after it."""
        likely = set(self.likely.values())
        return len(self.ends) == 1 or (len(likely) == 1 and "" not in likely)

    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.asked]

    def answered(self) -> list[forms.BoundField]:
        return [self[name] for name in self.settled]

    def point_rows(self) -> Iterator[list[forms.BoundField]]:
        for row in range(MOST_POINTS):
            yield [self[f"{part}_{row}"] for part in ("point", *CONDITIONS)]

    def rows_to_show(self) -> int:
        used = [number for number, row in enumerate(self.point_rows(), start=1) if any(box.value() for box in row)]
        return max([self.points_shown, *used])

    def clean(self) -> None:
        if len(self.ends) > MOST_ENDS:
            self.add_error(None, f"More than {MOST_ENDS} nodes drain to no other, which is too many to ask about.")
        if self.errors:
            return
        drains = {end.key: self.cleaned_data.get(f"to_{end.key}", LEAVES) for end in self.ends}
        drains = {key: number for key, number in drains.items() if number != LEAVES}
        conditions = self._conditions(drains)
        files = self._files(conditions)
        points = self._points(conditions)
        storm_years = self._storm_years()
        if self.errors:
            return
        reading = self.reading.model_copy(deep=True)
        for place in self.places:
            for run in reading.runs(place.file):
                if node := run.nodes.get(place.number):
                    node.condition = conditions.get(place.key)
                    node.to = drains.get(place.key, node.to)
        try:
            sites = dict.fromkeys(CONDITIONS, Site())
            sites |= {condition: site_of(reading, file, condition) for condition, file in files.items()}
            report = Report.of(reading, files, storm_years=storm_years, **self.source)
            self.study = Study(before=sites["before"], after=sites["after"], points=tuple(points), report=report)
        except (BadSite, ValidationError) as error:
            self.add_error(None, f"The report's site cannot be taken. {getattr(error, 'message', '')}")

    def _conditions(self, drains: Mapping[str, str]) -> dict[str, Condition]:
        """Each node's condition is that of the node at which its water ends up."""
        conditions = {}
        for key, end in ends_of(self.places, drains).items():
            name = f"when_{end.key}"
            if name not in self.fields:
                self.add_error(None, f"These answers send the water of {self.by_key[key]} round in a loop.")
                break
            self.require(name, "Choose one.")
            if self.cleaned_data.get(name) in CONDITIONS:
                conditions[key] = self.cleaned_data[name]
        return conditions

    def _files(self, conditions: Mapping[str, Condition]) -> dict[Condition, str]:
        files: dict[Condition, str] = {}
        for key, condition in conditions.items():
            file = self.by_key[key].file
            if files.setdefault(condition, file) != file:
                both = f"“{files[condition]}” and “{file}” are both {condition} the work"
                self.add_error(None, f"{both}. Only one project file can be, so leave the other out.")
                break
        return files

    def _points(self, conditions: Mapping[str, Condition]) -> list[Point]:
        points: list[Point] = []
        if self.errors:
            return points
        for row in range(MOST_POINTS):
            name = self.cleaned_data[f"point_{row}"]
            nodes: dict[str, str] = {}
            for condition in CONDITIONS:
                place = self.by_key.get(self.cleaned_data[f"{condition}_{row}"])
                if place and conditions.get(place.key) != condition:
                    self.add_error(f"{condition}_{row}", f"By your answers, {place} is not {condition} the work.")
                if place:
                    nodes[condition] = place.number
            if nodes and not name:
                self.add_error(f"point_{row}", "Name this discharge point.")
            elif name and not nodes:
                self.add_error(f"after_{row}", "Choose its node before the work or after it, or empty its name.")
            elif key_of(name) in [key_of(point.name) for point in points]:
                self.add_error(f"point_{row}", "Another discharge point has this name.")
            elif name:
                points.append(Point(name=name, **nodes))
        if not (points or self.errors):
            self.add_error("point_0", "Give at least one discharge point.")
        return points

    def _storm_years(self) -> dict[str, int]:
        years_by_name: dict[str, int] = {}
        for name, years in self.storm_fields.items():
            title = self.cleaned_data.get(name)
            if title and years_by_name.setdefault(title, years) != years:
                self.add_error(name, f"“{title}” is already the {years_by_name[title]}-year storm.")
        return years_by_name
