"""The jobs, as Celery sees them. Each is a task of its own, named `records.tasks.` and the job's name."""

from collections.abc import Iterable
from typing import Any

from celery import shared_task
from celery.signals import worker_ready
from django.conf import settings
from django.db import connection

from records import jobs


class JobFailed(Exception):
    """The cause has been logged, and is on the Status page."""


def _task_for(job: jobs.Job) -> Any:
    def run() -> None:
        if not jobs.run(job):
            raise JobFailed(job.what)

    # After these few quick tries, every tick is another.
    retrying = {"autoretry_for": (Exception,), "max_retries": 3, "retry_backoff": 5, "throws": (JobFailed,)}
    return shared_task(name=job.task_name, **retrying)(run)


TASKS = {name: _task_for(job) for name, job in jobs.JOBS.items()}


def route(name: str, *_: Any, **__: Any) -> dict[str, str] | None:
    """Celery asks this which queue a task goes to."""
    for job in jobs.JOBS.values():
        if job.task_name == name:
            return {"queue": job.queue}
    return None


def _send(wanted: Iterable[jobs.Job]) -> None:
    for job in wanted:
        # One that has waited through several ticks is dropped, since a later one will do the same work.
        TASKS[job.name].apply_async(expires=5 * settings.SWEEP_SECONDS)


@shared_task(name="records.tasks.tick", bind=True)  # type: ignore[untyped-decorator]
def tick(task: Any) -> None:
    """Beat sends this, and it sends every job. Called as a function, it runs them itself."""
    if task.request.called_directly:
        jobs.tick()
    else:
        _send(jobs.JOBS.values())


@shared_task(name="records.tasks.catch_up", bind=True)  # type: ignore[untyped-decorator]
def catch_up(task: Any) -> None:
    """The same, for the jobs that follow actions."""
    if task.request.called_directly:
        jobs.catch_up()
    else:
        _send(job for job in jobs.JOBS.values() if job.follows_actions)


@worker_ready.connect  # type: ignore[untyped-decorator]
def _recover(**_: Any) -> None:
    try:
        jobs.recover()
    finally:
        connection.close()  # This process forks the workers, which must not share a connection.
