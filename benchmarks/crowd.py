"""Twenty people at once for a minute, against real servers in each mode: python -m benchmarks.crowd"""

import tempfile
import time
from pathlib import Path

from benchmarks.timing import throwaway_site

PEOPLE, SECONDS = 20, 60


def crowd(database_url: str = "") -> str:
    from tests.drills.load import Load
    from tests.drills.site import Site

    with tempfile.TemporaryDirectory() as folder, Site(Path(folder), database_url) as site:
        load = Load(site, site.inside("open_office"))
        site.start()
        with load.running(PEOPLE):  # It raises on any answer but the one expected.
            time.sleep(SECONDS)
        return (
            f"{len(load.acknowledged)} applications entered, paid and decided; {load.retries} requests failed; "
            f"the slowest took {load.slowest:.1f} s; {len(load.faults())} faults in the records"
        )


if __name__ == "__main__":
    with throwaway_site():
        from tests.services import postgresql

        print("SQLite:", crowd())
        with postgresql() as cluster:
            print("PostgreSQL:", crowd(cluster.url))
