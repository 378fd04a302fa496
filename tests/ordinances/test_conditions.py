"""Three-valued conditions, held against plain Python on every way of filling in what is unknown."""

import operator
from datetime import date
from decimal import Decimal
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ordinances import loading
from ordinances.conditions import Condition
from ordinances.facts import Fact
from ordinances.known import Known
from ordinances.references import site_facts
from ordinances.screening import Outcome

DECLARED = {
    "a": Fact(kind="number", label="A"),
    "b": Fact(kind="number", label="B"),
    "tick": Fact(kind="yes_no", label="Tick"),
    "both": Fact(kind="number", label="Both", formula={"sum": ["a", "b"]}),
}
TESTS = {
    "more_than": operator.gt,
    "at_least": operator.ge,
    "less_than": operator.lt,
    "at_most": operator.le,
    "exactly": operator.eq,
}
POSSIBLE = {"a": list(map(Decimal, range(5))), "b": list(map(Decimal, range(5))), "tick": [True, False]}

comparisons = st.builds(
    lambda fact, test, limit: {"fact": fact, test: limit},
    st.sampled_from(["a", "b", "both"]),
    st.sampled_from(list(TESTS)),
    st.integers(0, 3) | st.just("b"),
)
conditions = st.recursive(
    comparisons | st.just("tick"),
    lambda inner: (
        st.fixed_dictionaries({"not": inner})
        | st.dictionaries(
            st.sampled_from(["all", "any"]), st.lists(inner, min_size=1, max_size=3), min_size=1, max_size=1
        )
    ),
    max_leaves=6,
)
partly_known = st.fixed_dictionaries({}, optional={key: st.sampled_from(values) for key, values in POSSIBLE.items()})


def holds(condition, values):
    return Condition.model_validate(condition).holds(Known(DECLARED, values, asking=True))


def plainly(condition, values):
    values = values | {"both": values["a"] + values["b"]}
    match condition:
        case str():
            return values[condition]
        case {"not": part}:
            return not plainly(part, values)
        case {"all": parts} | {"any": parts}:
            return (all if "all" in condition else any)(plainly(part, values) for part in parts)
    [test] = set(condition) - {"fact"}
    return TESTS[test](values[condition["fact"]], values.get(condition[test], condition[test]))


def fillings(values):
    return [dict(zip(POSSIBLE, one, strict=True)) | values for one in product(*POSSIBLE.values())]


@given(conditions, partly_known)
def test_a_definite_answer_holds_whatever_the_unknown_facts_turn_out_to_be(condition, values):
    answer = holds(condition, values)
    if len(values) == len(POSSIBLE):
        assert answer is not None
    if answer is not None:
        assert {plainly(condition, filled) for filled in fillings(values)} == {answer}


@given(conditions, conditions, partly_known)
def test_de_morgans_law_holds_with_unknowns(one, other, values):
    assert holds({"not": {"all": [one, other]}}, values) is holds({"any": [{"not": one}, {"not": other}]}, values)


@given(conditions, partly_known)
def test_it_asks_for_something_unknown_exactly_when_it_is_undecided(condition, values):
    wanted = set(Condition.model_validate(condition).wanted(Known(DECLARED, values, asking=True)))
    assert bool(wanted) == (holds(condition, values) is None)
    assert wanted <= set(POSSIBLE) - set(values)


YES, NO, UNKNOWN = {"fact": "a", "more_than": 1}, {"fact": "a", "more_than": 2}, {"fact": "b", "more_than": 1}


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
        ({"fact": "both", "more_than": 1}, True),
    ],
)
def test_an_unknown_fact_matters_only_when_the_answer_turns_on_it(condition, answer):
    assert holds(condition, {"a": Decimal(2)}) is answer


FIGURES = [0, 6, 12, 13, 100, 101, 126, 401, 4000, 4001, 20_000, 20_001, 43_560, 217_800]


@pytest.mark.parametrize("name", loading.shipped())
@settings(deadline=None)
@given(data=st.data())
def test_asking_only_what_matters_ends_in_the_answer_that_every_fact_would_give(name, data):
    pack = loading.load(name, date.max)
    kinds = {"yes_no": [False, False, True], "date": ["2027-05-03"]}
    site = {
        key: data.draw(st.sampled_from(list(fact.options) or kinds.get(fact.kind, FIGURES)), key)
        for key in site_facts(pack)
        if (fact := pack.facts[key])
    }
    told = {}
    while wanted := [key for one in pack.screen(pack.known(told, asking=True)).values() for key in one.wanted]:
        assert wanted[0] not in told
        told[wanted[0]] = site[wanted[0]]

    def verdicts(known):
        return [(one.outcome, one.plan, one.still_applies) for one in pack.screen(known).values()]

    assert verdicts(pack.known(told, asking=True)) == verdicts(pack.known(site))
    assert Outcome.NEED_FACTS not in [outcome for outcome, _, _ in verdicts(pack.known(site))]
