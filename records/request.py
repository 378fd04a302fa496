"""The type of the request that our views receive."""

from django.http import HttpRequest

from accounts.models import User
from records.village.models import Village


class Request(HttpRequest):
    """A request as a signed-in view receives it."""

    user: User
    village: Village
