from typing import Any

from django.apps import AppConfig
from django.core.management import call_command
from django.db.models.signals import post_migrate, pre_migrate
from django.utils.module_loading import autodiscover_modules


def _make_cache(using: str, **_: Any) -> None:
    call_command("createcachetable", database=using, verbosity=0)


class RecordsConfig(AppConfig):
    name = "records"

    def ready(self) -> None:
        from records import append_only, jobs
        from records.backup.nightly import back_up_nightly
        from records.deadlines import kinds, reminders
        from records.deadlines.timer import timed_sweep
        from records.mail.delivery import deliver_waiting
        from records.papers.rendering import render_waiting
        from records.search import index

        pre_migrate.connect(append_only.before_migrating, sender=self)
        post_migrate.connect(append_only.after_migrating, sender=self)
        post_migrate.connect(index.after_migrating, sender=self)
        post_migrate.connect(_make_cache, sender=self)
        kinds.KINDS.update(reminders.DEADLINE_KINDS)
        jobs.EACH_TICK.insert(0, timed_sweep)
        jobs.LAST_OF_TICK.append(back_up_nightly)
        jobs.AFTER_ACTIONS += [render_waiting, deliver_waiting]
        # History is worded on display, so every kind of event must be known before any page is.
        autodiscover_modules("events")
