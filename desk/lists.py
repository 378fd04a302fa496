"""The lists of projects and of permits."""

from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from ordinances.pack import Pack
from permits.issued.models import Permit
from permits.issued.models import State as PermitState
from permits.review.models import Review, with_reviews
from permits.review.standing import Standing
from permits.review.states import OPEN, State
from permits.screening.needs import latest_reviews, zoning_waits_for
from records.list_page import Choices, ListPage, Tag
from records.projects.models import Project
from records.request import Request


def _with_a_review(**filters: Any) -> Q:
    return Q(pk__in=Review.objects.filter(**filters).values("application__project"))


def kinds(pack: Pack, path: str) -> Choices:
    return {key: (rules.name, Q(**{path: key})) for key, rules in pack.permits.items()}


def project_rows(request: Request, rows: list[Project]) -> dict[str, Any]:
    village, pack = request.village, request.village.pack()
    shown = [
        {
            "project": project,
            "standings": [Standing(one, village, request.user) for one in latest_reviews(project).values()],
            "zoning_waits": zoning_waits_for(project, pack) if pack.procedure.holds_up_zoning else None,
        }
        for project in rows
    ]
    return {"rows": shown, "pack": pack}


def projects() -> QuerySet[Project]:
    every = Project.objects.filter(on_file=True)
    return every.prefetch_related("parcels", *with_reviews(unread=["evaluation", "granted__conditions"]))


class Projects(ListPage):
    title = "Projects"
    template_name = "desk/projects.html"
    empty = "No application has been received yet."
    searched = ("pk", Project)
    sorts = {**ListPage.sorts, "address": ("By address", "address")}
    columns = {
        "Site": lambda one: one.place,
        "Work": lambda one: one.description,
        "Parcels": lambda one: ", ".join(one.parcel_numbers),
        "Applicant": lambda one: one.applicant,
        "Owner": lambda one: one.owner,
        "Permits": lambda one: "; ".join(f"{each} ({each.status.lower()})" for each in latest_reviews(one).values()),
    }

    def rows(self) -> QuerySet[Project]:
        return projects()

    def filters(self) -> dict[str, Choices]:
        states = {state.value: (state.label, _with_a_review(state=state)) for state in State}
        return {"status": {"open": ("Open", _with_a_review(state__in=OPEN)), **states}}

    def context(self, rows: list[Project]) -> dict[str, Any]:
        return project_rows(self.request, rows)


class Permits(ListPage):
    title = "Permits"
    empty = "No permit has been issued yet."
    searched = ("review__application__project", Project)
    sorts = {
        "newest": ("Newest first", "-issued_on"),
        "oldest": ("Oldest first", "issued_on"),
        "number": ("By number", "number"),
    }
    columns = {
        "Permit": lambda one: one.number,
        "Kind": lambda one: one.rules.name,
        "Site": lambda one: one.project.place,
        "Parcels": lambda one: ", ".join(one.project.parcel_numbers),
        "Work": lambda one: one.project.description,
        "Issued": lambda one: one.issued_on,
        "Last day": lambda one: one.last_day,
        "Status": lambda one: Tag(one.status, one.tone),
    }
    exported_only = ("Kind", "Parcels")

    def rows(self) -> QuerySet[Permit]:
        every: QuerySet[Permit] = Permit.objects.standing()
        return every.prefetch_related("review__application__project__parcels")

    def filters(self) -> dict[str, Choices]:
        active, past = Q(state=PermitState.ACTIVE), Q(last_day__lt=timezone.localdate())
        others = [PermitState.SUSPENDED, PermitState.REVOKED, PermitState.REVERSED, PermitState.CLOSED]
        return {
            "status": {
                "in_force": ("In force", active & ~past),
                "expired": ("Expired", active & past),
                **{state.value: (state.label, Q(state=state)) for state in others},
            },
            "kind": kinds(self.request.village.pack(), "review__permit_kind"),
        }
