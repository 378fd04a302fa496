"""How each page grows from 10,000 projects to 100,000: python -m benchmarks.growth [--postgresql]

Each size has a process of its own, and the two take turns.
"""

import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from statistics import median

from benchmarks.timing import Work, milliseconds, throwaway_site
from tests.services import postgresql

SIZES, ROUNDS, MOST = (10_000, 100_000), 11, 1.5
ROUTES = (
    "home register public_practices permits parcels parties visits visits_made enforcement practices instruments map "
    "reports print_queue outbox settings enter_paper"
)
_site, _pages = ExitStack(), dict[str, Work]()


def fill(projects: int, database_url: str) -> list[str]:
    _site.enter_context(throwaway_site(database_url))
    from django.urls import reverse

    from benchmarks import subjects, village

    client = subjects.signed_in(village.fill(projects))
    for name, several in subjects.pages().items():
        for number, one in enumerate(several, 1):
            _pages[f"{name} {number}" if several[1:] else name] = subjects.opening(client, *one)
    _pages.update({name: subjects.opening(client, reverse(name), "<h1") for name in ROUTES.split()})
    _pages["public_permit"] = subjects.opening(client, subjects.public_permit(), "<h1")
    for name, box in subjects.map_views().items():
        _pages[name] = subjects.opening(client, f"{reverse('map_places')}?box={box}", "Point")
    return list(_pages)


def timed(name: str) -> float:
    return milliseconds(_pages[name])


def clear() -> None:
    _site.close()


def main() -> None:
    with ExitStack() as stack:
        urls = [stack.enter_context(postgresql()).url if "--postgresql" in sys.argv else "" for _ in SIZES]
        sites = [stack.enter_context(ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))) for _ in SIZES]
        filling = [site.submit(fill, size, url) for site, size, url in zip(sites, SIZES, urls, strict=True)]
        for site in sites:
            stack.callback(site.submit, clear)
        for name in [one.result() for one in filling][-1]:
            rounds = [[site.submit(timed, name).result() for site in sites] for _ in range(ROUNDS + 1)][1:]
            small, large = (median(times) for times in zip(*rounds, strict=True))
            print(f"{name:18}{small:8.1f} ms{large:8.1f} ms{large / small:6.2f}{'  missed' * (large / small > MOST)}")


if __name__ == "__main__":
    main()
