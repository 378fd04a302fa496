"""A release's plain secrets are sealed by an upgrade or a restore, and still work on a new machine."""

import json
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.drills.site import Site
from tests.mail_servers import DifficultServer
from tests.services import ROOT, postgresql

pytestmark = pytest.mark.drill
APP_KEY, MAIL_PASSWORD = "JBSWY3DP" * 4, "the release's mail password"


def released_site(folder, mail):
    with tarfile.open(ROOT / "tests/releases/format-1.tar.xz") as archive:
        archive.extractall(folder)
    with closing(sqlite3.connect(folder / "data/siltline.sqlite3")) as database, database:
        database.execute(
            "UPDATE records_village SET mail_host = '127.0.0.1', mail_port = ?, mail_security = 'none', "
            "mail_from = 'a@example.org', mail_user = 'permits', mail_password = ?",
            [mail.port, MAIL_PASSWORD],
        )
        database.execute(
            "INSERT INTO mfa_authenticator (type, data, created_at, user_id) VALUES ('totp', ?, '2026-01-01', 1)",
            [json.dumps({"secret": APP_KEY})],
        )
    return Site(folder)


def plain_copies(files):
    stored = [path.read_bytes() for path in files if path.is_file()]
    assert stored
    return [secret for secret in (APP_KEY, MAIL_PASSWORD) if any(secret.encode() in content for content in stored)]


def test_secrets_survive_an_upgrade_and_a_restore_into_either_database(tmp_path_factory, request):
    mail = DifficultServer()
    mail.secret = MAIL_PASSWORD
    mail.start()
    request.addfinalizer(mail.stop)
    old = released_site(tmp_path_factory.mktemp("old"), mail)
    assert old.run("siltline", "backup", "plain.zip").returncode == 0
    assert old.run("siltline", "upgrade").stderr == ""
    assert plain_copies(old.folder.glob("data/siltline.sqlite3*")) == []

    with postgresql() as database:
        moved = Site(tmp_path_factory.mktemp("moved"), database.url)
        assert moved.run("siltline", "restore", old.folder / "plain.zip").stderr == ""
        assert moved.run("siltline", "backup", "sealed.zip").returncode == 0
        assert moved.inside("use_secrets", APP_KEY) == ["", True]
        assert moved.run(database.programs / "psql", database.url, "-c", "CHECKPOINT").returncode == 0
        assert plain_copies(Path(database.folder, "data/base").rglob("*")) == []

    back = Site(tmp_path_factory.mktemp("back"))
    assert back.run("siltline", "restore", moved.folder / "sealed.zip").stderr == ""
    for site in old, back:
        assert site.inside("use_secrets", APP_KEY) == ["", True]
    assert len(mail.inbox) == 3
