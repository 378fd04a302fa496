"""An invented village of any size. A few projects are made by the real actions, and the rest are their copies."""

import random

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
LOTS_IN_A_ROW, LOT_DEGREES = 100, 0.0005
TREES = ["Maple", "Oak", "Birch", "Cedar", "Elm", "Aspen", "Willow", "Linden", "Alder", "Spruce", "Larch"]
PLACES = ["Hill", "Ridge", "Creek", "Park", "Grove", "Lake", "Meadow", "Hollow", "Bluff", "Prairie", "Spring", "Valley"]
WAYS = ["Street", "Street", "Avenue", "Road", "Lane", "Court"]
FIRST_NAMES = ["Pat", "Lee", "Sam", "Kim", "Jo", "Alex", "Robin", "Chris", "Dana", "Terry"]
ENDINGS = ["son", "berg", "man", "ski", "ton", "er", "field", "wood", "dale", "ford"]


def fill(projects: int) -> Cases:
    cases = Cases(open_office("hales-corners", "https://example.org"))
    at_work = round(projects * OPEN_SHARE)
    with transaction.atomic():
        for story, count in (finished, projects - at_work), (stories.act_out, at_work):
            with multiplied_to(count):
                demo.act_out(story, cases)
                # As if the timer had since rendered every paper and sent all the mail.
                Unrendered.objects.all().delete()
                Message.objects.filter(next_try_at__isnull=False).update(next_try_at=None, sent_at=timezone.now())
        _rename()
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE" if connection.vendor == "postgresql" else "PRAGMA wal_checkpoint(TRUNCATE)")
    return cases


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
    with connection.cursor() as cursor:
        cursor.executemany("UPDATE records_project SET address = %s, words = %s WHERE id = %s", projects)
        cursor.executemany(
            "UPDATE records_parcel SET number = %s, key = %s, address = %s, owner = %s, words = %s, "
            "longitude = %s, latitude = %s WHERE id = %s",
            lots,
        )
        cursor.executemany(
            "UPDATE records_party SET name = %s, name_key = %s, words = %s WHERE id = %s",
            [(name, name_key(name), indexed([name]), pk) for pk, name in names.items()],
        )
