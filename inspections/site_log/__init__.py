"""The log that a permittee keeps of their own inspections, and the rain that calls for one."""
