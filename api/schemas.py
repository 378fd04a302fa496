"""What the API says of each record. It gives no one's contact details, and no staff notes."""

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
        project = one
        longitude, latitude = project.location or (None, None)
        parties = []
        for party, capacities in project.parties.items():
            parties.append(PartyOut(name=party.name, firm=party.firm, capacities=list(capacities)))
        return cls(
            id=project.pk,
            description=project.description,
            address=project.address,
            parcels=project.parcel_numbers,
            parties=parties,
            longitude=longitude,
            latitude=latitude,
        )


class ReviewOut(Schema):
    number: str
    kind: str
    state: str
    logged_as: str | None = Field(description="The old log's word for its status, if it was imported.")


class ApplicationOut(Schema):
    id: int
    project: int
    number: str
    received_at: datetime
    imported: bool
    reviews: list[ReviewOut]

    @classmethod
    def of(cls, one: Application, request: Request) -> "ApplicationOut":
        application = one
        assert application.received_at  # Only a draft has none, and the API has no drafts.
        reviews = []
        for review in application.reviews.all():
            standing = Standing(review, request.village, request.user)
            logged_as = review.logged_as or None
            reviews.append(
                ReviewOut(number=review.number, kind=review.permit_kind, state=standing.state, logged_as=logged_as)
            )
        return cls(
            id=application.pk,
            project=application.project_id,
            number=application.number,
            received_at=application.received_at,
            imported=application.imported,
            reviews=reviews,
        )


class PermitOut(Schema):
    id: int
    project: int
    application: int
    number: str
    kind: str
    state: str
    status: str = Field(description="As the pages word it. For a permit that ended in the old log, the log's own word.")
    in_force: bool = Field(description="False once it has expired, though its state is still active.")
    deemed: bool
    issued_on: date
    last_day: date | None

    @classmethod
    def of(cls, one: Permit, request: Request) -> "PermitOut":
        permit = one
        return cls(
            id=permit.pk,
            project=permit.project_id,
            application=permit.review.application_id,
            number=permit.number,
            kind=permit.review.permit_kind,
            state=permit.state,
            status=permit.status,
            in_force=permit.in_force,
            deemed=permit.deemed,
            issued_on=permit.issued_on,
            last_day=permit.last_day,
        )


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
        visit = one
        return cls(
            id=visit.pk,
            project=visit.project_id,
            permit=visit.permit_id,
            permit_number=visit.permit.number,
            practice=visit.practice.name if visit.practice else None,
            kind=visit.kind,
            at=visit.at,
            to_correct=visit.left_open,
            observations=[ObservationOut.from_orm(observation) for observation in visit.observations.all()],
        )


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
        deadline = one
        return cls(
            id=deadline.pk,
            project=deadline.project_id,
            label=deadline.label,
            citation=deadline.cite,
            owed_by=deadline.debtor,
            due_at=deadline.due_at,
            overdue=deadline.is_overdue,
        )


class ClearanceOut(Schema):
    may_issue: bool | None = Field(description="Null where the village has nothing on file about any present work.")
    why: str
    citation: str | None = Field(description="The section that makes such a permit wait, if the ordinance has one.")


class FeaturesOut(Schema):
    type: str
    features: list[dict[str, Any]]
