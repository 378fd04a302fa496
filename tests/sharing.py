"""Builds each common case once, and shares it among the tests.

The first time that a `@shared` method is called, what it writes to the database is recorded. When a later test makes
the same call, at the same time of day and after the same writes, the recording is played back in its place.
A test that has changed anything else beforehand, in the database or with `monkeypatch` or `settings`, gets a real call.
"""

import hashlib
import re
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.models import Model
from django.utils import timezone

from records.remembering import reload

STORED_NAME = re.compile(r"[0-9a-f]{2}/[0-9a-f]{32}")
RECORDINGS = {}
current = None


@dataclass
class Recording:
    writes: list
    files: dict
    result: object
    ended_at: object


class Session:
    """One test's writes so far. `time_set` is what its clock was last set to."""

    def __init__(self, traveller):
        self.traveller, self.time_set, self.writes, self.digest = traveller, None, [], hashlib.sha256()

    def __call__(self, execute, sql, params, many, context):
        if not sql.startswith("SELECT"):
            self.writes.append((sql, params))
            # A savepoint's name differs from one test to the next.
            self.digest.update(repr((sql.partition("SAVEPOINT")[0], params)).encode())
        return execute(sql, params, many, context)

    def record(self, build):
        first = len(self.writes)
        result = build()
        writes = self.writes[first:]
        names = {value for _, params in writes for value in params or () if STORED_NAME.fullmatch(str(value))}
        files = {path: path.read_bytes() for name in names if (path := Path(settings.MEDIA_ROOT, name)).exists()}
        return result, Recording(writes, files, _as_keys(result), timezone.now())

    def play(self, recording):
        with connection.cursor() as cursor:
            for sql, params in recording.writes:
                cursor.execute(sql, params)
                cursor.fetchall()
        for path, content in recording.files.items():
            path.write_bytes(content)
        self.traveller.move_to(max(timezone.now(), recording.ended_at).timestamp())
        return _as_rows(recording.result)


def _is_row(value):
    return isinstance(value, Model)


def _as_keys(result):
    if isinstance(result, list):
        return list(map(_as_keys, result))
    return result and (type(result), result.pk)


def _as_rows(keys):
    if isinstance(keys, list):
        return list(map(_as_rows, keys))
    return keys and keys[0].objects.get(pk=keys[1])


@contextmanager
def sharing(traveller):
    """For a test on SQLite that runs inside a transaction."""
    global current
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM sqlite_sequence")  # So that ids start from 1, whatever has been committed before.
    current = Session(traveller)
    try:
        with connection.execute_wrapper(current):
            yield current
    finally:
        current = None


def shared(build):
    """For a function that takes the office first, and gives a row, a list of rows or nothing."""

    @wraps(build)
    def build_or_play(office, *arguments, **options):
        given = [*arguments, *options.values()]
        if current is None or any(isinstance(value, list) for value in given):
            return build(office, *arguments, **options)
        call = build.__qualname__, list(options), [_as_keys(value) if _is_row(value) else value for value in given]
        key = repr((call, current.time_set, current.digest.hexdigest()))
        if key in RECORDINGS:
            result = current.play(RECORDINGS[key])
            reload(*filter(_is_row, given))  # As an action would have.
            return result
        result, RECORDINGS[key] = current.record(lambda: build(office, *arguments, **options))
        return result

    return build_or_play
