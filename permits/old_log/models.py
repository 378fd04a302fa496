"""What the old log last said of each permit."""

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from permits.applications.models import Application


class LoggedRow(models.Model):
    """Comparing with it tells a correction in the log from a change that staff have made here since."""

    application = models.OneToOneField(Application, models.CASCADE, related_name="logged")
    cells = models.JSONField(encoder=DjangoJSONEncoder)  # The fields of an `OldPermit`.

    def __str__(self) -> str:
        return f"The old log's row for {self.application.number}"
