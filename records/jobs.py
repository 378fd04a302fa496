"""Work that follows an action or the clock. A thread does it when embedded, and Celery in production."""

import logging
import threading
import time
from collections.abc import Callable

from django.conf import settings
from django.db import close_old_connections, transaction

logger = logging.getLogger(__name__)

# Each app adds its own when it starts. Every one must be safe to run twice, and at the same time as itself.
EACH_TICK: list[Callable[[], object]] = []
AFTER_ACTIONS: list[Callable[[], object]] = []
LAST_OF_TICK: list[Callable[[], object]] = []

_nudged = threading.Event()
_redis_rests_until = 0.0


def tick() -> None:
    _run(EACH_TICK + AFTER_ACTIONS + LAST_OF_TICK)


def catch_up() -> None:
    _run(AFTER_ACTIONS)


def _run(chores: list[Callable[[], object]]) -> None:
    for chore in chores:
        try:
            chore()
        except Exception:
            logger.exception("The chore %s failed", chore.__name__)


def nudge() -> None:
    """Once this transaction commits, have its papers rendered and its mail sent without waiting for a tick."""
    transaction.on_commit(_ask_worker if settings.REDIS_URL else _nudged.set, robust=True)


def _ask_worker() -> None:
    from celery import Celery  # Slow to import, and embedded mode never needs it.

    global _redis_rests_until
    if time.monotonic() < _redis_rests_until:
        return
    impatient = {"socket_timeout": 1, "socket_connect_timeout": 1, "max_retries": 0}
    try:
        with (
            Celery(broker=settings.REDIS_URL, set_as_current=False) as app,
            app.connection_for_write(transport_options=impatient) as connection,
        ):
            app.send_task("records.tasks.catch_up", connection=connection, retry=False, ignore_result=True)
    except Exception as error:
        _redis_rests_until = time.monotonic() + 30  # So that a hung Redis costs one request a second, not all of them.
        logger.warning("Could not reach Redis, so the work waits for the next tick: %s", error)


def start_timer() -> None:
    threading.Thread(target=_keep_time, name="timer", daemon=True).start()


def _keep_time() -> None:
    while True:
        close_old_connections()
        tick()
        next_tick = time.monotonic() + settings.SWEEP_SECONDS
        while (left := next_tick - time.monotonic()) > 0 and _nudged.wait(left):
            _nudged.clear()
            catch_up()
