"""The events of inspections and the site log. Codes are stored: never change one."""

from records.history.kinds import Audience, EventKind

INSPECTED = EventKind("visit.made", "{kind} of {what}: {result}.", quiet=True)
VISIT_STRUCK = EventKind("visit.struck", "Correction: the {kind} of {day:day} was struck.")
SAID_CORRECTED = EventKind(
    "visit.said_corrected", "Word came that this was corrected on {day:day}: {what}.", quiet=True
)
TIME_ALLOWED = EventKind("visit.time_allowed", "This is now to be corrected by {day:day}: {what}.")

LOGGED = EventKind("log.entry", "{number}, site log: {kind} of {when}.", quiet=True)
RAINED = EventKind("log.rain", "{inches} in of rain, ending {when}.", quiet=True)
RAINED_ON_VILLAGE = EventKind(
    "log.village_rain", "{inches} in of rain on the whole village, ending {when}.", Audience.STAFF
)
RAIN_STRUCK = EventKind("log.rain_struck", "Correction: the rain of {when} was struck.", quiet=True)
