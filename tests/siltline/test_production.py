"""PostgreSQL, Redis, a Celery worker, beat and a mail server, all real."""

import os
import sys
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from permits.review import actions
from permits.review.states import State
from records import jobs
from records.deadlines import timer
from records.village.models import Village
from tests.office import Office, fresh, text_in
from tests.services import redis, running, wait_for

pytestmark = pytest.mark.production


@pytest.fixture
def office(committing):
    """In real time, as the other processes are."""
    return Office()


@pytest.fixture
def celery(settings, monkeypatch):
    monkeypatch.setattr(jobs, "_redis_rests_until", 0)
    assert connection.vendor == "postgresql", "run this through `python -m tests.services pytest`"
    with redis() as settings.REDIS_URL:
        env = os.environ | {
            "DJANGO_SETTINGS_MODULE": "siltline.settings",
            "DATABASE_URL": f"{settings.DATABASE_URL.rsplit('/', 1)[0]}/{connection.settings_dict['NAME']}",
            "REDIS_URL": settings.REDIS_URL,
            "SILTLINE_SWEEP_SECONDS": "1",
        }
        yield lambda *arguments: running([sys.executable, "-m", "celery", "-A", "siltline", *arguments], env=env)


def attached(smtp, subject):
    found = [message for message in smtp.to("applicant@example.org") if message["Subject"].startswith(subject)]
    return found and [text_in(next(message.iter_attachments()).get_content()) for message in found]


def test_beat_and_a_worker_deem_an_approval_and_deliver_its_mail(office, smtp, celery):
    with time_machine.travel(timezone.now() - timedelta(days=30)):
        review = office.in_review()
    assert (fresh(review).state, timer.has_stopped()) == (State.IN_REVIEW, True)
    with celery("worker", "--concurrency", "2"), celery("beat"):
        wait_for(lambda: attached(smtp, "Record of deemed approval"))
        wait_for(lambda: any("was deemed approved" in one["Subject"] for one in smtp.to("zoning@example.org")))
    [record] = attached(smtp, "Record of deemed approval")
    assert "How the days were counted" in record
    assert (fresh(review).state, timer.has_stopped()) == (State.DEEMED_APPROVED, False)


def test_an_action_wakes_the_worker_without_waiting_for_beat(office, smtp, celery):
    Village.objects.update(name="Village of Production")
    with celery("worker", "--concurrency", "1"):
        actions.approve(office.in_review(), by=office.zoning, judged=True)
        [permit] = wait_for(lambda: attached(smtp, "Erosion control permit"))
    assert "Village of Production" in permit
