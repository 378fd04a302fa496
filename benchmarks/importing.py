"""Times imports into an empty SQLite database: python -m benchmarks.importing"""

from pathlib import Path
from time import perf_counter

from benchmarks.timing import throwaway_site


def parcels(count: int) -> str:
    rows = (
        f'{n:012},OWNER {n % 9973} NUMBER{n},"{n % 900} STREET{n % 499} ST, TOWN",{n % 900} STREET{n % 499} ST,'
        f"0.46,{-89 - n % 500 / 2000},{43 + n // 500 / 2000}"
        for n in range(1, count + 1)
    )
    return "\n".join(["PARCELID,OWNERNME1,PSTLADRESS,SITEADRESS,GISACRES,LONGITUDE,LATITUDE", *rows])


def permits(count: int) -> str:
    rows = (f"P-{n},Erosion,{n:012},{n} Elm St,Owner {n},3/4/2019,3/18/2019,Closed" for n in range(1, count + 1))
    return "\n".join(["Permit No,Type,Parcel,Address,Owner,Received,Issued,Status", *rows])


def main(folder: Path) -> None:
    from django.db import transaction

    from records.village.models import Village
    from reports.imports.importing import examine, take_in
    from siltline.demo.office import open_office

    open_office("black-earth", "https://example.org")
    for kind, make, count in ("parcels", parcels, 25_000), ("parcels", parcels, 250_000), ("permits", permits, 20_000):
        (path := folder / "file").write_text(make(count))
        with transaction.atomic():
            started = perf_counter()
            reading = examine(kind, path, {}, Village.objects.get())
            read = perf_counter()
            if not take_in(kind, reading, "file", by=None):
                raise SystemExit(reading.problems[0])
            print(f"{count:,} {kind}: read in {read - started:.1f} s, and written in {perf_counter() - read:.1f} s")
            transaction.set_rollback(True)


if __name__ == "__main__":
    with throwaway_site() as data:
        main(data)
