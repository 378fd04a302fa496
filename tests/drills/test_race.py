from contextlib import nullcontext

import pytest

from tests.drills.site import SEED, Site, sized
from tests.services import postgresql

pytestmark = pytest.mark.drill


@pytest.mark.parametrize("vendor", ["sqlite", "postgresql"])
def test_a_decision_racing_the_sweep_has_one_outcome(tmp_path, vendor, record_property):
    with postgresql() if vendor == "postgresql" else nullcontext() as database:
        result = Site(tmp_path, database.url if database else "").inside("race", sized(4, 200), SEED)
    record_property("figures", result["outcomes"])
    assert result["faults"] == []
    assert result["certain"] == ["disapproved", "deemed_approved"]
