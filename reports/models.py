"""Django looks here. Each subject keeps its own models."""

from reports.packets.models import Packet

__all__ = ["Packet"]
