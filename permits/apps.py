from django.apps import AppConfig


class PermitsConfig(AppConfig):
    name = "permits"

    def ready(self) -> None:
        from permits.review import clock, deeming, notices
        from records.deadlines.kinds import KINDS
        from records.money.actions import WHEN_CHANGED
        from records.papers.actions import WHEN_SENT

        KINDS.update(deeming.DEADLINE_KINDS)
        WHEN_CHANGED.append(clock.follow_bill)
        WHEN_SENT.append(notices.follow_letter)
