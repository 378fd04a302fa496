"""What one drawing may take, and the reasons for which a file cannot be drawn."""

import sys

PDF = "application/pdf"
DRAWABLE = ("image/", PDF)  # How the types that can be drawn begin.

MOST_MEGAPIXELS = 700  # A 36 by 48 inch sheet at 600 dpi has 622.
MEMORY = 2 * 2**30
PROCESSOR_SECONDS = 60
LONG_SIDE = 2600  # In pixels, of the picture of a whole page.
TILE = 1024  # In pixels. At level 0 a sheet fits one tile, and each level has twice the pixels across.

# Each of these follows the word "because".
LOCKED = "it is locked with a password"
DAMAGED = "it is damaged"
MISSING = "its file is missing from the server"
OTHER_KIND = "it is neither a PDF nor a picture"
TOO_MANY_PIXELS = f"it is too large to draw: it has more than {MOST_MEGAPIXELS} megapixels"
TOO_HEAVY = f"it is too large to draw in {MEMORY // 2**30} GB of memory and {PROCESSOR_SECONDS} seconds"


class CannotDraw(Exception):
    """Its message is one of the reasons above."""


def allow_one_drawing() -> None:
    """Hold this process to the limits, counting its time from now."""
    if sys.platform == "linux":
        import resource

        used = resource.getrusage(resource.RUSAGE_SELF)
        until = int(used.ru_utime + used.ru_stime) + PROCESSOR_SECONDS
        resource.setrlimit(resource.RLIMIT_CPU, (until, resource.getrlimit(resource.RLIMIT_CPU)[1]))
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
