"""The jobs, as Celery sees them."""

from celery import shared_task

from records import jobs

tick = shared_task(name="records.tasks.tick")(jobs.tick)
catch_up = shared_task(name="records.tasks.catch_up")(jobs.catch_up)
