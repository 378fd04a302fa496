"""The page that describes the API. It is made from the OpenAPI schema, so it cannot fall behind the routes."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from api.v1 import api
from ordinances import words

Json = dict[Any, Any]
LIMITS = {"minimum": "At least", "maximum": "At most", "maxItems": "Most items:", "default": "Default:"}


@dataclass(frozen=True)
class Kind:
    """The type of a value in words, and the name of the record that it holds, if it holds one."""

    text: str
    record: str = ""


@dataclass(frozen=True)
class Value:
    """A parameter of a route, or a field of a record."""

    name: str
    kind: Kind
    notes: str


@dataclass(frozen=True)
class Route:
    key: str
    method: str
    path: str
    summary: str
    description: str
    takes: list[Value]
    gives: Kind


@login_not_required
def root(request: HttpRequest) -> HttpResponse:
    """A browser is sent to the page, and a program to the schema."""
    if "text/html" in request.headers.get("Accept", ""):
        return redirect("api_docs")
    return redirect("api:openapi-json")


@login_not_required
def reference(request: HttpRequest) -> HttpResponse:
    schema = api.get_openapi_schema()
    routes = []
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            routes.append(_route(method, path, operation))
    records = {}
    for name, record in schema["components"]["schemas"].items():
        records[name] = [_value(field, shape) for field, shape in record["properties"].items()]
    records.pop("Paging")  # Its fields are listed with each route that takes them.
    example = request.build_absolute_uri(reverse("api:projects"))
    context = {"routes": routes, "records": sorted(records.items()), "example": example}
    return render(request, "api/reference.html", context)


def _route(method: str, path: str, operation: Json) -> Route:
    takes = [_value(parameter["name"], parameter["schema"]) for parameter in operation["parameters"]]
    if "requestBody" in operation:
        takes.append(_value("(body)", _json_in(operation["requestBody"])))
    return Route(
        key=operation["operationId"],
        method=method.upper(),
        path=path,
        summary=operation["summary"],
        description=operation.get("description", ""),
        takes=takes,
        gives=_kind(_json_in(operation["responses"][200])),
    )


def _json_in(message: Json) -> Json:
    shape: Json = message["content"]["application/json"]["schema"]
    return shape


def _value(name: str, shape: Json) -> Value:
    notes = [shape.get("description", "")]
    for key, label in LIMITS.items():
        if shape.get(key) is not None:
            notes.append(f"{label} {shape[key]}.")
    if "enum" in shape:
        notes.append(f"The choices are {words.listed(shape['enum'])}.")
    return Value(name, _kind(shape), " ".join(notes).strip())


def _kind(shape: Json) -> Kind:
    if "$ref" in shape:
        name = shape["$ref"].rpartition("/")[2]
        return Kind(name, record=name)
    if "anyOf" in shape:
        choices = [_kind(choice) for choice in shape["anyOf"]]
        return Kind(" or ".join(choice.text for choice in choices), choices[0].record)
    if shape.get("type") == "array":
        item = _kind(shape["items"])
        return Kind(f"list of {item.text}", item.record)
    return Kind(shape.get("format") or shape.get("type", "any"))
