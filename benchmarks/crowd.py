"""Twenty people at once, against real servers in each mode: python -m benchmarks.crowd [SECONDS]

They work without a pause, first alone and then beside one person who files inspections with 40 photos each and one
who opens heavy sheets, six at a time as a browser does.
"""

import itertools
import re
import sys
import tempfile
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from django.core.files.base import ContentFile
from django.utils import timezone

from benchmarks import heavy_files
from benchmarks.timing import throwaway_site

PEOPLE, SECONDS = 20, 60
PHOTOS, SHEETS, SHEETS_AT_ONCE = 40, 400, 6
PERMITS_TIMED = 9


class Crowd:
    def __init__(self, folder: Path, database_url: str) -> None:
        from tests.drills.load import Caller, Load
        from tests.drills.site import Site

        self.site = Site(folder, database_url)
        sessions = self.site.inside("open_office")
        self.site.env["DJANGO_SETTINGS_MODULE"] = "benchmarks.crowd_settings"
        self.load = Load(self.site, sessions)
        self.other = Caller(self.site, sessions["zoning"])
        self.holds = folder / "data" / "holds"
        self.photo = heavy_files.photo()
        self.sheet_numbers = itertools.count(1)
        self.inspections, self.sheets = 0, Counter[int]()

    def permit_pdf(self) -> float:
        """Seconds from the reviewer's pressing the button to having the permit's PDF."""
        self.project, review = self.load.paid_application()
        started = time.monotonic()
        self.other.ask(f"{review}approve/", {"judged": "on"})
        paper = re.search(r'href="(/papers/\d+/)">Erosion control permit', self.other.ask(self.project))[1]
        self.other.ask(paper)
        took = time.monotonic() - started
        self.other.ask(f"{review}informed/", {"how": "phone", "day": timezone.localdate()})
        return took

    def set_the_scene(self) -> None:
        """A permit to inspect, and a plan set to open."""
        plans = ContentFile(heavy_files.plan_set(SHEETS), "plans.pdf")
        self.other.ask(f"{self.project}note/", {"files-office": plans})
        self.load.acknowledged.clear()  # Its check expects a project to have one file.
        page = self.other.ask(self.project)
        self.plans = re.search(r'href="(/documents/\d+/)">plans.pdf', page)[1]
        self.inspecting = "/inspections" + re.search(r"/permits/\d+/", page)[0]

    def file_photos(self) -> None:
        slot = re.search(r'name="(files-[^"]+)"', self.other.ask(self.inspecting))[1]
        # Bytes after a JPEG's end are ignored, and make each photo another file.
        photos = [ContentFile(self.photo + uuid.uuid4().bytes, f"{number}.jpg") for number in range(PHOTOS)]
        now = timezone.localtime()
        visit = {
            "kind": "site",
            "stage": "under_way",
            "remarks": "Seen.",
            "at": now.date(),
            "at_time": f"{now:%I:%M %p}",
        }
        self.other.ask(self.inspecting, visit | {slot: photos})
        report = re.search(r'href="(/papers/\d+/)">Site inspection report', self.other.ask(self.project))[1]
        self.other.ask(report)
        self.inspections += 1

    def open_a_sheet(self) -> None:
        status, _ = self.other.once(f"{self.plans}pages/{next(self.sheet_numbers) % SHEETS + 1}/")
        self.sheets[status] += 1

    def work(self, seconds: float, *beside: Callable[[], None]) -> tuple[list[float], list[float], list[float]]:
        """How long each of the twenty's pages took, each of their requests, and each hold of the lock."""
        self.load.forget_timings()
        self.holds.write_text("")
        with _repeating(beside), self.load.running(PEOPLE):  # It raises on any answer but the one expected.
            time.sleep(seconds)
        pages = [took for method, took in self.load.timings if method == "GET"]
        requests = [took for _, took in self.load.timings]
        return pages, requests, [float(line) for line in self.holds.read_text().split()]


@contextmanager
def _repeating(tasks: tuple[Callable[[], None], ...]) -> Iterator[None]:
    stop, errors = threading.Event(), []

    def repeat(task: Callable[[], None]) -> None:
        try:
            while not stop.is_set():
                task()
        except Exception as error:
            errors.append(error)

    threads = [threading.Thread(target=repeat, args=[task]) for task in tasks]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()
    if errors:
        raise errors[0]


def _p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


def _spread(times: list[float]) -> str:
    return f"median {median(times):.3f} s, 95th percentile {_p95(times):.3f} s, longest {max(times):.3f} s"


def crowd(database_url: str = "", seconds: float = SECONDS) -> str:
    with tempfile.TemporaryDirectory() as folder:
        people = Crowd(Path(folder), database_url)
        with people.site:
            people.site.start()
            permit = median(people.permit_pdf() for _ in range(PERMITS_TIMED))
            people.set_the_scene()
            lines = [f"one permit PDF, with nobody else at work: {permit:.3f} s"]
            quiet = people.work(seconds)
            busy = people.work(seconds, people.file_photos, *[people.open_a_sheet] * SHEETS_AT_ONCE)
            for name, (pages, requests, holds) in ("with no heavy work", quiet), ("beside heavy work", busy):
                lines += [
                    f"{name}, {len(requests)} requests",
                    f"  pages: {_spread(pages)}",
                    f"  all requests: {_spread(requests)}",
                    f"  holds of the lock: {_spread(holds)}, which is {max(holds) / permit:.2f} permit PDFs",
                ]
            lines += [
                f"pages' 95th percentile beside heavy work is {_p95(busy[0]) / _p95(quiet[0]):.2f} times that without",
                f"{people.inspections} inspections of {PHOTOS} photos were filed",
                f"{people.sheets[200]} of {people.sheets.total()} heavy sheets were shown",
                f"{people.load.retries} requests were sent again; {len(people.load.faults())} faults in the records",
            ]
    return "\n  ".join(["", *lines])


if __name__ == "__main__":
    asked = float(sys.argv[1]) if sys.argv[1:] else SECONDS
    with throwaway_site():
        from tests.services import postgresql

        print("SQLite:", crowd(seconds=asked), flush=True)
        with postgresql() as cluster:
            print("PostgreSQL:", crowd(cluster.url, asked))
