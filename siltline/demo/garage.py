"""An invented garage whose owner drew the plan in the browser."""

import json
from typing import Any

from permits.applications import drafting
from permits.applications.drafts import Draft
from permits.sketches import actions as sketches
from permits.sketches.items import ANSWERED, DOES_NOT_APPLY, UNKNOWN
from records.papers.typesetting import CannotRender, typeset
from siltline.demo.cases import Cases

SITE: dict[str, Any] = {
    "activity": "addition",
    "land_use": "residential",
    "site_sqft": "13000",
    "max_slope_percent": "4",
}
PILE = [(27, 14), (33, 14), (37, 18), (37, 24), (33, 28), (27, 28), (23, 24), (23, 18)]
DRAWING = {
    "base": "blank",
    "width": 100,
    "depth": 130,
    "shapes": [
        {"kind": "existing", "points": [(12, 68), (58, 68), (58, 100), (12, 100)], "text": "House"},
        {"kind": "building", "points": [(58, 14), (86, 14), (86, 40), (58, 40)], "text": "Garage"},
        {"kind": "paving", "points": [(60, 40), (84, 40), (84, 54), (80, 62), (80, 80), (68, 80), (68, 62), (60, 54)]},
        {"kind": "disturbed", "points": [(18, 7), (92, 7), (92, 58), (84, 66), (84, 82), (64, 82), (64, 60), (18, 56)]},
        {"kind": "pad", "points": [(68, 80), (80, 80), (80, 130), (68, 130)]},
        {"kind": "pile", "points": PILE},
        {"kind": "fence", "points": [(22, 4), (13, 6), (13, 60), (58, 63)]},
        {"kind": "slope", "points": [(52, 38), (32, 46)], "percent": 4},
        {"kind": "slope", "points": [(91, 88), (91, 110)], "percent": 2},
        {"kind": "inlet", "points": [(90, 135)]},
        {"kind": "label", "points": [(30, 141)], "text": "Example Court"},
    ],
}
# The owner's own answers, by item. Of any other they say that it does not apply.
KNOWN = {
    "description": "A mowed lot with a house. A garage on a slab goes behind it.",
    "soils": "Black dirt over clay.",
    "receiving_water": "Invented Creek.",
    "diversion": "The downspouts will be piped past the bare soil.",
    "methods": "A small excavator digs for a concrete slab.",
    "seeding": "Lawn mix and starter fertilizer, at the rates on the bags.",
}
NOT_KNOWN = ("groundwater", "runoff_coefficient", "existing", "scale", "nearby_waters", "velocities", "watersheds")


def can_print() -> bool:
    """The demo also starts on a computer that cannot make PDFs. Asking this starts the typesetter, which is slow."""
    try:
        typeset("<title>Ready</title>", {})
    except CannotRender:
        return False
    return True


def two_days_ago(cases: Cases) -> None:
    with cases.ago(2):
        _sketched(cases)


def _sketched(cases: Cases) -> None:
    """It is submitted and paid for. A slope of 4 percent, and over 4,000 square feet, suit both villages."""
    if not cases.pack.sketched:
        return
    owner = cases.applicant
    application = cases.draft("Garage, drawn by its owner", "31 Example Court", 4_200, **SITE)
    place = sketches.InDraft(application)
    sketches.save(place, json.dumps(DRAWING), by=owner)
    sketches.finish(place, by=owner)

    items = Draft(application).plans[cases.pack.sketched].items
    typed = {f"ask_{question.key}": next(iter(question.options)) for question in items.form.plain_questions}
    for item in items.form.left:
        typed[f"is_{item.key}"] = DOES_NOT_APPLY
        if item.key in KNOWN:
            typed.update({f"is_{item.key}": ANSWERED, f"at_{item.key}": KNOWN[item.key]})
        elif item.key in NOT_KNOWN:
            typed[f"is_{item.key}"] = UNKNOWN
    drafting.save_section(application, items.key, typed, by=owner)
    cases.submit(application)
