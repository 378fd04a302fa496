"""Version 1. A token reads what its holder can see on the pages, and changes nothing."""

from datetime import date
from typing import Annotated, Any

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Body, Field, NinjaAPI, Path, Query, Schema
from ninja.security import HttpBearer

from accounts.models import Key, User
from api import schemas
from desk import places
from desk.zoning import clearance
from inspections.visits.models import Visit
from ordinances import calculate, loading
from ordinances.calculate.finding import in_force
from ordinances.facts import BadFact
from ordinances.pack import Pack
from permits.applications.models import Application
from permits.issued.models import Permit
from records.access import STAFF
from records.deadlines.kinds import KINDS
from records.deadlines.models import Deadline
from records.deadlines.sweep import sweep
from records.projects.models import Parcel, Project, seen_by
from records.request import Request

MOST_KEY, MOST_IN_A_PAGE, MOST_QUESTIONS = 2**63 - 1, 200, 50


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := Key.holder(Key.Kind.API, token):
            request.user = user
            sweep()
        return user


api = NinjaAPI(
    title="Siltline", version="1", description=__doc__ or "", auth=Token(), urls_namespace="api", docs_url=None
)


@api.exception_handler(PermissionDenied)
def refuse(request: HttpRequest, error: Exception) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=403)


class Paging(Schema):
    after: int = Field(0, ge=0, le=MOST_KEY)
    limit: int = Field(50, ge=1, le=MOST_IN_A_PAGE)
    project: int | None = Field(None, ge=0, le=MOST_KEY)


def offer(name: str, schema: Any, rows: QuerySet[Any] | Any, project_path: str) -> None:
    """A paged list, and each of its records. `rows` can be a function of the person who asks."""

    def visible(user: User) -> QuerySet[Any]:
        every: QuerySet[Any] = rows(user) if callable(rows) else rows.all()
        through = f"{project_path}__".removeprefix("pk__")
        return every.filter(seen_by(user, through), **{f"{through}on_file": True})  # The API has no drafts.

    def listing(request: Request, paging: Query[Paging]) -> dict[str, Any]:
        asked = Q(pk__gt=paging.after) & (Q() if paging.project is None else Q(**{project_path: paging.project}))
        found = list(visible(request.user).filter(asked).order_by("pk")[: paging.limit + 1])
        shown = found[: paging.limit]
        return {
            "items": [schema.of(one, request) for one in shown],
            "next": shown[-1].pk if found[paging.limit :] else None,
        }

    def one(request: Request, pk: int) -> Any:
        return schema.of(get_object_or_404(visible(request.user), pk=pk), request)

    single, page = name.removesuffix("s"), schemas.Page[schema]
    api.get(f"/{name}/", response=page, url_name=name, operation_id=name, summary=name.capitalize())(listing)
    api.get(f"/{name}/{{int:pk}}/", response=schema, url_name=single, operation_id=single, summary=f"One {single}")(one)


def open_deadlines(user: User) -> QuerySet[Deadline]:
    """A party sees the review's clocks and what the parties owe, but not the office's own list."""
    found = Deadline.objects.open().exclude(kind__in=[name for name, kind in KINDS.items() if kind.only_reminds])
    return (found if user.is_staff else found.filter(Q(duty="") | Q(owners=[]))).select_related("party").defer("days")


THROUGH_REVIEW = "review__application__project"
offer("projects", schemas.ProjectOut, Project.objects.prefetch_related("parcels", "involvements"), "pk")
offer("applications", schemas.ApplicationOut, Application.objects.submitted().prefetch_related("reviews"), "project")
offer("permits", schemas.PermitOut, Permit.objects.standing(), THROUGH_REVIEW)
offer(
    "inspections",
    schemas.InspectionOut,
    Visit.objects.standing().select_related("practice", "permit__review__application").prefetch_related("observations"),
    f"permit__{THROUGH_REVIEW}",
)
offer("deadlines", schemas.DeadlineOut, open_deadlines, "project")


@api.get(
    "/map.geojson", response=schemas.FeaturesOut, url_name="map", operation_id="map", summary="The map, as GeoJSON"
)
def features(request: Request) -> dict[str, Any]:
    """Active sites, stop-work orders, practices and their parcels' outlines. For staff."""
    STAFF.require(request.user)
    return places.collection(places.places())


@api.get("/parcels/{number}/zoning/", response=schemas.ClearanceOut, url_name="zoning", operation_id="zoning")
def may_a_zoning_permit_issue(request: Request, number: Path[str]) -> dict[str, Any]:
    """Or a building permit, as far as this ordinance goes. The number can have dashes or none. For staff."""
    STAFF.require(request.user)
    found = clearance(request.village, Parcel.objects.filter(key=Parcel.key_of(number)).first())
    return {
        "may_issue": found.may_issue,
        "why": found.why,
        "citation": request.village.pack().procedure.holds_up_zoning,
    }


@api.post("/calculate/{kind}/", response=list[dict[str, Any]], url_name="calculate", operation_id="calculate")
def calculate_answers(
    request: Request, kind: Path[str], questions: Body[Annotated[list[Any], Field(max_length=MOST_QUESTIONS)]]
) -> list[dict[str, Any]]:
    """As the `calculate` command does. `ordinance` is a shipped pack's name, or `village` for this village's own."""
    if kind not in calculate.KINDS:
        raise Http404

    def find(name: str, on: date, date_key: str) -> Pack:
        # The command also takes a folder, but a caller must not make the server read one.
        if name not in (*loading.shipped(), "village"):
            raise BadFact("ordinance", f"Give village, or one of: {', '.join(loading.shipped())}.")
        return in_force(request.village.ordinance if name == "village" else name, on, date_key)

    return [calculate.answer(kind, question, find) for question in questions]


urls = api.urls
for pattern in urls[0]:
    login_not_required(pattern.callback)  # type: ignore[type-var]
