"""What the API says of each record. Nothing here is a way to reach a person, or a note for staff."""

from datetime import date, datetime
from typing import Any, Generic, TypeVar

from ninja import Field, Schema

from inspections.visits.models import Visit
from permits.applications.models import Application
from permits.issued.models import Permit
from permits.review.standing import Standing
from records.deadlines.models import Deadline
from records.projects.models import Project
from records.request import Request

Item = TypeVar("Item")


class Page(Schema, Generic[Item]):
    items: list[Item]
    next: int | None = Field(description="Send it as `after` for the next page. It is null on the last.")


class PartyOut(Schema):
    name: str
    firm: str
    capacities: list[str]


class ProjectOut(Schema):
    id: int
    description: str
    address: str
    parcels: list[str]
    parties: list[PartyOut]
    longitude: float | None
    latitude: float | None

    @classmethod
    def of(cls, one: Project, request: Request) -> "ProjectOut":
        longitude, latitude = one.location or (None, None)
        parties = [
            PartyOut(name=party.name, firm=party.firm, capacities=list(each)) for party, each in one.parties.items()
        ]
        said: dict[str, Any] = {
            "description": one.description,
            "address": one.address,
            "longitude": longitude,
            "latitude": latitude,
        }
        return cls(id=one.pk, parcels=one.parcel_numbers, parties=parties, **said)


class ReviewOut(Schema):
    number: str
    kind: str
    state: str


class ApplicationOut(Schema):
    id: int
    project: int
    number: str
    received_at: datetime
    imported: bool
    reviews: list[ReviewOut]

    @classmethod
    def of(cls, one: Application, request: Request) -> "ApplicationOut":
        reviews = [
            ReviewOut(
                number=each.number, kind=each.permit_kind, state=Standing(each, request.village, request.user).state
            )
            for each in one.reviews.all()
        ]
        said: dict[str, Any] = {"number": one.number, "received_at": one.received_at, "imported": one.imported}
        return cls(id=one.pk, project=one.project_id, reviews=reviews, **said)


class PermitOut(Schema):
    id: int
    project: int
    application: int
    number: str
    kind: str
    state: str
    in_force: bool = Field(description="False once it has expired, though its state is still active.")
    deemed: bool
    issued_on: date
    last_day: date | None

    @classmethod
    def of(cls, one: Permit, request: Request) -> "PermitOut":
        said: dict[str, Any] = {
            name: getattr(one, name)
            for name in ("id", "number", "state", "in_force", "deemed", "issued_on", "last_day")
        }
        return cls(project=one.project_id, application=one.review.application_id, kind=one.review.permit_kind, **said)


class ObservationOut(Schema):
    label: str
    result: str
    comment: str
    correct_by: date | None


class InspectionOut(Schema):
    id: int
    project: int
    permit: int
    permit_number: str
    practice: str | None
    kind: str
    at: datetime
    to_correct: int
    observations: list[ObservationOut]

    @classmethod
    def of(cls, one: Visit, request: Request) -> "InspectionOut":
        observations = [ObservationOut.from_orm(each) for each in one.observations.all()]
        said: dict[str, Any] = {
            "permit_number": one.permit.number,
            "kind": one.kind,
            "at": one.at,
            "to_correct": one.left_open,
            "practice": one.practice and one.practice.name,
        }
        return cls(id=one.pk, project=one.project_id, permit=one.permit_id, observations=observations, **said)


class DeadlineOut(Schema):
    id: int
    project: int
    label: str
    citation: str
    owed_by: str
    due_at: datetime
    overdue: bool

    @classmethod
    def of(cls, one: Deadline, request: Request) -> "DeadlineOut":
        said: dict[str, Any] = {"label": one.label, "citation": one.cite, "owed_by": one.debtor, "due_at": one.due_at}
        return cls(id=one.pk, project=one.project_id, overdue=one.is_overdue, **said)


class ClearanceOut(Schema):
    may_issue: bool | None = Field(description="Null where the village has nothing on file about any present work.")
    why: str
    citation: str | None = Field(description="The section that makes such a permit wait, if the ordinance has one.")


class FeaturesOut(Schema):
    type: str
    features: list[dict[str, Any]]
