"""The ways in which an action says no. Each message is written for the person who asked."""


class Refusal(Exception):
    """Nothing was changed. `field` names the input at fault, if one is."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message, self.field = message, field


class AsksFirst(Refusal):
    """It can be done, but has a consequence that the person must confirm."""


class TryLater(Refusal):
    """Nothing is wrong with the request. The same one will be taken once the cause has passed."""


class AlreadyDone(Refusal):
    """An outside service has reported the same thing before, and it has had its effect."""
