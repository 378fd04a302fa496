"""Codes are stored: never change one."""

from records.history.kinds import Audience, EventKind

PACKET_ORDERED = EventKind("packet.ordered", "Made a packet for {reader}.", Audience.STAFF, quiet=True)
