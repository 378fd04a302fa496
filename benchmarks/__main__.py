"""scripts/bench. Django takes one database in its life, so each is measured in a process of its own."""

import json
import multiprocessing
import sys
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor

from benchmarks.timing import throwaway_site
from tests.services import postgresql

TARGETS = {"idle_sweep": 0.25, "permit_pdf": 1.5, "sheet_first_view": 1.5}
MOST_TIMES_BARE = 2.0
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


def _against(baseline_ms: float, ratio: float, target: float) -> str:
    verdict = "missed" if ratio > target else ""
    return f"{baseline_ms:10.1f}{ratio:7.2f}{target:9.2f}{verdict:>8}"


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
    print(f"{'':28}{'ms':>8}" + "".join(f"{name:>10}{'ratio':>7}{'at most':>9}{'':8}" for name in ("baseline", "bare")))
    for database, subjects in results.items():
        for name, result in subjects.items():
            line = f"{database:12}{name:16}{result['ms']:8.1f}"
            line += _against(result["baseline_ms"], result["ratio"], TARGETS.get(name, 1.0))
            if "bare_ms" in result:
                line += _against(result["bare_ms"], result["bare_ratio"], MOST_TIMES_BARE)
            if "mb_for_10_sheets" in result:
                line += f"{result['mb_for_10_sheets']} MB for 10 sheets, {result['mb_for_100_sheets']} MB for 100"
            print(line.rstrip())


if __name__ == "__main__":
    main()
