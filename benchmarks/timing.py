import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter

import django

ROUNDS, WARM_UP = 31, 3
Work = Callable[[], object]


def milliseconds(work: Work) -> float:
    started = perf_counter()
    work()
    return 1000 * (perf_counter() - started)


def compare(subject: Work, baseline: Work, bare: Work | None = None) -> dict[str, float]:
    """They take turns, so that whatever else the computer is doing slows all alike."""
    works = [subject, baseline, bare] if bare else [subject, baseline]
    rounds = [[milliseconds(work) for work in works] for _ in range(WARM_UP + ROUNDS)][WARM_UP:]
    ours, theirs, *barest = (median(times) for times in zip(*rounds, strict=True))
    result = {"ms": round(ours, 2), "baseline_ms": round(theirs, 2), "ratio": round(ours / theirs, 3)}
    if barest:
        result |= {"bare_ms": round(barest[0], 2), "bare_ratio": round(ours / barest[0], 3)}
    return result


@contextmanager
def throwaway_site(database_url: str = "") -> Iterator[Path]:
    """Starts Django on an empty data folder. Models can be imported only inside."""
    with tempfile.TemporaryDirectory() as folder:
        for name in [name for name in os.environ if name.startswith(("SILTLINE_", "REDIS_URL"))]:
            del os.environ[name]
        os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.settings"
        os.environ |= {"SILTLINE_DATA_DIR": folder, "DATABASE_URL": database_url}
        django.setup()
        from records.backup.upgrading import upgrade
        from siltline import data_folder

        data_folder.prepare()
        upgrade()
        yield Path(folder)
