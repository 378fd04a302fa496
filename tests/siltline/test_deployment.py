import re
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from siltline import server
from tests import migrated
from tests.drills.site import COMPOSE, Site
from tests.services import ROOT

pytestmark = pytest.mark.journey
DATABASE = "postgres://siltline@127.0.0.1:1/siltline"
LOAD = sys.executable, "-c", "import siltline.wsgi"


def test_the_compose_files_settings_pass_djangos_checks_for_deployment(tmp_path):
    site = Site(tmp_path, DATABASE)
    assert site.run(*LOAD).stderr == ""
    assert site.run("siltline", "check", "--deploy").stdout == "System check identified no issues (0 silenced).\n"


def test_production_names_every_unsafe_setting_and_does_not_start(tmp_path):
    site = Site(tmp_path)
    site.env |= {"SILTLINE_HOSTS": "*", "SILTLINE_SECRET_KEY": "secret"}
    assert re.findall(r"- (\w+)", site.run("siltline", "serve").stderr) == ["SILTLINE_HOSTS", "SILTLINE_SECRET_KEY"]
    (tmp_path / "data").chmod(0o755)
    site.env["SILTLINE_BEHIND_TLS_PROXY"] = "false"
    named = re.findall(r"^- (?:SILTLINE_)?(\w+)", site.run(*LOAD).stderr, re.MULTILINE)
    assert named == ["HOSTS", "BEHIND_TLS_PROXY", "SECRET_KEY", "DATA_DIR", "DATABASE_URL", "REDIS_URL"]


def test_the_compose_file_has_no_default_secret_and_opens_only_the_proxy():
    services = COMPOSE["services"]
    assert [name for name, one in services.items() if "ports" in one] == ["proxy"]
    assert [name for name, one in services.items() if "healthcheck" not in one] == ["upgrade"]
    assert set(re.findall(r"\$\{\w+(..)", (ROOT / "docker-compose.yml").read_text())) == {":?"}
    assert "\nUSER siltline\n" in (ROOT / "Dockerfile").read_text()


def test_an_upgrade_is_backed_up_first_and_that_backup_restores_with_the_villages_own_pack(tmp_path):
    site, database = Site(tmp_path), tmp_path / "data" / "siltline.sqlite3"
    pack = shutil.copytree(ROOT / "ordinances" / "packs" / "black-earth", tmp_path / "own-pack")
    (pack / "undated" / "erosion.yaml").rename(pack / "undated" / "erosion (ch. 140).yaml")
    migrated.data_folder(database.parent)
    site.run("siltline", "setup", "--ordinance", pack, "--admin-email", "first@example.org")
    assert site.run("siltline", "migrate", "reports", "zero").returncode == 0
    assert "first backed up" in site.run("siltline", "upgrade").stdout
    [archive] = (tmp_path / "data" / "backups").iterdir()

    shutil.rmtree(pack)
    assert "What was here is kept" in site.run("siltline", "restore", archive, "--overwrite").stdout
    asked = "print(Village.objects.get().pack().village, Import.objects.count(), User.objects.get().email)"
    assert site.run("siltline", "shell", "-v0", "-c", asked).stdout == "Village of Black Earth 0 first@example.org\n"

    with closing(sqlite3.connect(database)) as opened, opened:
        opened.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('records', '9999_new', '2030-01-01')"
        )
    assert "later release" in site.run("siltline", "upgrade").stderr


def test_the_proxy_and_never_the_server_is_the_one_to_close_an_idle_connection():
    caddy_keeps_it_seconds, gunicorn = 120, COMPOSE["services"]["web"]["command"]
    assert int(gunicorn[gunicorn.index("--keep-alive") + 1]) == server.IDLE_SECONDS > caddy_keeps_it_seconds
