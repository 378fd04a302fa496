"""Making an empty database's tables in one step. Running every migration to the same end takes ten times as long."""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def make_tables(migrations: Iterable[tuple[str, str]] | None = None) -> None:
    """As these migrations would leave them, and by default as all would. Follow it with `migrate`."""
    loader, recorder = MigrationLoader(None), MigrationRecorder(connection)
    applied = [(app, name) for app, name in migrations or loader.graph.nodes]
    models = loader.project_state(applied).apps.get_models()
    recorder.ensure_schema()
    with connection.schema_editor() as editor:
        for model in models:
            editor.create_model(model)
        for app, name in applied:
            recorder.record_applied(app, name)
