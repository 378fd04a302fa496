from collections.abc import Callable
from datetime import date

from ordinances import loading
from ordinances.facts import BadFact
from ordinances.pack import Pack

Finder = Callable[[str, date, str], Pack]


def in_force(name: str, on: date, date_key: str) -> Pack:
    field = "ordinance"
    try:
        loading.versions(name)
        field = date_key
        return loading.load(name, on)
    except loading.PackError as error:
        raise BadFact(field, str(error)) from error
