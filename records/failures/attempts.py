"""One try at a piece of background work."""

import logging
from dataclasses import dataclass
from datetime import timedelta
from types import TracebackType

from django.utils import timezone

from records.failures.models import Failure
from records.locking import writing
from ui.prebuilt import Prebuilt

logger = logging.getLogger(__name__)
LONGEST_WAIT = timedelta(hours=1)
_failures = Prebuilt(lambda key: Failure.objects.filter(key=key).values_list("pk"))  # Every job asks at every tick.


@dataclass
class Attempt:
    """Used with `with`, it logs and records an error in place of raising it, and clears the record on success.

    `key` tells this work from all other. `what` names it for the administrator, as in "Sending mail".
    """

    key: str
    what: str
    failure: Failure | None = None

    def is_due(self) -> bool:
        """False while the work rests after a failure. A time further off than any rest was set by a wrong clock."""
        now = timezone.now()
        resting = Failure.objects.filter(key=self.key, next_try_at__gt=now, next_try_at__lte=now + LONGEST_WAIT)
        return not resting.exists()

    def __enter__(self) -> "Attempt":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> bool:
        if error is None:
            self.clear()
            return False
        if not isinstance(error, Exception):
            return False
        logger.error("%s failed", self.what, exc_info=error)
        self.failure = self._record(error)
        return True

    def give_up(self) -> None:
        """The record stays until the administrator dismisses it."""
        with writing():
            Failure.objects.filter(key=self.key).update(is_final=True, next_try_at=None)

    def clear(self) -> None:
        if _failures(self.key):
            with writing():
                Failure.objects.filter(key=self.key).delete()

    def _record(self, error: Exception) -> Failure:
        now = timezone.now()
        with writing():
            failure, _ = Failure.objects.get_or_create(key=self.key, defaults={"first_at": now, "last_at": now})
            failure.what = self.what
            failure.cause = (str(error) or type(error).__name__).replace("\0", "")[:1000]
            failure.tries += 1
            failure.last_at = now
            failure.next_try_at = now + _rest_after(failure.tries)
            failure.is_final = False
            failure.save()
        return failure


def _rest_after(tries: int) -> timedelta:
    """None after the first failure, and then a minute that doubles each time."""
    if tries == 1:
        return timedelta()
    return min(timedelta(minutes=2 ** min(tries - 2, 10)), LONGEST_WAIT)
