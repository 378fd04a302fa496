from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from accounts.models import User
from records.access import FRONT_OFFICE
from records.papers.models import Letter

PUBLIC = [
    ("Do I need a permit?", "questionnaire", 0),
    ("Apply", "apply", 0),
    ("Public register", "register", 0),
    ("Pond inspections", "public_practices", 0),
    ("Report a problem", "complain", 0),
    ("The rules", "rules", 0),
]


def navigation(request: HttpRequest) -> dict[str, Any]:
    def links() -> list[dict[str, Any]]:
        places = [(label, reverse(name), count) for label, name, count in _places(getattr(request, "user", None))]
        return [
            {"label": label, "url": url, "count": count, "current": request.path.startswith(url)}
            for label, url, count in places
        ]

    return {"navigation": links}


def _places(user: object) -> list[tuple[str, str, int]]:
    if not isinstance(user, User):
        return PUBLIC
    if not user.is_staff:
        return [("Your applications", "my_applications", 0), *PUBLIC]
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
        places.append(("Print queue", "print_queue", Letter.objects.waiting().count()))
    if user.projects.exists():
        places.append(("Your applications", "my_applications", 0))
    return [*places, PUBLIC[0]]
