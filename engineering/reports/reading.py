"""What was read from a report. Store it with `model_dump(mode="json")`, and open it with `model_validate`."""

from pydantic import BaseModel

from engineering.hydrographs import Distribution
from engineering.reports.nodes import Area, Condition, Link, Node, Pond, Reach


class Unread(BaseModel):
    """Something that could not be read, or that the report's own arithmetic contradicts."""

    page: int
    why: str
    file: str = ""
    storm: str = ""
    node: str = ""
    spoils_node: bool = False  # Its figures cannot be relied on, so it is not recomputed.


class Span(BaseModel):
    """The hours over which the report's flows were worked out."""

    start_hour: float
    end_hour: float
    step_hours: float
    page: int


class Run(BaseModel):
    """One project file in one storm. Its nodes are by their numbers, such as 1S."""

    name: str
    file: str
    distribution: Distribution | None  # None if it is not one that we have.
    distribution_name: str
    rain_inches: float
    page: int
    span: Span | None = None
    areas: dict[str, Area] = {}
    ponds: dict[str, Pond] = {}
    reaches: dict[str, Reach] = {}
    links: dict[str, Link] = {}

    @property
    def nodes(self) -> dict[str, Node]:
        return {**self.areas, **self.ponds, **self.reaches, **self.links}

    def fault(self, number: str, why: str, page: int, *, spoils_node: bool = True) -> Unread:
        why = f"Node {number}, {self.name} storm: {why}"
        return Unread(page=page, why=why, file=self.file, storm=self.name, node=number, spoils_node=spoils_node)

    def add(self, number: str, node: Node) -> None:
        if isinstance(node, Area):
            self.areas[number] = node
        elif isinstance(node, Pond):
            self.ponds[number] = node
        elif isinstance(node, Reach):
            self.reaches[number] = node
        elif isinstance(node, Link):
            self.links[number] = node


class Reading(BaseModel):
    pages: int
    storms: list[Run] = []
    unread: list[Unread] = []

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(run.file for run in self.storms))

    def runs(self, file: str) -> list[Run]:
        return [run for run in self.storms if run.file == file]

    def design(self, file: str) -> dict[str, Node]:
        """Each node of a project file, from the first storm that prints its summary."""
        nodes: dict[str, Node] = {}
        for run in self.runs(file):
            for number, node in run.nodes.items():
                if number not in nodes or (node.has_summary and not nodes[number].has_summary):
                    nodes[number] = node
        return nodes

    def ends(self, file: str, condition: Condition | None = None) -> list[str]:
        """The nodes that drain to no other: those to offer as discharge points."""
        nodes = self.design(file)
        return [number for number, node in nodes.items() if not node.to and condition in (None, node.condition)]
