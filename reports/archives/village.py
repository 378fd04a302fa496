"""Everything that the village has, for taking elsewhere."""

import json
from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import FileField, Model, Q, QuerySet

from records import heavy
from records.papers.rendering import render_waiting
from reports.archives.zipping import Member, chunks_of
from ui.spreadsheets import csv_lines

APPS = ("accounts", "records", "permits", "inspections", "enforcement", "reports")
# Secrets, and working state that is no record.
TABLES_LEFT_OUT = {"key", "invitation", "upload", "sentform", "heartbeat", "failure", "packet", "import"}
COLUMNS_LEFT_OUT = {"password", "mail_password", "words", "name_key", "sender"}
ON_FILE = Q(project__on_file=True)
# An applicant's draft is their own.
ROWS_KEPT = {
    "project": Q(on_file=True),
    "project_members": ON_FILE,
    "application": Q(received_at__isnull=False),
    "answers": Q(application__received_at__isnull=False, section__startswith="checklist"),
    "event": ON_FILE | Q(project=None),
    "message": Q(secret=False),
}
READ_ME = """\
Each file under tables/ is one table, in UTF-8. A column that ends in _id names the id of a row in another table.
Times are UTC. Text that a spreadsheet could take for a formula has an apostrophe put before it.
A column named file, photo or seal gives a path under files/. The tables have each file's name and type:
records_document for what was handed in, and records_rendering for the PDF of each row of records_paper.
Passwords, keys, mail with private links and applicants' drafts are left out.
"""


def _cell(value: object) -> object:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False) if isinstance(value, dict | list) else value


def _tables() -> Iterator[tuple[type[Model], QuerySet[Any]]]:
    for model in (model for app in APPS for model in apps.get_app_config(app).get_models(include_auto_created=True)):
        if (name := str(model._meta.model_name)) not in TABLES_LEFT_OUT:
            yield model, model._base_manager.filter(ROWS_KEPT.get(name, Q())).order_by("pk")


def members() -> Iterator[Member]:
    with heavy.patiently():  # The download has begun, so it is too late to say "try again".
        render_waiting()
    yield "README.txt", [READ_ME.encode()]
    for model, rows in _tables():
        columns = [field.attname for field in model._meta.concrete_fields if field.name not in COLUMNS_LEFT_OUT]
        cells = ([_cell(value) for value in row] for row in rows.values_list(*columns).iterator())
        yield f"tables/{model._meta.db_table}.csv", csv_lines(columns, cells)
    written = set()
    for model, rows in _tables():
        for field in (field for field in model._meta.concrete_fields if isinstance(field, FileField)):
            for row in rows.exclude(**{field.name: ""}).only(field.name).iterator():
                if (stored := getattr(row, field.name)).name not in written:
                    written.add(stored.name)
                    yield f"files/{stored.name}", chunks_of(stored)
