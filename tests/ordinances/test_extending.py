"""A pack states only how it differs from what it extends."""

from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings, strategies

from ordinances import examples, loading
from ordinances.blanks import Question, holds, read_answers
from ordinances.figures import with_figures
from ordinances.filling import figures_among, filled
from ordinances.model import Faults

QUESTIONS = {
    "size": Question(
        title="How large?",
        blanks={
            "sqft": {"label": "Area", "kind": "number", "optional": True},
            "counts": {"label": "At it?", "kind": "choice", "options": {"more_than": "No", "at_least": "Yes"}},
            "section": {"label": "Section", "kind": "section", "only_if": "size.sqft"},
        },
    )
}
RULES = [
    {"only_if": "size.sqft", "when": {"$size.counts": "$size.sqft"}, "text": "Over ${size.sqft} (${size.section})."},
    {"first_of": [{"only_if": {"size.counts": ["at_least"]}, "value": "At"}, "Above"]},
    "$size.section",
]


def test_a_figure_is_written_once_and_what_hangs_on_a_blank_left_empty_is_left_out():
    answers = read_answers(QUESTIONS, {"size": {"sqft": 4000, "counts": "at_least", "section": "§ 1"}})
    rule = {"when": {"at_least": Decimal(4000)}, "text": "Over 4,000 (§ 1)."}
    content = {"rules": filled(RULES, answers), "figures": figures_among(answers)}
    assert with_figures(content) == {"rules": [rule, "At", "§ 1"]}
    assert with_figures(content | {"figures": {"size_sqft": 5}})["rules"][0]["text"] == "Over 5 (§ 1)."
    assert filled(RULES, read_answers(QUESTIONS, {"size": {"sqft": "none", "counts": "more_than"}})) == ["Above"]


@pytest.mark.parametrize(
    ("written", "fault"),
    [
        ({"counts": "at_least"}, "size.sqft: this has no default"),
        ({"sqft": "large", "counts": "at_least"}, "give a number"),
        ({"sqft": None, "counts": "at_lest"}, "Did you mean 'at_least'"),
        ({"sqft": None, "counts": None}, "cannot be none"),
        ({"sqft": None, "counts": "at_least", "section": "§ 1"}, "no use for this one"),
        ({"sqtf": 1, "sqft": None, "counts": "at_least"}, "Did you mean 'sqft'"),
    ],
)
def test_an_answer_that_is_missing_or_of_the_wrong_kind_is_a_fault(written, fault):
    with pytest.raises(Faults, match=fault):
        read_answers(QUESTIONS, {"size": written})


AMENDMENT = """
extends: hales-corners
clocks: {erosion.decision: {length: 20}}
permits:
  stormwater: null
  erosion:
    needed:
      small: {before: 1, when: {fact: disturbed_sqft, at_most: 10}, outcome: not_required, cite: § 1, because: Small.}
    conditions: {amend: null, entry: {text: Let us in.}}
"""


def test_differences_change_add_and_take_out_entries_and_leave_the_rest():
    base = loading.versions("hales-corners")[-1]
    version = loading.read_version({"a.yaml": AMENDMENT.encode()}, "2027-01-01")
    pack, erosion = version.pack, version.pack.permits["erosion"]
    assert (pack.effective, list(pack.permits)) == (date(2027, 1, 1), ["erosion"])
    assert (pack.clocks["erosion.decision"].length, pack.clocks["erosion.decision"].unit) == (20, "business_days")
    assert erosion.needed[1:] == base.permits["erosion"].needed
    texts = {clause.key: (clause.cite, clause.text) for clause in erosion.conditions}
    assert ("amend" in texts, texts["entry"]) == (False, ("§ 445-6.10E(8)", "Let us in."))

    later = loading.read_version({"b.yaml": b"extends: previous\ntitle: Chapter 2"}, "2028-01-01", version.content).pack
    assert (later.title, later.effective, later.permits) == ("Chapter 2", date(2028, 1, 1), pack.permits)
    with pytest.raises(
        loading.PackError, match=r"a\.yaml, line 9: permits.erosion.conditions.amnd: .*Did you mean 'amend'"
    ):
        loading.read_version({"a.yaml": AMENDMENT.replace("amend:", "amnd:").encode()}, "2027-01-01")


MAPLE_BEND = str(Path(__file__).parent / "maple-bend")


