"""A two-sheet plan for the demo's applications to carry.

It is kept as a PDF, which spares the start-up a second. After changing it: `weasyprint plan.html plan.pdf`.
"""

from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile


def plan_file(name: str) -> SimpleUploadedFile:
    return SimpleUploadedFile(name, Path(__file__).with_name("plan.pdf").read_bytes())
