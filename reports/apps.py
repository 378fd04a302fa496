from django.apps import AppConfig


class ReportsConfig(AppConfig):
    name = "reports"

    def ready(self) -> None:
        from records import jobs
        from reports.imports.running import run_waiting
        from reports.packets.building import build_waiting

        jobs.AFTER_ACTIONS += [build_waiting, run_waiting]
