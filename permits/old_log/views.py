"""The page on which staff start tracking a permit from the old log."""

from typing import Any

from permits.issued.models import Permit
from permits.old_log import actions
from records.move_page import OwnPage
from ui.forms import ReasonForm


class Track(OwnPage[Permit]):
    model = Permit
    move, action = actions.TRACK, actions.track
    lead = (
        "This permit came from the old log. Once it is tracked, its inspections, notices and expiration will come due "
        "like any other permit's, and reminders will be sent."
    )
    button = "Track this permit"
    done = "The permit is now being tracked."

    def context(self) -> dict[str, Any]:
        cautions = []
        if self.subject.has_expired:
            cautions.append("This permit has expired, so a letter that says so will be added to the print queue.")
        return {"cautions": cautions}


class Untrack(OwnPage[Permit]):
    model = Permit
    move, action = actions.UNTRACK, actions.untrack
    form_class = ReasonForm
    lead = "Its deadlines and tasks end, and no more reminders are sent. It stays on file, and can be tracked again."
    button = "Stop tracking this permit"
    done = "The permit is no longer tracked."
