"""Work that follows an action or the clock.

Each job runs apart from the others, so that mail never waits behind a backup. In production it is a Celery task
(records/tasks.py), and a long one goes to a queue of its own. When embedded, it has a thread of its own.
"""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from django.conf import settings
from django.db import close_old_connections, transaction
from filelock import Timeout

from records import heavy
from records.deadlines import date_check
from records.failures.attempts import Attempt
from records.file_locks import file_lock, lock_folder
from records.village.models import Village
from ui.prebuilt import Prebuilt

logger = logging.getLogger(__name__)
QUICK_QUEUE, LONG_QUEUE = "celery", "long"
REDIS_REST_SECONDS = 30


@dataclass(frozen=True)
class Job:
    """It runs at every tick of the timer, and finds in the database what there is to do. It is safe to run twice.

    `name` is part of its Celery task's name, so it never changes. `what` names it on the Status page.
    One that `follows_actions` does not wait for the next tick when there is something new.
    One that `trusts_the_date` is held while the server's date is in doubt.
    `has_work` is a quick look that spares an idle job its file lock and the check of the date.
    `after_a_kill` runs when a server or worker starts, if the job is not running anywhere else.
    """

    name: str
    what: str
    work: Callable[[], object]
    is_long: bool = False
    follows_actions: bool = False
    trusts_the_date: bool = True
    after_a_kill: Callable[[], object] | None = None
    has_work: Callable[[], object] = lambda: True
    wanted: threading.Event = field(default_factory=threading.Event, compare=False, repr=False)

    @property
    def task_name(self) -> str:
        return f"records.tasks.{self.name}"

    def attempt(self) -> Attempt:
        return Attempt(f"job {self.name}", self.what)

    @property
    def queue(self) -> str:
        return LONG_QUEUE if self.is_long else QUICK_QUEUE


# Each app adds its own with `add` when it starts.
JOBS: dict[str, Job] = {}
# Functions put in these lists are run as jobs too. They are for programs that extend Siltline.
EACH_TICK: list[Callable[[], object]] = []
AFTER_ACTIONS: list[Callable[[], object]] = []
LAST_OF_TICK: list[Callable[[], object]] = []

_to_wake = threading.local()
_redis_rests_until = 0.0


def add(*jobs: Job) -> None:
    for job in jobs:
        JOBS[job.name] = job


def run(job: Job) -> bool:
    """Run it, and say whether it succeeded. If it is running already, that run goes round once more instead."""
    if not job.has_work():
        job.attempt().clear()
        return True

    asked_for = lock_folder() / f"{job.name}.asked"
    asked_for.touch()
    succeeded = True
    while asked_for.exists():
        try:
            with file_lock(job.name).acquire(blocking=False):
                asked_for.unlink(missing_ok=True)
                succeeded = _attempt(job)
        except Timeout:
            break
    return succeeded


def _attempt(job: Job) -> bool:
    if job.trusts_the_date and _date_is_in_doubt():
        return True
    with job.attempt() as attempt, heavy.patiently():
        job.work()
    return attempt.failure is None


_villages = Prebuilt(lambda: Village.objects.only("date_trusted_at"))  # The whole row is slow to load.


def _date_is_in_doubt() -> bool:
    return any(date_check.doubt(village) for village in _villages())


def recover() -> None:
    """Take up again whatever a kill cut short."""
    for job in JOBS.values():
        if job.after_a_kill is None:
            continue
        try:
            with file_lock(job.name).acquire(blocking=False):
                job.after_a_kill()
        except Timeout:
            continue  # It is running in another process, so nothing of it was cut short.


def tick() -> None:
    """Run every job once, here and now."""
    for job in JOBS.values():
        run(job)


def catch_up() -> None:
    """Run the jobs that follow actions, here and now."""
    for job in JOBS.values():
        if job.follows_actions:
            run(job)


def run_added_chores() -> None:
    _run_each([*EACH_TICK, *LAST_OF_TICK])


def run_added_follow_ups() -> None:
    _run_each(AFTER_ACTIONS)


def _run_each(chores: list[Callable[[], object]]) -> None:
    for chore in chores:
        with Attempt(f"chore {chore.__name__}"[:60], f"The chore {chore.__name__}"):
            chore()


def nudge(*names: str) -> None:
    """Once this transaction commits, run these jobs without waiting for a tick. By default: papers and mail."""
    if not names:
        names = ("render", "mail", "follow_ups") if AFTER_ACTIONS else ("render", "mail")
    _to_wake.names = {*getattr(_to_wake, "names", ()), *names}
    transaction.on_commit(_wake, robust=True)


def _wake() -> None:
    """An action nudges for every paper and message. The first call after it commits answers them all."""
    waking = [JOBS[name] for name in sorted(getattr(_to_wake, "names", ()))]
    _to_wake.names = set()
    if not settings.REDIS_URL:
        for job in waking:
            job.wanted.set()
    elif waking:
        _ask_workers(waking)


def _ask_workers(waking: list[Job]) -> None:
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
            for job in waking:
                app.send_task(job.task_name, queue=job.queue, connection=connection, retry=False, ignore_result=True)
    except Exception as error:
        # So that a hung Redis costs one request a second, and not all of them.
        _redis_rests_until = time.monotonic() + REDIS_REST_SECONDS
        logger.warning("Could not reach Redis, so the work waits for the next tick: %s", error)


def start_timer() -> None:
    """For the embedded mode."""
    recover()
    for job in JOBS.values():
        threading.Thread(target=_keep_running, args=[job], name=job.name, daemon=True).start()


def _keep_running(job: Job) -> None:
    while True:
        job.wanted.clear()
        try:
            close_old_connections()
            run(job)
        except Exception:
            # The database or the disk has failed, so not even the failure could be recorded.
            logger.exception("%s failed", job.what)
        job.wanted.wait(settings.SWEEP_SECONDS)
