"""From checked rows to a study: which row belongs to which node, and where each node drains."""

from collections.abc import Mapping, Sequence
from typing import Any

from engineering import travel_time
from engineering.network.model import Site
from engineering.network.nodes import Area, Cover, Junction, Node, Pond, Reach
from ordinances.hydrology import Hydrology
from permits.calculations.drainage import CurveNumbers, key_of, segment_of
from permits.calculations.entry import tables
from permits.calculations.entry.parts import blaming, outlet_of, storage_of, values_of
from permits.calculations.entry.rows import Fault, Row
from permits.calculations.study import CONDITIONS, Point, Report, Study


class Builder:
    """`study` raises the first `Fault` that it meets. Without `two_year_inches`, no flow path can be timed."""

    def __init__(self, rows: Mapping[str, list[Row]], rules: Hydrology, two_year_inches: float | None) -> None:
        self.rows = rows
        self.curve_numbers = CurveNumbers(rules)
        self.two_year_inches = two_year_inches
        self.nodes: dict[tuple[str, str], Row] = {}  # By condition and name.
        self.parts: dict[tuple[str, str, str], list[Row]] = {}  # By table, condition and name.
        self.points = {key_of(row.cells["name"]): row for row in rows["points"]}

    def study(self, report: Report | None) -> Study:
        self._index()
        if not self.rows["points"]:
            raise Fault(Row(tables.POINTS, 0, {}), "name", "Name at least one discharge point.")
        before, after = map(self._site, CONDITIONS)
        points = [self._point(row, {"before": before, "after": after}) for row in self.rows["points"]]
        with blaming(self.rows["points"][-1]):
            return Study(before=before, after=after, points=tuple(points), report=report)

    def _index(self) -> None:
        for row in [*self.rows["areas"], *self.rows["ponds"], *self.rows["reaches"]]:
            when, name = row.cells["when"], row.cells["name"]
            if self.nodes.setdefault((when, key_of(name)), row) is not row:
                raise Fault(row, "name", f"Something else {when} the work is named “{name}”.")
        for key, holders in tables.PART_OF.items():
            for row in self.rows[key]:
                when = self._holder(row, tables.TABLES[holders]).cells["when"]
                self.parts.setdefault((key, when, key_of(row.cells["of"])), []).append(row)

    def _holder(self, row: Row, table: tables.Table) -> Row:
        name = row.cells["of"]
        found = []
        for when in CONDITIONS:
            holder = self.nodes.get((when, key_of(name)))
            if holder and holder.table is table and row.cells.get("when", when) == when:
                found.append(holder)
        if not found:
            named = " ".join([f"“{name}”", row.cells.get("when", "")]).strip()
            raise Fault(row, "of", f"There is no {named} under “{table.title}”.")
        if len(found) > 1:
            raise Fault(row, "when", f"There is a “{name}” before the work and another after it. Say which this is.")
        return found[0]

    def _parts_of(self, row: Row, key: str) -> list[Row]:
        return self.parts.get((key, row.cells["when"], key_of(row.cells["name"])), [])

    def _site(self, when: str) -> Site:
        rows = [row for row in self.nodes.values() if row.cells["when"] == when]
        groups: dict[str, list[Node]] = {"areas": [], "ponds": [], "reaches": [], "junctions": []}
        for row in rows:
            node = self._node(row)
            groups["junctions" if isinstance(node, Junction) else row.table.key].append(node)
        # A discharge point that is drained to by name is a junction.
        names = {row.cells["name"] for row in rows}
        targets = set()
        for node in [*groups["areas"], *groups["ponds"], *groups["reaches"], *groups["junctions"]]:
            targets.update(node.drains_to)
        groups["junctions"] += [Junction(name=name) for name in sorted(targets - names)]
        with blaming((rows or self.rows["points"])[-1]):
            return Site.model_validate(groups)

    def _target(self, row: Row, when: str) -> str | None:
        name = row.cells.get("to")
        if not name:
            return None
        if node := self.nodes.get((when, key_of(name))):
            if node.table is tables.AREAS:
                raise Fault(row, "to", f"“{name}” is an area, which takes only rain.")
            return node.cells["name"]
        if point := self.points.get(key_of(name)):
            return self._at(point, when)
        raise Fault(row, "to", f"“{name}” is not a discharge point, or a pond or reach {when} the work.")

    def _at(self, point: Row, when: str) -> str:
        """The name of a discharge point's node."""
        name = point.cells.get(when, point.cells["name"])
        if node := self.nodes.get((when, key_of(name))):
            return node.cells["name"]
        if when in point.cells:
            raise Fault(point, when, f"There is no area, pond or reach named “{name}” {when} the work.")
        return name

    def _point(self, row: Row, sites: Mapping[str, Site]) -> Point:
        nodes = {}
        for when, site in sites.items():
            name = self._at(row, when)
            # Where a row names its nodes, another node that has the point's name is not meant.
            is_namesake = len(row.cells) > 1 and when not in row.cells and (when, key_of(name)) in self.nodes
            if name in [node.name for node in site.nodes] and not is_namesake:
                nodes[when] = name
        if not nodes:
            raise Fault(row, "name", f"Nothing drains to “{row.cells['name']}”.")
        return Point(name=row.cells["name"], **nodes)

    def _node(self, row: Row) -> Node:
        lacks = [reason.strip() for reason in row.cells.get("lacks", "").split(";") if reason.strip()]
        shared = {"name": row.cells["name"], "to": self._target(row, row.cells["when"]), "lacks": lacks}
        figures = values_of(row, [key for key in row.cells if key not in (*shared, "when", "weighted_runoff")])
        kind: type[Node] = Reach if figures else Junction
        if row.table is tables.AREAS:
            kind = Area
            figures |= self._of_area(row)
        elif row.table is tables.PONDS:
            kind = Pond
            figures |= self._of_pond(row)
        with blaming(row):
            return kind.model_validate(shared | figures)

    def _of_area(self, row: Row) -> dict[str, Any]:
        figures: dict[str, Any] = {}
        figures["covers"] = [self._cover(cover, row.cells["when"]) for cover in self._parts_of(row, "covers")]
        if row.cells.get("weighted_runoff") == "yes":
            figures["weighting"] = "runoff"
        path = self._parts_of(row, "paths")
        if path and self.two_year_inches:
            figures["tc_minutes"] = self._minutes(path, self.two_year_inches)
        elif path and "tc_minutes" not in row.cells:
            raise Fault(row, "tc_minutes", "Enter it. No flow path can be timed until the village enters its storms.")
        return figures

    def _minutes(self, path: Sequence[Row], inches: float) -> float:
        segments = []
        for row in path:
            with blaming(row):
                segments.append(segment_of(row.cells))
                travel_time.time_of_concentration(segments[-1:], inches)
        with blaming(path[0]):
            return 60 * travel_time.time_of_concentration(segments, inches)

    def _cover(self, row: Row, when: str) -> Cover:
        cells = row.cells
        described = [cells.get("cover", "")]
        if "soil" in cells:
            described.append(f"HSG {cells['soil']}")
        with blaming(row):
            if "cn" in cells and not {"impervious", "unconnected"} & set(cells):
                cn = float(cells["cn"])
            else:
                cn = float(self.curve_numbers.of(cells | {"area": cells["of"]}, when))
            return Cover(acres=float(cells["acres"]), cn=cn, description=", ".join(filter(None, described)))

    def _of_pond(self, row: Row) -> dict[str, Any]:
        parts: dict[str, list[Row]] = {}
        for stage in self._parts_of(row, "storage"):
            parts.setdefault(key_of(stage.cells.get("part", "")), []).append(stage)
        rows = self._parts_of(row, "outlets")
        names = {key_of(outlet.cells["name"]): outlet.cells["name"] for outlet in rows}
        outlets = []
        for outlet in rows:
            cells = dict(outlet.cells)
            if through := cells.get("through"):
                if key_of(through) not in names and "lacks" not in row.cells:
                    raise Fault(outlet, "through", f"“{row.cells['name']}” has no outlet named “{through}”.")
                cells["through"] = names.get(key_of(through), through)
            if target := self._target(outlet, row.cells["when"]):
                cells["to"] = target
            outlets.append(outlet_of(Row(outlet.table, outlet.place, cells)))
        return {"storage": [storage_of(stages) for stages in parts.values()], "outlets": outlets}
