"""An invented erosion control plan set in two versions, and where things are on its sheet C-3.

The PDFs are kept, which spares the start-up some seconds. `binding.py` says how to draw them again.
"""

from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

FEET_TO_THE_INCH = 20

# Places are fractions of the sheet from its top left. At this scale the sheet is 720 by 480 feet.
LIMIT_OF_DISTURBANCE = (
    (135 / 720, 165 / 480),
    (340 / 720, 165 / 480),
    (380 / 720, 200 / 480),
    (380 / 720, 330 / 480),
    (330 / 720, 370 / 480),
    (135 / 720, 370 / 480),
)
DISTURBED_SQFT = 48_525
SCALE_BAR_ENDS = ((525 / 720, 440 / 480), (605 / 720, 440 / 480))
SCALE_BAR_FEET = 80

# The flaws of version 1, as left, top, right and bottom.
SILT_FENCE_GAP = (368 / 720, 240 / 480, 386 / 720, 278 / 480)
STOCKPILE_BY_THE_CREEK = (340 / 720, 200 / 480, 376 / 720, 236 / 480)
UNPROTECTED_INLET = (277 / 720, 273 / 480, 293 / 720, 289 / 480)


def plan_set(version: int) -> SimpleUploadedFile:
    """Version 1 has three flaws on C-3. Version 2 mends them, drops C-5, adds C-6 and has no bookmarks."""
    content = Path(__file__).with_name(f"version-{version}.pdf").read_bytes()
    return SimpleUploadedFile(f"plan-set-version-{version}.pdf", content, "application/pdf")
