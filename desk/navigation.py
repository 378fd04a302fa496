"""The links in every page's header, which depend on who is signed in."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import User
from records.access import FRONT_OFFICE
from records.papers.models import count_waiting
from records.projects.models import Project
from ui.paths import path_of
from ui.prebuilt import Gap, Prebuilt, counted

# Each place is a label, a route, and a count to show beside the label.
QUESTIONNAIRE = ("Do I need a permit?", "questionnaire", 0)
OWN_APPLICATIONS = ("Your applications", "my_applications", 0)
PUBLIC = [
    QUESTIONNAIRE,
    ("Apply", "apply", 0),
    ("Public register", "register", 0),
    ("Pond inspections", "public_practices", 0),
    ("Report a problem", "complain", 0),
    ("The rules", "rules", 0),
    ("Fees", "public_fees", 0),
]
OF_PONDS = ("practices", "public_practices")


@dataclass(frozen=True)
class _Link:
    label: str
    url: str
    count: int
    current: bool


def navigation(request: HttpRequest) -> dict[str, Callable[[], list[_Link]]]:
    """A context processor. It hands over a function, so that a page with no header makes no query for one."""

    def links() -> list[_Link]:
        return _links(request)

    return {"navigation": links}


def _links(request: HttpRequest) -> list[_Link]:
    links = []
    village = getattr(request, "village", None)
    for label, route, count in _places(getattr(request, "user", None)):
        if route in OF_PONDS and not (village and village.has_stormwater):
            continue
        url = path_of(route)
        links.append(_Link(label, url, count, current=request.path.startswith(url)))
    return links


def _places(user: object) -> list[tuple[str, str, int]]:
    if not isinstance(user, User):
        return PUBLIC
    if not user.is_staff:
        return [OWN_APPLICATIONS, *PUBLIC]
    places = [
        ("Desk", "desk", 0),
        ("Inspections", "visits", 0),
        ("Projects", "projects", 0),
        ("Enforcement", "enforcement", 0),
        ("Ponds", "practices", 0),
        ("Guarantees", "instruments", 0),
        ("Map", "map", 0),
        ("Reports", "reports", 0),
    ]
    if FRONT_OFFICE.includes(user):
        places.append(("Print queue", "print_queue", count_waiting()))
    if _count_projects_of(user)[0]:
        places.append(OWN_APPLICATIONS)
    places.append(QUESTIONNAIRE)
    return places


@Prebuilt
def _count_projects_of(member: Gap) -> QuerySet[Project, int]:
    """Asked for just one, PostgreSQL would expect to meet it soon, and read the whole table if there is none."""
    return counted(Project.members.through.objects.filter(user=member))
