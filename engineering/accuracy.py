"""How far this method's peaks can be from another sound program's. docs/calculations.md has the measurements."""

# Raised whenever the same inputs would give other answers. A stored plan keeps the edition that it was filed under.
FIRST_EDITION = 1  # A storm's shape comes from the NRCS table alone.
EDITION = 2

ROUTING = 0.06  # The further error, as a share of the peak, when the flow goes through a pond.


def known_error(tc_hours: float, *, routed: bool, fitted: bool = False) -> tuple[float, float]:
    """The shares by which our peak can be below, and above.

    With a short time of concentration it runs low, unless the storm's crest was `fitted`. Then it runs above a
    report whose time step is long enough to miss the crest.
    """
    minutes = round(tc_hours * 60, 6)
    if minutes >= 20:
        low_by, high_by = 0.025, 0.025
    elif fitted and minutes >= 10:
        low_by, high_by = 0.035, 0.05
    elif fitted:
        low_by, high_by = 0.035, 0.08
    elif minutes >= 10:
        low_by, high_by = 0.05, 0.03
    else:
        low_by, high_by = 0.13, 0.03
    if routed:
        return low_by + ROUTING, high_by + ROUTING
    return low_by, high_by
