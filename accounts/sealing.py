"""Secrets that must be read back, encrypted with a key that is in the data folder and never in the database."""

import base64
import hashlib
from pathlib import Path
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.db import models
from django.db.models.query_utils import DeferredAttribute

from accounts.key_files import key_in

KEY_FILE = "sealing-key"
MARK = "sealed:"


class CannotUnseal(Exception):
    def __init__(self) -> None:
        super().__init__(f"The file {KEY_FILE} in the site's data folder is missing, or has been changed.")


def _key_path() -> Path:
    return Path(settings.DATA_DIR, KEY_FILE)


def _cipher() -> Fernet:
    """The file is read each time, so that a key that is put back works without a restart."""
    digest = hashlib.sha256(_key_path().read_bytes().strip()).digest()
    return Fernet(base64.urlsafe_b64encode(digest))


def is_sealed(text: str) -> bool:
    return text.startswith(f"{MARK}gAAAA")  # Every Fernet token begins so.


def seal(secret: str) -> str:
    """Empty text, and text that is sealed already, stay as they are."""
    if not secret or is_sealed(secret):
        return secret
    if not _key_path().exists():
        key_in(_key_path())
    return MARK + _cipher().encrypt(secret.encode()).decode()


def unseal(text: str) -> str:
    """Text that is not sealed stays as it is."""
    if not is_sealed(text):
        return text
    try:
        return _cipher().decrypt(text.removeprefix(MARK)).decode()
    except (OSError, InvalidToken) as error:
        raise CannotUnseal from error


def can_unseal(text: str) -> bool:
    try:
        unseal(text)
    except CannotUnseal:
        return False
    return True


class _Unsealing(DeferredAttribute):
    def __get__(self, instance: models.Model | None, cls: Any = None) -> Any:
        if instance is None:
            return self
        stored = super().__get__(instance, cls)
        try:
            return unseal(stored)
        except CannotUnseal:
            return stored

    def __set__(self, instance: models.Model, value: str) -> None:
        vars(instance)[self.field.attname] = value


class SealedField(models.TextField[str, str]):
    """The attribute is the secret. The column, and so `values()` and a backup's tables, have it sealed.

    If the key cannot open it, the attribute stays sealed, so that the row still loads and saves with nothing lost.
    So pass it through `unseal` before using it, which then raises `CannotUnseal`.
    """

    descriptor_class = _Unsealing

    def get_prep_value(self, value: Any) -> str:
        return seal(super().get_prep_value(value))
