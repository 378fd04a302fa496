"""Too slow for every build, so its name keeps it out of them. scripts/audit runs it."""

import re
import subprocess

import pytest
from django.db import transaction
from django.urls import reverse

from records.deadlines.sweep import sweep
from records.papers.models import Paper
from records.papers.rendering import pdf_of
from siltline import demo
from tests.office import Office
from tests.siltline import test_routes as routes

FIRST = ["visitor", "applicant", "zoning", "clerk", "admin", "engineer", "works", "inspector"]
# People's own files, with or without comments, and papers merged into one.
UNTAGGED = ["document", "upload", "marked_up", "print_letters", "packet_pdf"]


def failing_pdf_ua(folder):
    run = subprocess.run(["verapdf", "--flavour", "ua1", "--format", "text", folder], capture_output=True, text=True)
    verdicts = run.stdout.splitlines()
    assert len(verdicts) == len(list(folder.iterdir())) > 0, run.stderr
    return [line for line in verdicts if not line.startswith("PASS")]


def audit(office, visit, table, args, folder):
    """Each route, as the first who may open it. The answer is the pages' faults, and those of any PDFs."""
    people, faults = {}, []
    for name, (allowed, about) in table.items():
        if not (who := next((who for who in FIRST if who in allowed), None)):
            continue
        path = reverse(name, args=args.get((about, who)) or args[about])
        response = office.browser(getattr(office, who, None)).get(path)
        if response.get("Content-Type") == "application/pdf" and name not in UNTAGGED:
            (folder / f"{name}.pdf").write_bytes(response.getvalue())
        elif response.status_code != 405 and not response.streaming and b"<!doctype" in response.content:
            if who not in people:
                people[who] = visit(None if who == "visitor" else who)
            try:
                people[who].go(path)
            except AssertionError as fault:
                faults.append(f"{name}: {fault}")
    return faults


def test_every_route_passes_axe_and_fits_a_phone(live_office, visit, clock, settings, tmp_path, expected_errors):
    expected_errors.append("Service Unavailable: /healthz/timer")
    settings.ACCOUNT_RATE_LIMITS = False
    args = routes.subjects(live_office) | routes.in_trouble(live_office, clock)
    clock("2027-03-02 12:00")
    sweep()
    assert audit(live_office, visit, routes.ROUTES, args, tmp_path) + failing_pdf_ua(tmp_path) == []


def test_so_do_black_earths_own(committing, visit, clock, tmp_path):
    office = Office("black-earth")
    assert audit(office, visit, routes.by_name(routes.BLACK_EARTH), routes.black_earths(office), tmp_path) == []


@pytest.mark.parametrize("ordinance", ["hales-corners", "black-earth"])
def test_every_kind_of_paper_in_the_demo_is_pdf_ua(db, ordinance, tmp_path):
    with transaction.atomic():
        demo.build(ordinance, "https://example.org")
    kinds = {re.sub(r"[^A-Za-z ]", "", f"{one.kind} {one.title}"): one for one in Paper.objects.all()}
    for name, paper in kinds.items():
        (tmp_path / f"{name}.pdf").write_bytes(pdf_of(paper))
    assert failing_pdf_ua(tmp_path) == []


def test_so_do_the_pages_that_say_no(live_office, visit):
    applicant = visit("applicant")
    for path in "/public/permits/EC-0/", "/nowhere/", "/link/join/x/", "/desk/":
        applicant.go(path)
        assert applicant.page.url.endswith(path)
