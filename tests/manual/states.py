"""Draws each state machine from its transitions."""

from django.apps import apps
from django_fsm import FSMField

HEAD = """# States

`scripts/manual` draws these from the models' transitions. A permit's expiry is no state: it follows from the date.
"""


def diagram(model, field):
    arrows = {}
    for step in field.get_all_transitions(model):
        for target in getattr(step.target, "allowed_states", [step.target]):
            arrows.setdefault((str(step.source), str(target)), set()).add(step.name.replace("_", " "))
    lines = [f"{state}: {label}" for state, label in field.choices] + [f"[*] --> {field.default}"]
    lines += [
        f"{source} --> {target}: {', '.join(sorted(names))}" for (source, target), names in sorted(arrows.items())
    ]
    return "\n    ".join([f"## {model.__name__}\n\n```mermaid\nstateDiagram-v2", *lines]) + "\n```\n"


def page():
    models = sorted(apps.get_models(), key=lambda model: (model._meta.app_label != "permits", model.__name__))
    machines = [(model, field) for model in models for field in model._meta.fields if isinstance(field, FSMField)]
    return "\n".join([HEAD, *(diagram(*machine) for machine in machines)])
