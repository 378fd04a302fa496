"""Random steps by random people, through time. Many are refused. None may break the records, or fail to be followed."""

import random
from datetime import timedelta
from itertools import cycle, islice

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from permits.review.models import Review
from records.deadlines.sweep import sweep
from records.refusals import Refusal
from tests.drills.site import SEED, sized
from tests.invariants import broken
from tests.office import Office
from tests.walk.following import Watcher
from tests.walk.steps import CHANGES, CORRECTIONS, ORDINARY, STEPS, Nothing, Turn

pytestmark = pytest.mark.postgresql
# Those who may take the most steps come first.
PEOPLE = ["clerk", "zoning", "works", "engineer", "inspector", "applicant", "buyer", "admin", "trustee", "neighbor"]
HOURS = [0] * 8 + [1, 1, 1, 15, 15, 15, 72, 72, 170, 400]
TRIES = 40


def take(office, dice, step, review):
    """Someone at random tries it, and then others until one who may is found. What is refused leaves no trace."""
    people = dice.sample(PEOPLE, len(PEOPLE))
    people[1:] = sorted(people[1:], key=PEOPLE.index)
    if was_able := office.able.get((step, review.permit_kind)):
        people.insert(dice.random() < 0.2, was_able)  # Mostly first, because finding them again is slow.
    for person in people:
        try:
            with transaction.atomic():
                office.able[step, review.permit_kind] = person
                STEPS[step](Turn(office, dice, review, getattr(office, person)))
                return True
        except PermissionDenied:
            continue
        except (Refusal, Nothing):
            break
    return False


def walk(office, clock, dice, taken):
    watcher, now, steps = Watcher(office), timezone.localtime(), []
    for kind in islice(cycle([ORDINARY, ORDINARY, CHANGES, CORRECTIONS]), sized(24, 60)):
        now += timedelta(hours=dice.choice(HOURS), minutes=1)
        clock(f"{now:%Y-%m-%d %H:%M}")
        timer_runs = dice.random() < 0.5
        if timer_runs:
            sweep()
        for attempt in range(TRIES):
            # Steps that have never been allowed get most of the tries, or paying would crowd them out.
            wanted = [step for step in kind if step not in taken]
            if not wanted or dice.random() < 0.2:
                wanted = list(kind)
            step = dice.choice(wanted if attempt < TRIES - 5 else list(STEPS))
            review = dice.choice(Review.objects.order_by("id"))
            if take(office, dice, step, review):
                taken.add(step)
                steps.append(f"{step} on {review}")
                break
        sweep()
        assert broken() + watcher.faults() == [], steps


@pytest.mark.parametrize("ordinance", ["hales-corners", "black-earth"])
def test_no_run_of_steps_breaks_the_records_or_leaves_a_change_unfollowed(db, clock, ordinance, record_property):
    office, taken = Office(ordinance), set()
    office.buyer, office.able = office.person("buyer"), {}
    office.in_review(disturbed_sqft="5000")
    office.submitted(disturbed_sqft="5000")
    office.on_paper()
    office.permits()
    began = timezone.localtime()

    for number in range(sized(1, 30)):
        clock(f"{began:%Y-%m-%d %H:%M}")
        with transaction.atomic():
            walk(office, clock, random.Random(f"{SEED} {number}"), taken)
            transaction.set_rollback(True)

    record_property("figures", f"{len(taken)} of {len(STEPS)} kinds of step were allowed at some point")
    # A walk in which nothing much was allowed would prove nothing.
    assert len(taken) >= sized(16, 40), taken
    assert len(taken & set(CHANGES)) >= sized(4, 11), taken
    assert len(taken & set(CORRECTIONS)) >= sized(3, 10), taken
