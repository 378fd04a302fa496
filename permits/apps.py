from django.apps import AppConfig


class PermitsConfig(AppConfig):
    name = "permits"

    def ready(self) -> None:
        from permits.review import clock, deeming, notices, overdue
        from permits.screening.actions import refer
        from records.deadlines.kinds import KINDS
        from records.money.actions import WHEN_CHANGED
        from records.papers.actions import WHEN_SENT
        from records.projects.actions import WHEN_CORRECTED

        KINDS.update(deeming.DEADLINE_KINDS | overdue.DEADLINE_KINDS)
        WHEN_CHANGED.append(clock.follow_bill)
        WHEN_CORRECTED.append(refer)
        WHEN_SENT.append(notices.follow_letter)
