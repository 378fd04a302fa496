import pytest
import time_machine
from django.core.cache import cache
from django.db import connection

from records.append_only import lift_guards
from records.village.models import Village
from tests.office import Office, when
from tests.services import MailServer

ON_BOTH = ("desk/test_finding", "records/test_money", "reports/test_imports", "reports/test_figures")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: "tests/siltline" not in item.nodeid)  # The longest, so that none is left to the end.
    for item in items:
        if (
            "db" in item.fixturenames
            and "committing" not in item.fixturenames
            and not item.get_closest_marker("journey")
            and not any(name in item.nodeid for name in ON_BOTH)
        ):
            item.add_marker("office_rules")


@pytest.fixture
def clock():
    """Sets village time. Tests begin on Monday, March 1, 2027, at nine."""
    with time_machine.travel(when("2027-03-01 09:00").timestamp()) as traveller:
        yield lambda text: traveller.move_to(when(text).timestamp())


@pytest.fixture
def office(db, clock):
    cache.clear()
    return Office()


@pytest.fixture
def black_earth(db, clock):
    cache.clear()
    return Office("black-earth")


@pytest.fixture
def committing(transactional_db):
    """For tests with threads or other processes. Emptying the tables afterwards lays the guards again."""
    yield
    lift_guards(connection)


@pytest.fixture
def live_office(committing, clock):
    cache.clear()
    return Office()


@pytest.fixture
def smtp():
    server = MailServer()
    server.start()
    Village.objects.update(
        mail_host="127.0.0.1", mail_port=server.port, mail_security="none", mail_from="permits@example.org"
    )
    yield server
    server.stop()
