"""A two-sheet plan for the demo's applications to carry."""

from functools import cache

from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string


@cache
def _pdf() -> bytes:
    from weasyprint import HTML

    return bytes(HTML(string=render_to_string("demo/plan.html")).write_pdf())


def plan_file(name: str) -> SimpleUploadedFile:
    return SimpleUploadedFile(name, _pdf())
