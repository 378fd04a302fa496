"""What a comment can be about: an item of the plan's checklist, a standard, or the plan's section as a whole."""

from dataclasses import dataclass

from permits.review.models import Review

GENERAL, RUNOFF, OVERFLOW, SOIL_LOSS = "general", "runoff", "overflow", "soil_loss"


@dataclass(frozen=True)
class Topic:
    group: str
    label: str
    cite: str


def topics(review: Review) -> dict[str, Topic]:
    found = {}
    for part in review.plan_parts:
        for item in part.items:
            found[f"item:{item.key}"] = Topic(part.title, item.text, item.cite)
    for line in review.lines:
        found[f"standard:{line.key}"] = Topic("The standards", line.check.standard.title, line.check.cite)
    if review.rules.hydrology:
        found[RUNOFF] = Topic("Anything else", "The runoff calculations", review.rules.hydrology.cite)
        if cite := review.rules.hydrology.overflow_cite:
            found[OVERFLOW] = Topic("Anything else", "Where the water overflows", cite)
    if review.rules.soil_loss:
        found[SOIL_LOSS] = Topic("Anything else", "The soil loss calculations", review.rules.soil_loss.cite)
    found[GENERAL] = Topic("Anything else", "The plan as a whole", review.rules.cite)
    return found
