"""Recomputing a plan's peak flows and soil loss, as a check on the figures that it claims."""
