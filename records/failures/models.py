"""What is failing at present. A row goes away when its work succeeds."""

from django.db import models


class Failure(models.Model):
    key = models.CharField(max_length=60, unique=True)
    what = models.TextField()
    cause = models.TextField()
    tries = models.PositiveIntegerField(default=0)
    first_at = models.DateTimeField()
    last_at = models.DateTimeField()
    # Empty once the work has been given up, or when the administrator has asked for it to be tried at once.
    next_try_at = models.DateTimeField(null=True)
    is_final = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.what
