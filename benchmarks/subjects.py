"""What is timed, each beside its baseline. Where a subject has several cases, the slowest stands for it."""

import weasyprint
from django.conf import settings
from django.test import Client
from django.urls import reverse

from benchmarks.sheets import first_view
from benchmarks.timing import ROUNDS, WARM_UP, Work, compare
from desk import places
from desk.lists import projects
from permits.issued.models import Permit
from records import jobs
from records.papers.models import Paper
from records.papers.rendering import render_waiting
from siltline.demo.cases import Cases
from ui.paging import PAGE

Result = dict[str, float]
NEARBY = 0.01  # Degrees.


def signed_in(cases: Cases) -> Client:
    client = Client(SERVER_NAME="localhost")
    client.force_login(cases.people["zoning"])
    return client


def opening(client: Client, path: str, shows: str) -> Work:
    """A page that failed or came up empty would be quick, so each must show what it is opened for."""

    def open_page() -> None:
        response = client.get(path)
        if response.status_code != 200 or shows.encode() not in response.content:
            raise SystemExit(f"{path} answered {response.status_code}, or does not show “{shows}”.")

    return open_page


def pages() -> dict[str, list[tuple[str, str]]]:
    """Each address, with words that it must show."""
    newest, oldest = projects().order_by("-pk"), list(projects().order_by("pk")[: PAGE + 1])
    sought = oldest[-1]
    files = [newest.filter(description=work)[0] for work in ("Dental clinic", "New house")] + oldest[:1]
    owner = sought.owner.name if sought.owner else ""
    queries = {sought.address: sought.address, sought.parcel_numbers[0]: sought.address, owner: owner, "st": "Street"}
    return {
        "desk": [(reverse("desk"), "About to be deemed approved")],
        "list": [(reverse("projects"), newest[0].address)],
        "list_last_page": [(f"{reverse('projects')}?after={oldest[-1].pk}", oldest[0].address)],
        "search": [(f"{reverse('search')}?q={query}", shows) for query, shows in queries.items()],
        "project_file": [(project.get_absolute_url(), "History") for project in files],
    }


def public_permit() -> str:
    """Where the QR code on a permit leads."""
    path: str = Permit.objects.unclosed().latest("pk").public_url
    return path


def map_views() -> dict[str, str]:
    """The boxes that the map asks for: a few streets around an active site, and the whole village."""
    longitude, latitude = places.of_kind("site", most=1)[0].point or (0, 0)
    streets = longitude - NEARBY, latitude - NEARBY / 4, longitude + NEARBY, latitude + NEARBY / 4
    return {"map, streets": ",".join(map(str, streets)), "map, village": "-90,42,-87,47"}


def measure(cases: Cases) -> dict[str, Result]:
    client = signed_in(cases)
    admin_list = opening(client, reverse("admin:records_project_changelist"), "Select project to change")
    bare_list = opening(client, reverse("bare"), projects().latest("pk").address)
    results = {
        name: max(
            (compare(opening(client, *one), admin_list, bare_list) for one in several), key=lambda one: one["ratio"]
        )
        for name, several in pages().items()
    }
    results |= {"idle_sweep": compare(jobs.tick, admin_list), "permit_pdf": issuing(cases, client)}
    return results | {"sheet_first_view": first_view(cases, client)}


def issuing(cases: Cases, client: Client) -> Result:
    """From the reviewer's pressing the button to the PDF's being stored."""
    waiting = [cases.online("Garage", f"{n} Example Court", 900)[0] for n in range(WARM_UP + ROUNDS)]
    render_waiting()
    issued: list[str] = []

    def issue() -> None:
        review = waiting.pop()
        client.post(reverse("approve", args=[review.pk]), {"judged": "on", "token": f"{review.pk:032}"})
        render_waiting()
        issued.append(Paper.objects.get(permit__review=review, rendering__isnull=False).html)

    def bare() -> None:
        style = weasyprint.CSS(settings.ASSETS / "static" / "paper.css")
        weasyprint.HTML(string=issued[-1]).write_pdf(stylesheets=[style], pdf_variant="pdf/ua-1")

    return compare(issue, bare)
