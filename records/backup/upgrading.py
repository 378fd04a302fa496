from pathlib import Path

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from records.backup.archive import BadArchive, models_at
from records.backup.nightly import path_for
from records.backup.restoring import holds_data
from records.backup.writing import back_up


def upgrade() -> Path | None:
    """Migrates, with a backup first if there is anything to migrate and to lose. The answer is that backup."""
    executor, kept = MigrationExecutor(connection), None
    if set(executor.loader.applied_migrations) - set(executor.loader.disk_migrations):
        models_at(executor.loader.applied_migrations)  # It refuses a database from a later release.
    if executor.migration_plan(executor.loader.graph.leaf_nodes()) and holds_data():
        try:
            back_up(kept := path_for("before-upgrade"))
        except OSError as error:
            raise BadArchive(f"Nothing was upgraded, because no backup could be made first: {error}") from error
    call_command("migrate", verbosity=0)
    return kept
