from django.apps import AppConfig


class ReportsConfig(AppConfig):
    name = "reports"

    def ready(self) -> None:
        from records import jobs
        from reports.packets.building import build_waiting

        jobs.AFTER_ACTIONS.append(build_waiting)
