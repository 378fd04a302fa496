from django.apps import AppConfig


class DeskConfig(AppConfig):
    name = "desk"

    def ready(self) -> None:
        from desk.morning import send_morning_mail
        from records import jobs

        jobs.EACH_TICK.append(send_morning_mail)
