"""A whole site, and the reading of one from JSON. `site.model_dump(mode="json")` gives what `read_site` takes."""

from collections.abc import Callable
from typing import Annotated, Any, Self

from pydantic import Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from engineering.network.fields import BadSite, Part
from engineering.network.nodes import Area, Junction, Node, Pond, Reach, repeated
from engineering.reference import OutOfRange

_NOUNS = {"areas": "Area", "ponds": "Pond", "reaches": "Reach", "junctions": "Junction"}
_PARTS = {"covers": "cover", "storage": "storage part", "outlets": "outlet"}


class Site(Part):
    """A loop is allowed here, because the rest of the site can still be checked."""

    areas: Annotated[tuple[Area, ...], Field(max_length=200)] = ()
    ponds: Annotated[tuple[Pond, ...], Field(max_length=100)] = ()
    reaches: Annotated[tuple[Reach, ...], Field(max_length=100)] = ()
    junctions: Annotated[tuple[Junction, ...], Field(max_length=100)] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if name := repeated(node.name for node in self.nodes):
            raise BadSite(name, "name", f"Two nodes are named “{name}”.")
        by_name = {node.name: node for node in self.nodes}
        for node in self.nodes:
            for name in node.drains_to:
                drains = f"{node.kind.capitalize()} “{node.name}” drains to “{name}”"
                if name not in by_name:
                    raise BadSite(node.name, "to", f"{drains}, which is not on the site.")
                if isinstance(by_name[name], Area):
                    raise BadSite(node.name, "to", f"{drains}, which is an area. An area takes only rain.")
        return self

    @property
    def nodes(self) -> list[Node]:
        return [*self.areas, *self.ponds, *self.reaches, *self.junctions]


def read_site(given: Any, read_number: Callable[[str], object] | None = None) -> Site:
    """The site that this JSON describes. Raises BadSite. With `read_number`, a figure may be given as text."""
    context = {"read_number": read_number} if read_number else None
    try:
        return Site.model_validate(given, context=context)
    except ValidationError as error:
        raise _named(error.errors()[0], given) from error


def _named(fault: ErrorDetails, given: Any) -> BadSite:
    """Say where a fault is by the names that the engineer gave, not by positions in lists."""
    cause = fault.get("ctx", {}).get("error")
    if isinstance(cause, BadSite):
        return cause
    location = fault["loc"]
    message = fault["msg"].removeprefix("Value error, ").rstrip(".") + "."
    field = next((step for step in reversed(location) if isinstance(step, str)), "site")
    if isinstance(cause, OutOfRange):
        field = cause.field
    elif fault["type"].startswith("union_tag"):
        field = "kind"
        message = (
            "It must be culvert, orifice, grate, weir, notch, rated or exfiltration. "
            "Name any other device in the pond's “lacks”."
        )
    if len(location) < 2:
        return BadSite("", field, f"{field}: {message}")

    node, name = _entry(given, location[0], location[1])
    place = f"{_NOUNS[str(location[0])]} {_quoted(name, location[1])}"
    if len(location) > 3 and location[2] in _PARTS:
        _, part_name = _entry(node, location[2], location[3])
        place += f", {_PARTS[str(location[2])]} {_quoted(part_name, location[3])}"
    return BadSite(name, field, f"{place}, {field}: {message}")


def _entry(holder: Any, key: int | str, position: int | str) -> tuple[Any, str]:
    """One entry of a list as it was given, and its name if it has one."""
    entry = holder[key][position]
    if isinstance(entry, dict) and isinstance(entry.get("name"), str):
        return entry, entry["name"].strip()[:200]
    return entry, ""


def _quoted(name: str, position: int | str) -> str:
    if name:
        return f"“{name}”"
    return str(int(position) + 1)
