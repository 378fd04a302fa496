"""Registers the job that writes the morning e-mail, and what a part of a project takes in."""

from django.apps import AppConfig


class DeskConfig(AppConfig):
    name = "desk"

    def ready(self) -> None:
        from desk.morning import is_due, send_morning_mail
        from desk.part_file import takes_in
        from records import jobs
        from records.projects import parts

        jobs.add(jobs.Job("morning_mail", "Writing the morning e-mail", send_morning_mail, has_work=is_due))
        parts.CONTENTS.append(takes_in)
