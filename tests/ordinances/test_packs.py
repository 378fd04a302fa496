import shutil
from datetime import date
from decimal import Decimal

import pytest

from ordinances import loading
from ordinances.conditions import Condition


@pytest.fixture
def copy(tmp_path):
    folder = shutil.copytree(loading.SHIPPED / "hales-corners", tmp_path / "village")
    return next(folder.iterdir())


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("clocks.yaml", "unit: business_days", "unit: fortnights", "clocks.erosion.decision.unit"),
        ("clocks.yaml", "length: 180", "lenght: 180", "clocks.erosion.permit_term.lenght"),
        ("clocks.yaml", "length: 180", "length: 180\n    length: 90", "'length' is given twice"),
        ("clocks.yaml", "five_days: 5", "six_days: 6", "one length for each option"),
        ("erosion.yaml", "decision: erosion.decision", "decision: erosion.decide", "no clock 'erosion.decide'"),
        ("erosion.yaml", "fact: disturbed_sqft", "fact: disturbed", "'disturbed'"),
        ("erosion.yaml", "review: [zoning_administrator]", "review: [mayor]", "permits.erosion.steps.review"),
        ("erosion.yaml", "key: soils", "key: areas", "'areas' is used twice"),
        ("facts.yaml", "facts:", "facts: [", "line"),
    ],
)
def test_a_faulty_pack_is_refused_with_its_file_and_key(copy, file, old, new, message):
    edit(copy / file, old, new)
    with pytest.raises(loading.PackError) as refusal:
        loading.versions(str(copy.parent))
    assert file in str(refusal.value)
    assert message in str(refusal.value)


def test_each_version_governs_from_its_own_date(copy):
    amended = shutil.copytree(copy, copy.with_name("2030-01-01"))
    edit(amended / "clocks.yaml", "length: 180", "length: 90")
    terms = [
        loading.load(str(copy.parent), day).clocks["erosion.permit_term"].length
        for day in (date(2029, 12, 31), date(2030, 1, 1))
    ]
    assert terms == [180, 90]


@pytest.mark.parametrize(
    ("disturbed", "common_plan", "large"), [(43559, 0, False), (43560, 0, True), (900, 43560, True)]
)
def test_a_site_of_an_acre_owes_more(disturbed, common_plan, large):
    rules = loading.load("hales-corners", date(2027, 1, 1)).permits["erosion"]
    parts = rules.plan_for({"disturbed_sqft": Decimal(disturbed), "common_plan_sqft": Decimal(common_plan)})
    assert ("large_site" in [part.key for part in parts]) == large


YES, NO, UNKNOWN = ({"fact": name, "more_than": 1} for name in ("two", "one", "unknown"))


@pytest.mark.parametrize(
    ("condition", "answer"),
    [
        (UNKNOWN, None),
        ({"not": UNKNOWN}, None),
        ({"not": NO}, True),
        ({"any": [UNKNOWN, YES]}, True),
        ({"any": [UNKNOWN, NO]}, None),
        ({"all": [UNKNOWN, NO]}, False),
        ({"all": [UNKNOWN, YES]}, None),
    ],
)
def test_an_unknown_fact_matters_only_when_the_answer_turns_on_it(condition, answer):
    assert Condition.model_validate(condition).holds({"one": Decimal(1), "two": Decimal(2)}) is answer
