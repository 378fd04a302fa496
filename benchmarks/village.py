"""An invented village of any size. A few projects are made by the real actions, and the rest are their copies."""

import random
from collections.abc import Sequence
from itertools import chain

from django.db import connection, transaction
from django.utils import timezone

from benchmarks.copying import multiplied_to
from inspections.visits.models import Visit
from ordinances.life import Milestone
from permits.issued import closing
from permits.review import actions as reviews
from permits.review.models import Review
from records.mail.models import Message
from records.papers.models import Unrendered
from records.projects.models import Involvement, Parcel, Party, Project
from records.search.words import indexed, name_key
from siltline import demo
from siltline.demo import lives, stories
from siltline.demo.cases import Cases
from siltline.demo.office import open_office

OPEN_SHARE = 0.01
BATCH = 2000
ROUGH_STATISTICS = "SET LOCAL default_statistics_target = 5; ANALYZE"
LOTS_IN_A_ROW, LOT_DEGREES = 100, 0.0005
TREES = ["Maple", "Oak", "Birch", "Cedar", "Elm", "Aspen", "Willow", "Linden", "Alder", "Spruce", "Larch"]
PLACES = ["Hill", "Ridge", "Creek", "Park", "Grove", "Lake", "Meadow", "Hollow", "Bluff", "Prairie", "Spring", "Valley"]
WAYS = ["Street", "Street", "Avenue", "Road", "Lane", "Court"]
FIRST_NAMES = ["Pat", "Lee", "Sam", "Kim", "Jo", "Alex", "Robin", "Chris", "Dana", "Terry"]
ENDINGS = ["son", "berg", "man", "ski", "ton", "er", "field", "wood", "dale", "ford"]


def fill(projects: int) -> Cases:
    cases = Cases(open_office("hales-corners", "https://example.org"))
    at_work = round(projects * OPEN_SHARE)
    _run(sqlite="PRAGMA cache_size = -1000000")  # A gigabyte, while it is filled.
    with transaction.atomic():
        for story, count in (finished, projects - at_work), (stories.act_out, at_work):
            with multiplied_to(count):
                demo.act_out(story, cases)
                # As if the timer had since rendered every paper and sent all the mail.
                Unrendered.objects.all().delete()
                Message.objects.filter(next_try_at__isnull=False).update(next_try_at=None, sent_at=timezone.now())
            _run(postgresql=ROUGH_STATISTICS)  # Or the next story would be planned for empty tables.
        _rename()
    _run(sqlite="PRAGMA wal_checkpoint(TRUNCATE)", postgresql="VACUUM ANALYZE")
    connection.close()  # The pages are timed on a connection with the usual settings.
    return cases


def _run(**by_database: str) -> None:
    if statement := by_database.get(connection.vendor):
        with connection.cursor() as cursor:
            cursor.execute(statement)


def finished(cases: Cases) -> None:
    """Three that were built, inspected and closed, and two that came to nothing."""
    zoning = cases.people["zoning"]
    with cases.ago(120):
        [house], [drive], [slope], [court] = (
            cases.online(work, "1 Example Street", 6_000) for work in ("New house", "Driveway", "Regrading", "Pool")
        )
        garage = cases.on_paper("Detached garage", "2 Example Street", 900, "Lee Example")
        reviews.request_information(house, by=zoning, items=["Show where the topsoil will be piled."])
    with cases.ago(118):
        cases.answer(house, ["It is now on sheet C-1."])
        reviews.disapprove(slope, by=zoning, items=["Nothing keeps sediment out of the ditch."])
        stories.withdrawn(cases, court)
        for review in house, drive, garage:
            cases.approve(review)
        reviews.record_informed(garage, by=cases.clerk, how="hand")
    for review in house, drive, garage:
        with cases.ago(100):
            lives.visit(cases, lives.permit_of(review), Visit.Kind.SITE, "Stake the fence again.")
        with cases.ago(80):
            lives.visit(cases, lives.permit_of(review), Visit.Kind.RECHECK)
            lives.tell(cases, review, Milestone.FINISHED)
            closing.close(lives.permit_of(review), by=zoning)
    cases.empty_queue()


def _point(project: int) -> tuple[float, float]:
    """The lots lie in rows, so a larger village covers more ground."""
    row, column = divmod(project, LOTS_IN_A_ROW)
    return -88.1 + column * LOT_DEGREES, 42.6 + row * LOT_DEGREES


def _rename() -> None:
    """Gives each copy an address and people of its own, so that a search finds some and not all."""
    dice = random.Random(1)
    names = {
        pk: f"{dice.choice(FIRST_NAMES)} {dice.choice(TREES + PLACES)}{dice.choice(ENDINGS)}"
        for pk in Party.objects.order_by("pk").values_list("pk", flat=True)
    }
    people = dict(Involvement.objects.values_list("project", "party"))
    numbers = dict(Review.objects.values_list("application__project", "application__number"))
    parcels = dict(Project.parcels.through.objects.values_list("project", "parcel"))
    projects, lots = [], []
    for pk, work in Project.objects.filter(on_file=True).order_by("pk").values_list("pk", "description"):
        address = f"{dice.randrange(1, 9000)} {dice.choice(TREES)} {dice.choice(PLACES)} {dice.choice(WAYS)}"
        owner, lot = names.get(people.get(pk, 0), ""), f"615-{pk:07}"
        projects.append((address, indexed([address, work, owner], [lot, numbers.get(pk, "")]), pk))
        words = indexed([address, owner], [lot])
        lots.append((lot, Parcel.key_of(lot), address, owner, words, *_point(pk), parcels.get(pk)))
    _update("records_project", ["address", "words"], projects)
    _update("records_parcel", ["number", "key", "address", "owner", "words", "longitude", "latitude"], lots)
    parties = [(name, name_key(name), indexed([name]), pk) for pk, name in names.items()]
    _update("records_party", ["name", "name_key", "words"], parties)


def _update(table: str, columns: list[str], rows: Sequence[tuple[object, ...]]) -> None:
    """Each row is the new values and then the key. Many go in one statement, so the index of words is written less."""
    changes = ", ".join(f"{column} = given.column{place}" for place, column in enumerate(columns, 1))
    gaps = f"({', '.join(['%s'] * (len(columns) + 1))})"
    with connection.cursor() as cursor:
        for start in range(0, len(rows), BATCH):
            batch = rows[start : start + BATCH]
            given = f"(VALUES {', '.join(gaps for _ in batch)}) AS given"
            statement = f"UPDATE {table} SET {changes} FROM {given} WHERE id = given.column{len(columns) + 1}"
            cursor.execute(statement, list(chain.from_iterable(batch)))
