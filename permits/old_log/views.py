from permits.issued.models import Permit
from permits.move_page import OwnPage
from permits.old_log import actions


class Track(OwnPage[Permit]):
    model = Permit
    move, action = actions.TRACK, actions.track
    lead = "Its inspections, notices and last day will come due like any other permit's, with their reminders."
    button = "Track it"
    done = "It is tracked."
