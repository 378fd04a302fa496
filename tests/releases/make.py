"""Keeps an invented village as this release stores it: python -m tests.releases.make ORDINANCE NAME

Run it once for each release. Never change or remove a file that a release has made.
"""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import django


def main(folder):
    django.setup()
    from django.core.management import call_command
    from django.db import connection, transaction

    from accounts.models import User
    from records.documents.models import Document
    from records.papers.models import Paper
    from records.papers.rendering import pdf_of
    from records.projects.models import Project
    from siltline import data_folder, demo

    data_folder.prepare()
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        demo.build(sys.argv[1], "https://example.org")
    clerk = User.objects.get(email="clerk@example.org")
    clerk.set_password("demo password")
    clerk.save()
    permit = Paper.objects.filter(kind="permit", void_mark=None).first()
    pdf_of(permit)
    expected = {
        "pages": {
            one.get_absolute_url(): [one.description, *map(str, one.papers.exclude(kind="cover"))]
            + [words for event in one.history.all() for words in (*event.listed, event.data.get("reason") or "")]
            for one in Project.objects.filter(on_file=True)
        },
        "files": {one.get_absolute_url(): one.sha256 for one in Document.objects.all()}
        | {permit.get_absolute_url(): Paper.objects.get(pk=permit.pk).rendering.sha256},
    }
    call_command("backup", folder / "backup.zip")
    connection.close()
    (folder / "data" / "secret-key").unlink(missing_ok=True)
    (folder / "expected.json").write_text(json.dumps(expected))
    shutil.make_archive(Path(__file__).with_name(sys.argv[2]), "xztar", folder, owner="root", group="root")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as made:
        os.environ.pop("DATABASE_URL", None)
        os.environ |= {"SILTLINE_DATA_DIR": f"{made}/data", "SILTLINE_SECRET_KEY": "invented"}
        os.environ["DJANGO_SETTINGS_MODULE"] = "siltline.settings"
        main(Path(made))
