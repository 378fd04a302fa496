"""What each release stored must open, whole, in this one."""

import hashlib
import html
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.siltline.test_commands import Visitor, serving, siltline

pytestmark = pytest.mark.journey
RELEASES = sorted(Path(__file__).parent.glob("*.tar.xz"))
# Rows that no later release may lose.
KEPT = ["records_event", "records_paper", "records_entry", "records_document", "permits_permit", "permits_plan"]


def counts(folder):
    with closing(sqlite3.connect(folder / "siltline.sqlite3")) as database:
        return [database.execute(f"SELECT count(*) FROM {table}").fetchone() for table in KEPT]


def test_some_release_is_kept():
    assert RELEASES


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_releases_data_folder_and_its_backup_open_whole(tmp_path, release):
    shutil.unpack_archive(release, tmp_path, filter="data")
    data, restored = tmp_path / "data", tmp_path / "restored"
    expected, before = json.loads((tmp_path / "expected.json").read_text()), counts(data)
    assert siltline(restored, "restore", tmp_path / "backup.zip").stderr == ""
    assert siltline(data, "upgrade").stderr == ""
    assert counts(data) == counts(restored) == before
    assert siltline(restored, "verify").returncode == 0
    with serving(data) as (_, site):
        clerk = Visitor(site, "clerk")
        for path, texts in expected["pages"].items():
            page = html.unescape(clerk.open(path).decode())
            assert [text for text in texts if text not in page] == [], path
        assert {path: hashlib.sha256(clerk.open(path)).hexdigest() for path in expected["files"]} == expected["files"]
        assert b"OLD-1" in clerk.open("/search/?q=renee")
