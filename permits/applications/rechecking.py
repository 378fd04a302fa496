"""Keeping track of what a draft's answers were given for, so that they are asked again when that changes."""

from permits.applications.drafts import Draft
from permits.applications.models import Application

# The beginnings of the keys of the sections that others rest on, and of those that rest on others.
_UNDERLYING = ("site", "parties", "facts", "questions", "permits", "figures-")
_RESTING = ("permits", "plan-", "figures-", "standards-")


def note_grounds(application: Application, about_to_save: str) -> None:
    """Before a section is saved, note what the sections that rest on it were answered for. Call it in the action.

    Each is noted once, and stays so until it is saved again. So most saves have nothing to work out.
    """
    if not about_to_save.startswith(_UNDERLYING):
        return
    unnoted = application.answers.filter(rested_on__isnull=True).exclude(section=about_to_save)
    rows = [answers for answers in unnoted if answers.section.startswith(_RESTING)]
    if not rows:
        return
    sections = Draft(application).sections
    for answers in rows:
        if answers.section in sections:
            answers.rested_on = sorted(sections[answers.section].rests_on)
            answers.save(update_fields=["rested_on"])
