"""How far this method's peaks can be from another sound program's. docs/calculations.md has the measurements."""

ROUTING = 0.06  # The further error, as a share of the peak, when the flow goes through a pond.


def known_error(tc_hours: float, *, routed: bool) -> tuple[float, float]:
    """The shares by which our peak can be below, and above. With a short time of concentration it runs low."""
    minutes = round(tc_hours * 60, 6)
    if minutes >= 20:
        low_by, high_by = 0.025, 0.025
    elif minutes >= 10:
        low_by, high_by = 0.05, 0.03
    else:
        low_by, high_by = 0.13, 0.03
    if routed:
        return low_by + ROUTING, high_by + ROUTING
    return low_by, high_by
