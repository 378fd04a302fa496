"""A query that is written once gives what Django would, and is never out of date."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, timedelta

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from permits.review.models import Review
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


@pytest.mark.both_databases
def test_rows_are_made_as_django_makes_them(office):
    office.permit()
    office.in_review()

    def contents(row):
        if row is None:
            return None
        columns = {name: (type(value), value) for name, value in vars(row).items() if name != "_state"}
        return type(row), columns, row._state.db, row._state.adding

    joined = Review.objects.select_related("granted", "application__project").defer("application__screening")
    joined = joined.annotate(received=F("application__received_at")).order_by("pk")
    for rows in [joined, *(model._base_manager.order_by("pk") for model in apps.get_models())]:
        assert list(map(contents, Prebuilt(rows.all)())) == list(map(contents, rows.all()))

    ours, djangos = Prebuilt(joined.all)(), list(joined)
    assert [review.permit is None for review in djangos] == [False, True]
    for our, their in zip(ours, djangos, strict=True):
        for row, other in (our, their), (our.application, their.application):
            assert row._state.fields_cache.keys() == other._state.fields_cache.keys()
        assert contents(our._state.fields_cache["granted"]) == contents(their._state.fields_cache["granted"])
        assert contents(our.application.project) == contents(their.application.project)
    assert ours[0].granted.review is ours[0]
    assert ours[0].received.tzinfo is UTC


@pytest.mark.both_databases
def test_a_constant_stays_a_value_whatever_it_holds(db):
    party = Party.objects.create(name="100% O'Neil %s ?")
    Party.objects.create(name="100 O'Neil")
    assert Prebuilt(lambda pk: Party.objects.filter(name=party.name, pk__gte=pk))(0) == [party]
    assert Prebuilt(lambda: Party.objects.filter(name__contains="0% O'"))() == [party]


@pytest.mark.postgresql
def test_postgresql_plans_it_once_for_each_connection_but_never_through_a_pooler(db, monkeypatch):
    def prepared():
        with connection.cursor() as cursor:
            cursor.execute("SELECT statement FROM pg_prepared_statements WHERE statement LIKE '%%50%% off%%'")
            return cursor.fetchall()

    # Earlier tests have used this connection.
    monkeypatch.setattr("siltline.database.postgresql.base.MOST_PREPARED", len(connection.connection.calls) + 1)
    party = Party.objects.create(name="50% off")
    named = Prebuilt(lambda pk: Party.objects.filter(name=party.name, pk=pk))
    assert connection.connection.can_prepare
    with monkeypatch.context() as pooled:
        pooled.setattr(connection.connection, "can_prepare", False)
        assert (named(party), prepared()) == ([party], [])
    with monkeypatch.context() as full:
        full.setattr("siltline.database.postgresql.base.MOST_PREPARED", len(connection.connection.calls))
        assert (named(party), prepared()) == ([party], [])
    with transaction.atomic():
        named(party)
        transaction.set_rollback(True)
    # After five calls PostgreSQL may settle on one plan for all values.
    assert [named(pk) for pk in [party.pk, 0] * 5] == [[party], []] * 5
    assert len(prepared()) == 1
