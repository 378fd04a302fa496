import os
import random
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, encode_multipart

from tests.drills.load import Load
from tests.drills.site import IS_FULL, SEED, Site
from tests.services import ROOT

pytestmark = pytest.mark.drill
OWN_DISK = "SILTLINE_DRILL_DISK"


def test_a_full_disk_gives_a_clear_error_and_no_half_made_record(tmp_path, request):
    if OWN_DISK not in os.environ:
        # It runs itself again, in a namespace of its own that has a small disk.
        mounting = [
            "unshare",
            "--map-root-user",
            "--mount",
            "sh",
            "-c",
            'mount -t tmpfs -o size=20m none "$0" && exec "$@"',
            tmp_path,
        ]
        if not IS_FULL and not (shutil.which("unshare") and subprocess.run([*mounting, "true"]).returncode == 0):
            pytest.skip("this computer does not allow a private mount")
        again = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", request.node.nodeid]
        run = subprocess.run(
            [*mounting, *again], env=os.environ | {OWN_DISK: str(tmp_path)}, cwd=ROOT, capture_output=True, text=True
        )
        assert run.returncode == 0, run.stdout + run.stderr
        return
    disk, dice = Path(os.environ[OWN_DISK]), random.Random(SEED)
    with Site(tmp_path) as site:
        site.env["SILTLINE_DATA_DIR"] = str(disk / "data")
        load = Load(site, site.inside("open_office"))
        site.start()
        load.one_case(dice)
        large = {
            "text": "Kept words",
            "files-office": ContentFile(b"%PDF-1.7" + dice.randbytes(30 * 2**20), "large.pdf"),
        }
        status, page = load.clerk.once("/projects/1/note/", encode_multipart(BOUNDARY, large))
        assert (status, "disk is full" in page, "Kept words" in page) == (200, True, True)

        with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
            while filler.write(bytes(4096)):
                pass
        note = encode_multipart(BOUNDARY, {"text": "x" * 19_000})
        answers = (load.clerk.once("/projects/1/note/", note) for _ in range(300))
        status, page = next(answer for answer in answers if answer[0] != 302)
        assert (status, "disk is full" in page) == (503, True)
        (disk / "filler").unlink()
        load.one_case(dice)
        assert "large.pdf" not in load.clerk.ask("/projects/1/")
        site.kill("web")
        assert load.faults() == []
