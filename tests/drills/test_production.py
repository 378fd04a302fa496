"""One production site goes through these in order."""

import random
import signal
import time

import pytest

from tests.drills.site import SEED, sized
from tests.services import wait_for

pytestmark = pytest.mark.drill


def assert_caught_up(production):
    done = production.site.inside("catch_up", sized(90, 900))
    arrived = {(str(one["To"]), str(one["Subject"])) for one in production.mail.inbox}
    assert (done["left"], {tuple(one) for one in done["sent"]} - arrived) == (0, set())
    assert production.load.faults() == []


def test_after_30_days_with_no_timer_the_outcomes_have_their_own_dates_and_no_stale_warning_goes_out(production):
    def to_the_reviewer():
        return [
            str(one["Subject"])
            for one in production.mail.to("zoning@example.org")
            if "Permits for" not in one["Subject"]
        ]

    wait_for(lambda: len(to_the_reviewer()) >= len(production.opened["due"]))
    assert production.site.inside("deemed_on") == production.opened["due"]
    assert ["was deemed approved" in subject for subject in to_the_reviewer()] == [True, True]
    assert [production.site.is_healthy(name) for name in ("web", "worker", "long-worker", "beat")] == [True] * 4


def test_nothing_acknowledged_is_lost_when_processes_are_killed(production, record_property):
    site, load, dice = production.site, production.load, random.Random(SEED)
    victims = (["web", "worker", "long-worker", "beat"] * 13)[: sized(4, 50)]
    dice.shuffle(victims)
    with load.running():
        for name in victims:
            time.sleep(dice.uniform(0.3, sized(1.5, 6)))
            site.kill(name)
            site.start(name)
    record_property(
        "figures", f"{len(victims)} kills, {len(load.acknowledged)} cases, {load.retries} requests sent again"
    )
    assert load.retries > 0
    assert_caught_up(production)


def test_the_office_works_on_while_redis_and_mail_fail_and_comes_through_a_database_restart(
    production, record_property
):
    site, load, dice = production.site, production.load, random.Random(SEED)
    load.forget_timings()

    def work():
        for _ in range(sized(1, 10)):
            load.one_case(dice)

    site.signal("redis", signal.SIGSTOP)
    work()
    site.signal("redis", signal.SIGCONT)
    assert site.run("redis-cli", "-p", site.redis_port, "flushall").stdout == "OK\n"
    production.mail.stop()
    work()
    site.kill("redis")
    work()
    record_property("figures", f"the slowest request without Redis or mail took {load.slowest:.1f} s")
    assert (load.retries, load.slowest < 20) == (0, True)
    site.start("redis")
    production.mail.start()

    with load.running():
        time.sleep(dice.uniform(0.3, 1.5))
        production.database.stop()
        try:
            wait_for(lambda: load.retries)
        finally:
            production.database.start()
    assert_caught_up(production)
