"""Django looks here. Each subject keeps its own models."""

from reports.imports.models import Import, ImportBatch, ImportRun
from reports.packets.models import Packet

__all__ = ["Import", "ImportBatch", "ImportRun", "Packet"]
