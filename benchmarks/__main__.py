"""scripts/bench. Django takes one database in its life, so each is measured in a process of its own."""

import json
import multiprocessing
import sys
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor

from benchmarks.timing import throwaway_site
from tests.services import postgresql

TARGETS = {"idle_sweep": 0.25, "permit_pdf": 1.5}
FEWEST = 100
Results = dict[str, dict[str, float]]


def _measure(projects: int, database_url: str) -> Results:
    with throwaway_site(database_url):
        from benchmarks import subjects, village

        return subjects.measure(village.fill(projects))


def measure(projects: int, database_url: str = "") -> Results:
    print(f"Filling {'PostgreSQL' if database_url else 'SQLite'} with {projects:,} projects", file=sys.stderr)
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as process:
        return process.submit(_measure, projects, database_url).result()


def main() -> None:
    parser = ArgumentParser(prog="scripts/bench")
    parser.add_argument("--projects", type=int, default=100_000, metavar="N", help="100,000 unless given")
    parser.add_argument("--json", action="store_true", help="measure SQLite alone, and print JSON")
    asked = parser.parse_args()
    if asked.projects < FEWEST:
        parser.error(f"--projects must be at least {FEWEST}, to fill the pages.")
    if asked.json:
        print(json.dumps(measure(asked.projects), indent=2))
        return
    with postgresql() as cluster:
        results = {"SQLite": measure(asked.projects), "PostgreSQL": measure(asked.projects, cluster.url)}
    print(f"{'':28}{'ms':>8}{'baseline':>10}{'ratio':>7}{'at most':>9}")
    for database, subjects in results.items():
        for name, result in subjects.items():
            target = TARGETS.get(name, 1.0)
            figures = f"{result['ms']:8.1f}{result['baseline_ms']:10.1f}{result['ratio']:7.2f}{target:9.2f}"
            print(f"{database:12}{name:16}{figures}{'  missed' * (result['ratio'] > target)}")


if __name__ == "__main__":
    main()
