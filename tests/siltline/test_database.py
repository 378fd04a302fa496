"""The two short cuts through Django's database layer end where the long way does."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.apps import apps
from django.db import connection, migrations
from django.db.migrations.loader import MigrationLoader
from django.db.models import Count, F, Q, Value
from django.db.models.sql.compiler import SQLCompiler

from permits.review.models import Review
from records.projects.models import Project
from tests import migrated
from tests.siltline.test_commands import environment


def plain_queries(number):
    """Each is unlike the others in one respect that shapes its SQL."""
    reviews = Review.objects.filter(pk__gte=number)
    of_project = Q(application__project__address=str(number))
    return [
        *(model._base_manager.all() for model in apps.get_models()),
        reviews,
        reviews[:number],
        reviews[number:],
        reviews.distinct(),
        reviews.only("state", "application"),
        reviews.defer("application"),
        reviews.order_by(),
        reviews.order_by("id"),
        reviews.order_by("id").reverse(),
        reviews.order_by("-application__project__address"),
        reviews.select_related("application"),
        reviews.select_related("application__project"),
        reviews.filter(pk__in=range(number)),
        reviews.filter(application__in=Project.objects.filter(pk=number).values("applications")),
        reviews.filter(application__id=number),
        reviews.filter(of_project),
        reviews.filter(plans__id=number),
        reviews.filter(plans__id=number).filter(plans__id=1),
        reviews.filter(Q(plans__id=number) | Q(pk=1)),
        reviews.exclude(plans__id=number),
    ]


def other_queries(number):
    reviews = Review.objects.filter(pk__gte=number)
    return [
        reviews.values("pk"),
        reviews.annotate(given=Value(number)),
        reviews.alias(count=Count("plans")).filter(count=number),
        reviews.order_by(F("id") * number),
        reviews.select_for_update(),
        reviews.order_by().union(reviews.order_by()),
    ]


@pytest.mark.both_databases
def test_each_query_is_written_and_read_as_django_would(office):
    office.in_review()
    for number in 1, 2:
        for queries, is_framed in (plain_queries(number), True), (other_queries(number), False):
            for rows in queries:
                ours = rows.query.clone().get_compiler("default")
                djangos = SQLCompiler(rows.query.clone(), connection, "default")
                assert ours.as_sql() == djangos.as_sql()
                assert bool(ours.frame) == is_framed, str(rows.query)
                assert list(ours.results_iter()) == list(djangos.results_iter())
    assert list(Review.objects.filter(pk__in=[])) == []


def schema(path):
    """Each table, index and trigger. A migration puts a new column last, so their order is left out."""
    with closing(sqlite3.connect(path)) as database:
        made = database.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL").fetchall()
        applied = set(database.execute("SELECT app, name FROM django_migrations"))
    return {name: sorted(re.split(r"[(,)] ?", sql)) for name, sql in made}, applied


def test_a_new_database_is_as_the_migrations_would_make_it(tmp_path):
    subprocess.run([sys.executable, migrated.ROOT / "manage.py", "upgrade"], env=environment(tmp_path), check=True)
    migrated.copy_to(tmp_path / "migrated")
    assert schema(tmp_path / migrated.NAME) == schema(tmp_path / "migrated")
    # It would be passed over, on PostgreSQL too. SQL of our own is laid after migrating, as the triggers are.
    steps = [step for migration in MigrationLoader(None).disk_migrations.values() for step in migration.operations]
    assert [step for step in steps if isinstance(step, migrations.RunSQL)] == []
