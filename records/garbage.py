"""How often Python looks for garbage. Nothing here imports Django, so that it can come first."""

import gc


def collect_less_often() -> None:
    """By default a tenth of the time goes to the search, and every thread stops for it.

    What outlives one search is looked at again soon, or a busy server would pile up 0.1 s of it.
    """
    gc.set_threshold(20_000, 1, 200)
