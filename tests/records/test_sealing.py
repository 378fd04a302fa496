"""A copy of the database alone gives away no secret. tests/drills/test_secrets.py restores them elsewhere."""

import zipfile
from importlib import import_module
from pathlib import Path

from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY, TOTP
from django.apps import apps
from django.db import connection
from django.urls import reverse

from accounts.sealing import KEY_FILE
from accounts.second_step import SessionSerializer
from records.backup.writing import back_up
from tests.records.test_security import code_for, sign_in

APP_KEY, SEED, MAIL_PASSWORD = "JBSWY3DP" * 4, "5eed" * 20, "old mail password"


def test_what_a_release_stored_plainly_is_sealed_and_only_the_backups_key_opens_it(live_office, tmp_path):
    with connection.cursor() as cursor:
        cursor.execute("UPDATE records_village SET mail_password = %s", [MAIL_PASSWORD])
    Authenticator.objects.create(user=live_office.clerk, type="totp", data={"secret": APP_KEY})
    spare = Authenticator.objects.create(user=live_office.clerk, type="recovery_codes", data={"seed": SEED})
    codes = RecoveryCodes(spare).generate_codes()
    for _ in range(2):
        with connection.schema_editor(atomic=False) as editor:
            import_module("records.migrations.0007_seal_secrets").seal_secrets(apps, editor)

    assert live_office.village.mail_password == MAIL_PASSWORD
    assert TOTP(Authenticator.objects.get(type="totp")).validate_code(code_for(APP_KEY))
    assert RecoveryCodes(Authenticator.objects.get(pk=spare.pk)).generate_codes() == codes
    with zipfile.ZipFile(back_up(tmp_path / "backup.zip").path) as archive:
        assert KEY_FILE in archive.namelist()
        stored = b"".join(map(archive.read, archive.namelist()))
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        # Closing the file in this process would drop SQLite's locks on it.
        connection.close()
        stored += b"".join(path.read_bytes() for path in database.parent.glob(f"{database.name}*"))
    stored += SessionSerializer().dumps({SECRET_SESSION_KEY: APP_KEY})
    assert [secret for secret in (APP_KEY, SEED, MAIL_PASSWORD) if secret.encode() in stored] == []


def test_a_lost_or_changed_key_lets_nobody_in_says_so_and_can_be_put_back(office, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    TOTP.activate(office.clerk, APP_KEY)
    key, (clerk, _) = (tmp_path / KEY_FILE).read_text(), sign_in("clerk")
    for spoil in Path.unlink, lambda path: path.write_bytes(b"\xffanother"):
        spoil(tmp_path / KEY_FILE)
        page = clerk.post(reverse("mfa_authenticate"), {"code": code_for(APP_KEY)})
        assert (page.status_code, "Copy it back from a backup" in page.text) == (409, True)
    assert "cannot be checked:</strong> Test Clerk" in office.browser(office.admin).read(reverse("status"))

    (tmp_path / KEY_FILE).write_text(key + "\n")
    assert clerk.post(reverse("mfa_authenticate"), {"code": code_for(APP_KEY)}).url == reverse("start")
