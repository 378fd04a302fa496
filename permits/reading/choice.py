"""The form on which a report is chosen, uploaded or pasted."""

from collections.abc import Sequence
from typing import Any

from django import forms

from records.documents.models import SentFile
from ui import fields
from ui.forms import Form

MOST_PASTED = 2_000_000  # Characters. Django takes 2.5 MB of fields in one request.


class ChoiceForm(Form):
    chosen = fields.Radios(label="Choose a PDF that is already here", required=False)
    file = forms.FileField(label="Upload the report's PDF", required=False, allow_empty_file=True)
    pasted = forms.CharField(
        label="Or paste its text",
        help_text=f"Up to {MOST_PASTED:,} characters. Text is not kept as a file, so no figure can link to its page.",
        widget=forms.Textarea({"rows": 5, "class": "pasted", "spellcheck": "false", "wrap": "off"}),
        max_length=MOST_PASTED,
        required=False,
        strip=False,
    )
    sometimes_needed = ("chosen", "file", "pasted")

    def __init__(self, *args: Any, pdfs: Sequence[SentFile], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.pdfs: dict[str, SentFile] = {}
        for pdf in pdfs:
            self.pdfs.setdefault(pdf.sha256, pdf)
        self.fields["file"].widget.attrs["accept"] = "application/pdf,.pdf"
        if self.pdfs:
            names = {sha256: pdf.name for sha256, pdf in self.pdfs.items()}
            self.offer("chosen", names | {"": "None of these"}, choose_only_one=False)
        else:
            del self.fields["chosen"]

    def clean(self) -> None:
        answers = self.cleaned_data
        given = [answers.get("chosen"), answers.get("file"), answers.get("pasted", "").strip()]
        if not self.errors and sum(map(bool, given)) != 1:
            self.add_error(None, "Give the report in one way: choose a PDF, upload one, or paste its text.")
