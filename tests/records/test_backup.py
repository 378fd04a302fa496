import json
import zipfile
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from records.backup import nightly
from records.documents.models import Document
from records.mail.models import Message
from records.village.models import Village


@pytest.fixture
def office(live_office, settings, tmp_path):
    settings.BACKUP_DIR = tmp_path / "backups"
    live_office.submitted()
    return live_office


def test_the_last_few_nightly_backups_are_kept_and_none_goes_while_a_document_is_damaged(office, clock, settings):
    def nights():
        return [path.name[:-11].replace("nightly-2027-03-", "") for path in sorted(settings.BACKUP_DIR.glob("*"))]

    nightly.back_up_nightly()
    Village.objects.update(backups_kept=2)
    for moment in "01 23:00", "02 00:30", "02 01:00", "02 01:01", "03 09:00":
        clock(f"2027-03-{moment}")
        nightly.back_up_nightly()
    assert nights() == ["02", "03"]
    assert "March 3, 2027, 9:00 am" in office.browser(office.admin).read(reverse("status"))

    Path(Document.objects.get().file.path).write_bytes(b"changed")
    for night in "04", "05", "06":
        clock(f"2027-03-{night} 01:00")
        nightly.back_up_nightly()
    assert nights() == ["damaged-05", "damaged-06", "02", "03"]
    assert "does not match its hash" in Message.objects.filter(to="admin@example.org").last().body
    assert "The nightly backup is failing" in office.browser(office.admin).read("/desk/")
    with pytest.raises(CommandError, match=r"Document .* does not match its hash"):
        call_command("verify")


def test_a_backup_replaces_only_a_backup_and_only_with_a_whole_one(office, tmp_path):
    (other := tmp_path / "minutes.txt").write_text("Minutes")
    with pytest.raises(CommandError, match="is not a backup"):
        call_command("backup", other)
    for _ in range(2):
        call_command("backup", archive := tmp_path / "backup.zip")
    good = archive.read_bytes()
    Path(Document.objects.get().file.path).unlink()
    with pytest.raises(CommandError, match=r"(?s)damaged-backup\.zip.*is missing"):
        call_command("backup", archive)
    assert (archive.read_bytes(), other.read_text()) == (good, "Minutes")


def rewritten(archive, change):
    with zipfile.ZipFile(archive) as opened:
        members = {name: opened.read(name) for name in opened.namelist()}
    manifest = json.loads(members["manifest.json"])
    change(members, manifest)
    with zipfile.ZipFile(other := archive.with_name("changed.zip"), "w") as opened:
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            opened.writestr(name, content)
    return other


def climbs_out(members, manifest):
    name = next(name for name in members if name.startswith("documents/"))
    members["documents/../x"], manifest["members"]["documents/../x"] = members[name], manifest["members"][name]


def test_a_restore_changes_nothing_unless_the_archive_is_whole_and_it_is_told_to_overwrite(office, tmp_path):
    call_command("backup", archive := tmp_path / "backup.zip")
    assert archive.stat().st_mode & 0o077 == 0
    with pytest.raises(CommandError, match="add --overwrite"):
        call_command("restore", archive)
    table = "tables/records_event.jsonl"
    damage = [
        ("does not match its hash", lambda members, manifest: members.update({table: b""})),
        ("not a whole Siltline backup", lambda members, manifest: members.pop(table)),
        ("lacks tables/records_event", lambda members, manifest: manifest["members"].pop(table)),
        ("later release", lambda members, manifest: manifest["migrations"].append(["records", "9999_new"])),
        ("later release", lambda members, manifest: manifest.update(format=2)),
        ("damaged", climbs_out),
    ]
    for message, change in damage:
        with pytest.raises(CommandError, match=message):
            call_command("restore", rewritten(archive, change), "--overwrite")
    archive.write_bytes(archive.read_bytes()[:-100])
    with pytest.raises(CommandError, match="not a whole Siltline backup"):
        call_command("restore", archive, "--overwrite")
    assert Document.objects.count() == 1
