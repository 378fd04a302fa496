"""A report's nodes, grouped by where their water ends up, and the likeliest answers about each group."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from engineering.reports.nodes import Area, Node, Pond
from engineering.reports.reading import Reading
from permits.calculations.drainage import key_of


@dataclass(frozen=True)
class Place:
    """One node of one project file. `key` names it in a form."""

    key: str
    file: str
    number: str
    node: Node

    def __str__(self) -> str:
        if self.node.name in ("", self.number):
            return self.number
        return f"{self.number}: {self.node.name}"

    @property
    def kind(self) -> str:
        return type(self.node).__name__

    @property
    def takes_water(self) -> bool:
        return not isinstance(self.node, Area)


def places_in(reading: Reading) -> list[Place]:
    places = []
    for count, file in enumerate(reading.files):
        for position, (number, node) in enumerate(reading.design(file).items()):
            places.append(Place(f"{count}_{position}", file, number, node))
    return places


def ends_of(places: list[Place], drains: Mapping[str, str] | None = None) -> dict[str, Place]:
    """The last node that each one's water reaches. `drains` has a person's answers, by key. A loop ends anywhere."""
    by_number = {(place.file, place.number): place for place in places}
    ends = {}
    for place in places:
        path = {place.key: place}
        end = place
        while following := by_number.get((end.file, (drains or {}).get(end.key) or end.node.to or "")):
            if following.key in path:
                keys = list(path)
                end = path[min(keys[keys.index(following.key) :])]
                break
            path[following.key] = end = following
        ends[place.key] = end
    return ends


def likely_conditions(places: list[Place]) -> dict[str, str]:
    """For each end: what the names say, or else after the work if a pond is part of it.

    The last of two models is taken for after the work if nothing else tells them apart.
    """
    ends = ends_of(places)
    by_file = len({place.file for place in places}) > 1
    models: dict[str, list[Place]] = {}
    for place in places:
        models.setdefault(place.file if by_file else ends[place.key].key, []).append(place)
    guesses = {}
    for name, members in models.items():
        named = {member.node.condition for member in members} - {None}
        if len(named) == 1:
            guesses[name] = str(named.pop())
        elif any(isinstance(member.node, Pond) for member in members):
            guesses[name] = "after"
    if len(models) == 2:
        for name in models:
            guesses.setdefault(name, "after" if "before" in guesses.values() else "before")
    likely = {}
    for end in ends.values():
        likely[end.key] = end.node.condition or guesses.get(end.file if by_file else end.key, "")
    return likely


def likely_points(before: list[Place], after: list[Place]) -> Iterator[tuple[str, Place | None, Place | None]]:
    """Pair the ends by their titles, then by their numbers, and then the last two if only they are left."""
    before, after = list(before), list(after)
    for told_by in (lambda place: key_of(place.node.name), lambda place: place.number):
        for old in list(before):
            if new := next((place for place in after if told_by(old) and told_by(place) == told_by(old)), None):
                before.remove(old)
                after.remove(new)
                yield _title(new), old, new
    if len(before) == len(after) == 1:
        yield _title(after[0]), before[0], after[0]
        return
    for old in before:
        yield _title(old), old, None
    for new in after:
        yield _title(new), None, new


def _title(place: Place) -> str:
    return (place.node.name or place.number)[:80]
