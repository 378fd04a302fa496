"""A query that is written once gives what Django would, and is never out of date."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from records.deadlines.models import Heartbeat
from records.projects.models import Involvement, Party, Project
from ui.paths import path_of, path_to
from ui.prebuilt import Prebuilt, hand_out


@pytest.mark.both_databases
def test_each_call_asks_the_database_with_its_own_values(db, django_assert_num_queries):
    written = []

    @Prebuilt
    def involved(projects, name, *, capacity):
        written.append(capacity)
        return Involvement.objects.filter(project__in=projects, party__name=name, capacity=capacity).order_by("id")

    first, second = (Project.objects.create(address=address) for address in "ab")
    party = Party.objects.create(name="100% O'Neil %s", before_merge={"firm": ["", "x"]})
    assert involved([first, second], party.name, capacity="owner") == []
    row = Involvement.objects.create(project=second, party=party, capacity="owner")
    with django_assert_num_queries(1):
        found = involved([first.pk, second.pk], party.name, capacity="owner")
        hand_out([first, second], "involvements", found)
        assert (list(first.involvements.all()), list(second.involvements.all())) == ([], [row])
        assert (found[0].project, found[0].party.before_merge) == (second, party.before_merge)
    assert written == ["owner"]
    assert involved([first], party.name, capacity="owner") == involved([], party.name, capacity="owner") == []
    assert involved([second], party.name, capacity="agent") == involved([second], "Other", capacity="owner") == []
    assert not first.involvements.filter(capacity="owner")

    now = timezone.now()
    Heartbeat.objects.create(chore="test", at=now)
    noted_by = Prebuilt(lambda at: Heartbeat.objects.filter(chore="test", at__lte=at).values_list("at", flat=True))
    assert (noted_by(now), noted_by(now - timedelta(microseconds=1))) == ([now], [])


def test_another_thread_asks_through_its_own_connection(db):
    keys = Prebuilt(lambda: Heartbeat.objects.values_list("pk"))
    keys()

    def refuse(*_):
        raise LookupError

    def ask():
        with connection.execute_wrapper(refuse), pytest.raises(LookupError):
            keys()
        connection.close()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(ask).result()


def test_a_path_is_what_reverse_gives():
    assert path_of("desk") == reverse("desk")
    assert [path_to("pin_site", pk) for pk in (1, 20)] == [reverse("pin_site", args=[pk]) for pk in (1, 20)]
