"""Registers the job that writes the morning e-mail."""

from django.apps import AppConfig


class DeskConfig(AppConfig):
    name = "desk"

    def ready(self) -> None:
        from desk.morning import send_morning_mail
        from records import jobs

        jobs.add(jobs.Job("morning_mail", "Writing the morning e-mail", send_morning_mail))
