"""What each release stored must open, whole, in this one."""

import hashlib
import html
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests import migrated
from tests.siltline.test_commands import Visitor, serving, siltline

pytestmark = pytest.mark.journey
RELEASES = sorted(Path(__file__).parent.glob("*.tar.xz"))

# Not the village's records.
PASSING = ("sqlite_", "django_", "auth_", "cache", "records_heartbeat")
# What working out the duties again adds. That release left a condition off a permit's document.
NEW_TASKS = {
    "format-1.tar.xz": ["Reissue the permit, because its document is out of date. Conditions: now Fence the new pile."]
}


def moved_page(deadline):
    """While a request for an extension is open, the term's task leads to the permit, and not to a second request."""
    return tuple("/permits/4/" if value == "/permits/4/extension/" else value for value in deadline)


def rows(folder, columns=None):
    """Every row of every table, by the `columns` that an earlier call found."""
    with closing(sqlite3.connect(folder / "siltline.sqlite3")) as database:
        if columns is None:
            tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
            columns = {
                table: ", ".join(
                    f'"{name}"' for (name,) in database.execute(f"SELECT name FROM pragma_table_info('{table}')")
                )
                for table in tables
                if not table.startswith(PASSING) and "_words" not in table
            }
        found = {table: set(database.execute(f"SELECT {names} FROM {table}")) for table, names in columns.items()}
        return columns, found


def counts(folder):
    return {table: len(found) for table, found in rows(folder)[1].items()}


def schema(path):
    """Each table, index and trigger. A migration puts a new column last, so their order is left out."""
    with closing(sqlite3.connect(path)) as database:
        made = database.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL").fetchall()
        applied = set(database.execute("SELECT app, name FROM django_migrations"))
    return {name: sorted(re.split(r"[(,)] ?", sql)) for name, sql in made}, applied


def an_hour_later(folder):
    """Our commands, on the day that the release stored this. On any later day, its deadlines would have moved it on."""
    with closing(sqlite3.connect(folder / "siltline.sqlite3")) as database:
        [(newest,)] = database.execute("SELECT max(entered_at) FROM records_event")
    stored_at = datetime.fromisoformat(newest).replace(tzinfo=UTC)
    return Path(__file__).with_name("manage_at.py"), (stored_at + timedelta(hours=1)).isoformat()


def test_some_release_is_kept():
    assert RELEASES


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_releases_data_folder_and_its_backup_open_whole(tmp_path, release):
    subprocess.run([sys.executable, "-m", "tarfile", "--extract", release, tmp_path], check=True)
    data, restored = tmp_path / "data", tmp_path / "restored"
    expected, (columns, before) = json.loads((tmp_path / "expected.json").read_text()), rows(data)
    program = an_hour_later(data)
    assert siltline(restored, "restore", tmp_path / "backup.zip", program=program).stderr == ""
    for folder in data, restored:
        assert siltline(folder, "upgrade", program=program).stderr == ""
    # Each migration has been run on the release's database, and a new one is made in one step.
    assert schema(migrated.data_folder(tmp_path / "new") / migrated.NAME) == schema(data / migrated.NAME)
    assert counts(data) == counts(restored)
    after = rows(data, columns)[1]
    new_tasks = after["records_task"] - before["records_task"]
    assert [task[2] for task in new_tasks] == NEW_TASKS[release.name]
    after["records_task"] -= new_tasks
    assert after == before | {"records_deadline": {moved_page(row) for row in before["records_deadline"]}}
    assert siltline(restored, "verify").returncode == 0
    with serving(data, program=program) as (_, site):
        assert "Stop it first" in siltline(data, "restore", tmp_path / "backup.zip", "--overwrite").stderr
        clerk = Visitor(site, "clerk")
        for path, texts in expected["pages"].items():
            page = html.unescape(clerk.open(path).decode())
            assert [text for text in texts if text not in page] == [], path
        assert {path: hashlib.sha256(clerk.open(path)).hexdigest() for path in expected["files"]} == expected["files"]
        assert b"OLD-1" in clerk.open("/search/?q=renee")
