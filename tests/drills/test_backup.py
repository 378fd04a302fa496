import json
import random
import zipfile
from copy import deepcopy

import pytest

from tests.drills.load import Load
from tests.drills.site import SEED, Site, sized
from tests.services import postgresql, wait_for

pytestmark = pytest.mark.drill


def contents(archive):
    with zipfile.ZipFile(archive) as opened:
        names = set(opened.namelist()) - {"manifest.json"}
        return {
            name: list(map(json.loads, opened.read(name).splitlines())) if "tables/" in name else opened.read(name)
            for name in names
        }


def test_a_backup_made_under_load_restores_into_either_database(tmp_path_factory, record_property):
    with Site(tmp_path_factory.mktemp("site")) as site, postgresql() as database:
        load, archive = Load(site, site.inside("open_office")), site.folder / "backup.zip"
        site.start()
        with load.running():
            wait_for(lambda: len(load.acknowledged) > sized(2, 60), 300)
            site.kill("web")
            site.start()
            before = deepcopy(load.acknowledged.copy())
            assert site.run("siltline", "backup", archive).returncode == 0
        site.kill("web")
        assert load.faults() == []
        for url in sized([database.url], ["", database.url]):
            other = Site(tmp_path_factory.mktemp("restored"), url)
            assert other.run("siltline", "restore", archive).stderr == ""
            assert other.run("siltline", "backup", "again.zip").returncode == 0
            assert contents(other.folder / "again.zip") == contents(archive)
            assert load.faults(other, before) == []
        with other:
            # New rows need the sequences to have been moved on.
            other.start("web")
            Load(other, other.inside("sessions")).one_case(random.Random(SEED))
    record_property("figures", f"{len(before)} cases, {archive.stat().st_size / 2**20:.0f} MB")