def test_the_starter_carries_the_villages_own_office_sections_and_figures_and_no_others():
    [pack] = loading.versions(MAPLE_BEND)
    said = pack.model_dump_json()
    assert [
        word for word in ("445", "zoning administrator", "Milwaukee", "Hales", "our copy", "$") if word in said
    ] == []
    stormwater = pack.permits["stormwater"]
    assert [storm.years for storm in stormwater.hydrology.storms] == [2, 10, 100]
    assert stormwater.first_round.deemed_approval is None
    [setback] = [standard for standard in stormwater.standards if standard.key == "protective_area"]
    assert ("75 from streams and lakes" in setback.requires, setback.cite) == (True, "§ 13-7")


def test_the_starter_supplies_no_width_interest_or_period_that_the_village_did_not_give():
    stated = yaml.safe_load(Path(MAPLE_BEND, "2027-01-01/ordinance.yaml").read_bytes())
    answers = stated["answers"]
    answers["stormwater_standards"]["other_wetland_ft"] = "none"
    answers["stormwater_duties"] |= {"start_days": "none", "completion_days": "none"}
    answers["stormwater_enforcement"] |= {"interest": True, "percent_a_month": 1}
    answers["stormwater_solids"]["of_paving"] = True
    rules = loading.read_version({"a.yaml": yaml.safe_dump(stated).encode()}, "2027-01-01").pack.permits["stormwater"]
    standards = {standard.key: standard for standard in rules.standards}
    assert "other_wetland" not in standards["protective_area"].at_least.table
    assert [rule.result for rule in standards["protective_area"].unless if "50 feet" in rule.because] == [
        "staff_decides"
    ]
    assert standards["tss"].requires.endswith("40% of the load from parking and roads.")
    work, emergency = (rules.enforcement.abatement[key] for key in ("work", "emergency"))
    assert (work.interest, work.percent_a_month) == (True, 1)
    assert (emergency.interest, emergency.percent_a_month, emergency.legal_costs) == (False, None, False)
    assert not any(notice.ahead or notice.within for notice in rules.life.notices)


def test_an_amended_acre_or_rain_reaches_the_prose_but_not_the_states_notice():
    text = b"extends: hales-corners\nfigures: {stormwater_sqft: 20000, large_site_sqft: 30000, rain_inches: 0.75}"
    pack = loading.read_version({"a.yaml": text}, "2027-01-01").pack
    said = pack.model_dump_json(exclude={"examples": True, "facts": True})
    assert (said.count("an acre or more"), "half an inch" in said, "under an acre" in said) == (1, False, False)
    assert all(words in said for words in ("rain of 0.75 inches or", "starts at 20,000 square feet", "under 30,000 sq"))
    known, erosion = pack.known({"disturbed_sqft": 30000, "common_plan_sqft": 0}), pack.permits["erosion"]
    assert "large_site" in [part.key for part in erosion.plan_for(known)]
    assert not any(advice.when.holds(known) for advice in erosion.advice if advice.key == "state_notice_of_intent")


def any_answer(blank):
    kinds = {
        "yes_no": strategies.booleans(),
        "number": strategies.just(20),
        "whole": strategies.just(20),
        "date": strategies.just(date(2030, 1, 1)),
        "text": strategies.just("Test"),
        "name": strategies.just("Test"),
        "county": strategies.just("Test County"),
        "section": strategies.just("§ 1"),
    }
    answer = kinds[blank.kind] if blank.kind in kinds else strategies.sampled_from(list(blank.choices))
    if blank.kind in ("choices", "roles"):
        answer = strategies.lists(answer, min_size=1, unique=True)
    return answer | strategies.none() if blank.optional else answer


@settings(max_examples=25, deadline=None, derandomize=True)
@given(strategies.data())
def test_any_way_of_answering_the_questions_gives_a_valid_pack(data):
    starter, answers, written = loading.starter("state-model"), {}, {}
    for key, question in starter.questions.items():
        for name, blank in question.blanks.items():
            answers[f"{key}.{name}"] = None
            if holds([question.only_if, blank.only_if], answers):
                answers[f"{key}.{name}"] = written.setdefault(key, {})[name] = data.draw(any_answer(blank))
    text = yaml.safe_dump({"extends": "state-model", "answers": written})
    pack = loading.read_version({"a.yaml": text.encode()}, "2027-01-01").pack
    assert set(pack.permits) == set(answers["permits.which"])


def test_a_pack_of_under_120_lines_gives_every_answer_that_the_full_one_does():
    folder = Path(__file__).parent / "hales-corners-in-short"
    [short], [full] = loading.read(str(folder)), loading.versions("hales-corners")
    assert sum(len(text.splitlines()) for text in short.files.values()) < 120
    results = list(examples.run(short.pack.model_copy(update={"examples": full.examples})))
    assert (len(results) > 90, [result for result in results if result[1]]) == (True, [])
