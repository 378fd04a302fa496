"""How far this method's peaks can be from another sound program's. docs/calculations.md has the measurements."""

HIGH_BY, ROUTING = 0.025, 0.06


def known_error(tc_hours: float, *, routed: bool) -> tuple[float, float]:
    """The shares by which our peak can be below, and above. With a short time of concentration it runs low."""
    minutes = round(tc_hours * 60, 6)
    low_by = 0.025 if minutes >= 20 else 0.05 if minutes >= 10 else 0.13
    return low_by + ROUTING * routed, HIGH_BY + ROUTING * routed
