"""How far this method's peaks can be from another sound program's. docs/calculations.md has the measurements."""

ROUTING = 0.06


def known_error(tc_hours: float, *, routed: bool) -> tuple[float, float]:
    """The shares by which our peak can be below, and above. With a short time of concentration it runs low."""
    minutes = round(tc_hours * 60, 6)
    low_by, high_by = (0.025, 0.025) if minutes >= 20 else (0.05, 0.03) if minutes >= 10 else (0.13, 0.03)
    return low_by + ROUTING * routed, high_by + ROUTING * routed
