from typing import Any

from permits.issued.models import Permit
from permits.old_log import actions
from records.move_page import OwnPage


class Track(OwnPage[Permit]):
    model = Permit
    move, action = actions.TRACK, actions.track
    lead = "Its inspections, notices and last day will come due like any other permit's, with their reminders."
    button = "Track it"
    done = "It is tracked."

    def context(self) -> dict[str, Any]:
        return {
            "cautions": ["It has expired, so a letter that says so will join the print queue."]
            * self.subject.has_expired
        }
