"""The village's inspections, and the permittee's own log."""
