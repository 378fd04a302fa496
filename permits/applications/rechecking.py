"""Keeping track of what a draft's answers were given for, so that they are asked again when that changes."""

from collections.abc import Iterator
from contextlib import contextmanager

from permits.applications.answers import store
from permits.applications.drafts import Draft
from permits.applications.models import Application
from records.act import Act
from records.projects.details import Details
from records.projects.forms import as_typed

# The beginnings of the keys of the sections that others rest on, and of those that rest on others.
_DETAILS = ("site", "parties", "facts", "questions")
_UNDERLYING = (*_DETAILS, "permits", "figures-")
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


@contextmanager
def correcting_draft(act: Act) -> Iterator[None]:
    """Carry a correction into the project's draft, which would otherwise undo it on submission.

    An answer that the applicant has changed for themselves is left as it is.
    """
    before = Details.of(act.project)
    yield
    application = act.project.applications.drafts().first()
    if not (application and act.by):
        return
    old = as_typed(before, application.pack)
    new = as_typed(Details.of(act.project), application.pack)
    for answers in application.answers.filter(section__in=_DETAILS):
        typed = dict(answers.typed)
        for name in old | new:
            if typed.get(name, "") == old.get(name, ""):
                typed[name] = new.get(name, "")
        note_grounds(application, answers.section)
        store(application, answers.section, typed, by=act.by, seen=None, form="")
