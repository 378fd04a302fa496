"""Seals the secrets that earlier releases stored as they were, and clears the space in which they lay."""

from typing import Any

from django.db import migrations, transaction

from accounts.sealing import seal


def seal_secrets(apps: Any, editor: Any) -> None:
    """It can be run again if it is cut short."""
    villages = apps.get_model("records", "Village").objects.exclude(mail_password="")
    authenticators = apps.get_model("mfa", "Authenticator").objects.all()
    if not (villages.exists() or authenticators.exists()):
        return
    with transaction.atomic():
        for village in villages:
            village.save(update_fields=["mail_password"])  # The field seals it.
        for authenticator in authenticators:
            for name in {"secret", "seed"} & set(authenticator.data):
                authenticator.data[name] = seal(authenticator.data[name])
            authenticator.save(update_fields=["data"])

    # Both databases keep a row's old bytes until the table is written afresh.
    if editor.connection.vendor == "sqlite":
        editor.execute("VACUUM")
        editor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    else:
        editor.execute("VACUUM (FULL, ANALYZE) records_village, mfa_authenticator, django_session")


class Migration(migrations.Migration):
    atomic = False  # VACUUM cannot run in a transaction.
    dependencies = [
        ("records", "0006_mail_sign_in_and_failures"),
        ("mfa", "0003_authenticator_type_uniq"),
    ]

    operations = [migrations.RunPython(seal_secrets, migrations.RunPython.noop)]
