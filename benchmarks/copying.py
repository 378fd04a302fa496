"""Multiplies projects inside the database, with every row that hangs from them."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection
from django.db.models import Field, Max, Model

from inspections.visits.models import Visit
from permits.changes.models import Change
from permits.fees.models import StepFee
from permits.review.models import Notice
from records.deadlines.models import Deadline
from records.projects.models import Parcel, Party, Project

Marks = dict[type[Model], int]
# The text of papers and mail is on no page that is timed, and would take gigabytes.
EMPTIED = {"records.Paper.html", "records.Message.body"}
LEFT_OUT = {
    "permits.Answers",  # A draft's pages as they were typed.
    # A larger village has no more weather.
    "inspections.Rainfall",
    "inspections.Storm",
}
CHARGED_STEPS: dict[str, type[Model]] = {"resubmittal": Notice, "extension": Change, "reinspection": Visit}
NUMBERED = {"permits.Application.number"}


def tables_of_projects() -> list[type[Model]]:
    """Projects, parcels and parties, and whatever points to them. A larger village has no more settings."""
    found: list[type[Model]] = [Project, Parcel, Party]
    for table in found:
        for model in apps.get_models(include_auto_created=True):
            if model not in found and any(field.related_model is table for field in model._meta.concrete_fields):
                found.append(model)
    return found


def marks() -> Marks:
    """The last key in each table that is copied."""
    return {
        model: model._base_manager.aggregate(last=Max("pk"))["last"] or 0
        for model in tables_of_projects()
        if model._meta.label not in LEFT_OUT and model._meta.pk.get_internal_type() != "CharField"
    }


@contextmanager
def _unchecked() -> Iterator[None]:
    """PostgreSQL would take minutes to check each copy's foreign keys, one by one."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")
        yield
        cursor.execute("SET LOCAL session_replication_role = origin")


@contextmanager
def multiplied_to(projects: int) -> Iterator[None]:
    """Copies whatever is added inside, until that makes at least so many projects."""
    before = marks()
    yield
    added = {model: last - before[model] for model, last in marks().items()}
    times = math.ceil(projects / Project.objects.filter(pk__gt=before[Project]).count()) - 1
    copies = f"WITH RECURSIVE copies(k) AS (SELECT 1 UNION ALL SELECT k + 1 FROM copies WHERE k < {times})"

    def moved(column: str, model: type[Model]) -> str:
        return f"CASE WHEN {column} > {before[model]} THEN {column} + k * {added[model]} ELSE {column} END"

    def copied(field: "Field[Any, Any]") -> str:
        column = f'"{field.column}"'
        if field.related_model in before:
            return moved(column, field.related_model)
        if field.primary_key:
            return moved(column, field.model)
        if field.model is Deadline and field.name == "subject_id":
            subjects = (f"WHEN '{one._meta.label_lower}' THEN {moved(column, one)}" for one in before)
            return f"CASE subject {' '.join(subjects)} END"
        if field.model is StepFee and field.name == "step_id":
            steps = (f"WHEN '{purpose}' THEN {moved(column, model)}" for purpose, model in CHARGED_STEPS.items())
            return f"CASE purpose {' '.join(steps)} END"
        if str(field) in NUMBERED or field.unique:
            key = moved(field.model._meta.pk.column, field.model)
            return f"CASE {column} WHEN '' THEN '' ELSE substr({column}, 1, 16) || '-' || ({key}) END"
        return "''" if str(field) in EMPTIED else column

    with connection.cursor() as cursor, _unchecked():
        for model in (model for model in before if added[model] and times > 0):
            table, fields, key = model._meta.db_table, model._meta.concrete_fields, model._meta.pk.column
            columns, values = ", ".join(f'"{one.column}"' for one in fields), ", ".join(map(copied, fields))
            cursor.execute(
                f"{copies} INSERT INTO {table} ({columns}) SELECT {values} "
                f"FROM copies CROSS JOIN {table} WHERE {key} BETWEEN %s AND %s",
                [before[model] + 1, before[model] + added[model]],
            )
        for statement in connection.ops.sequence_reset_sql(no_style(), list(before)):
            cursor.execute(statement)
