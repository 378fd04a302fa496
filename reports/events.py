"""The kinds of history entry that imports, exports and packets write. Their codes are stored: never change one."""

from records.history.kinds import Audience, EventKind

PACKET_ORDERED = EventKind("packet.ordered", "Made a packet for {reader}.", Audience.STAFF, quiet=True)
IMPORTED = EventKind("village.imported", "Imported {what} from “{name}”.", Audience.STAFF)
OWNER_CHANGED = EventKind(
    "parcel.owner_changed",
    "The county now lists {new} as the owner of parcel {parcel}, not {old}. Check who is responsible for maintenance.",
    Audience.STAFF,
    quiet=True,
)
FILE_COPIED = EventKind(
    "project.file_copied", "Downloaded a copy of the project file, {scope}.", Audience.STAFF, quiet=True
)
EXPORTED = EventKind("village.exported", "Exported all of the village's records.", Audience.STAFF)
