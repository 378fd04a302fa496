"""Every state machine, against a table written apart from it. What the table does not allow must be refused.

tests/siltline/test_routes.py holds each step's page against each role.
"""

import importlib
import pkgutil
from datetime import date
from inspect import signature
from types import SimpleNamespace

import pytest
from django.apps import apps
from django_fsm import FSMField, TransitionNotAllowed

from enforcement.violations import actions as violations
from permits.issued import closing
from records.moves import Move

OPEN = "awaiting_fee awaiting_verification in_review deficient plan_approved not_yet_informed"
OPEN += " incomplete awaiting_information"
UNCLOSED = "active suspended revoked reversed"
ALLOWED = {
    "Review": {
        "begin": "awaiting_fee",
        "verify": "awaiting_verification",
        "report_deficiencies approve_plan": "in_review",
        "await_fee": "awaiting_verification in_review incomplete awaiting_information",
        "decide": OPEN.replace("not_yet_informed", ""),
        "take_back find_incomplete request_information approve disapprove": "not_yet_informed",
        "deem_approved": "in_review not_yet_informed",
        "reopen": "deemed_approved deficient plan_approved",
        "untell": "incomplete awaiting_information approved disapproved",
        "overrule": "disapproved",
        "withdraw": OPEN,
        "reinstate": "withdrawn",
        "unanswer": "awaiting_fee awaiting_verification in_review",
    },
    "Permit": {
        "take_effect": "not_in_effect",
        "set_aside": f"{UNCLOSED} closed",
        "suspend": "active",
        "revoke": "active suspended",
        "reinstate": "suspended revoked",
        "reverse_on_appeal": "active suspended revoked",
        "undo_reversal": "reversed",
        "close": UNCLOSED,
        "reopen": "closed",
    },
    "Change": {
        "approve note deny meet withdraw": "open",
        "reopen": "approved noted denied",
        "undo_reversal": "withdrawn",
    },
    "Agreement": {
        "approve": "draft approved signed",
        "sign unapprove": "approved",
        "record": "approved signed",
        "step_back": "signed recorded",
    },
    "Variance": {
        "grant": "requested denied",
        "deny withdraw": "requested",
        "reverse_on_appeal": "granted",
        "reopen": "granted denied withdrawn",
    },
    "Violation": {"correct": "open", "dismiss": "open corrected", "reopen": "corrected dismissed"},
    "Measure": {"lift reverse_on_appeal strike": "standing", "undo_reversal": "reversed"},
    "Abatement": {"close_account cancel": "authorized", "reopen_account": "billed", "restore": "cancelled"},
    "Citation": {"adjudge dismiss": "pending", "reopen": "adjudged dismissed", "strike": "pending dismissed"},
    "Appeal": {"schedule withdraw close": "filed scheduled", "decide": "scheduled", "reinstate": "withdrawn closed"},
}
MACHINES = {
    model.__name__: model for model in apps.get_models() if any(isinstance(one, FSMField) for one in model._meta.fields)
}


def test_the_table_has_every_machine():
    assert set(MACHINES) == set(ALLOWED)


@pytest.mark.parametrize("name", ALLOWED)
def test_each_transition_is_refused_from_every_state_but_its_own(name):
    model, allowed = (
        MACHINES[name],
        {step: set(states.split()) for steps, states in ALLOWED[name].items() for step in steps.split()},
    )
    field = model._meta.get_field("state")
    assert {one.name for one in field.get_all_transitions(model)} == set(allowed)
    for step, states in allowed.items():
        assert {one.source for one in field.get_all_transitions(model) if one.name == step} == states
        for state in {state for state, _ in field.choices} - states:
            transition = getattr(model(state=state), step)
            with pytest.raises(TransitionNotAllowed):
                transition(*[date.min] * len(signature(transition).parameters))


def test_no_move_is_open_to_the_read_only_role_or_the_administrator_or_in_enforcement_to_a_party(office):
    modules = [
        importlib.import_module(found.name)
        for app in ("permits", "inspections", "enforcement")
        for found in pkgutil.walk_packages([app], f"{app}.")
    ]
    moves = [(module.__name__, one) for module in modules for one in vars(module).values() if isinstance(one, Move)]
    assert len({one.route for _, one in moves}) > 90
    for rules in office.village.pack().permits.values():
        for module, move in moves:
            who = move.who(SimpleNamespace(rules=rules))
            assert not any(map(who.includes, [office.trustee, office.admin]))
            assert not who.members or not module.startswith("enforcement")


def test_a_move_that_names_its_transition_has_that_transitions_sources():
    assert set(violations.DISMISS.states) == {"open", "corrected"}
    assert set(closing.CLOSE.states) == set(UNCLOSED.split())
