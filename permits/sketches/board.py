"""Where a sketch is drawn: in a draft, or in a plan's next version.

A sketch is saved among the application's answers, as any page is. Beside the drawing are the SHA-256 of its PDF and
a digest of all that the PDF was made from, so that a sketch counts as finished only while the two still agree.
"""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from ordinances.permit_rules import PermitRules
from ordinances.sketching import Sketching
from permits.applications.models import Application
from permits.applications.sections import Section
from permits.sketches import lots, surveys
from permits.sketches.drawing import Drawing, read
from permits.sketches.sketch import STEEPEST, Sketch
from records.documents.models import SentFile
from records.documents.trays import Tray
from records.refusals import Refusal
from ui.forms import Form

PAGE = "sketch"
FILE_NAME = "Owner's sketch.pdf"


@dataclass(frozen=True)
class TitleBlock:
    work: str
    address: str
    parcels: tuple[str, ...]
    owner: str


@dataclass(frozen=True)
class Board:
    """`typed` is what has been saved here, if anything. `filed` is the sketch in the plan's present version, if any.

    The PDF waits in the tray called `tray_name`, with the other files of that draft or answer.
    It `is_open` until the permit issues. An amendment's sheets are uploaded.
    """

    application: Application
    rules: PermitRules
    key: str
    url: str
    tray_name: str
    title: TitleBlock
    typed: Mapping[str, str] | None
    filed: Mapping[str, Any]
    is_open: bool = True

    @property
    def sketching(self) -> Sketching:
        assert self.rules.sketch
        return self.rules.sketch

    @property
    def file_kind(self) -> str:
        return next(iter(self.rules.files))

    @property
    def tray(self) -> Tray:
        return Tray(self.application.project, self.tray_name, self.rules.files, in_office=False)

    @cached_property
    def county(self) -> lots.Lot:
        return lots.from_county(self.title.parcels)

    @property
    def current(self) -> Mapping[str, str]:
        if self.typed is None:
            return as_typed(self.filed)
        return self.typed

    @cached_property
    def sketch(self) -> Sketch:
        return Sketch(read(self.current.get("drawing", "")), self.county)

    def survey(self, sha256: str) -> SentFile | None:
        return surveys.find(self.application, sha256)

    @property
    def digest(self) -> str:
        made_from = (self.sketch.drawing.model_dump_json(), self.sketch.lot, self.title)
        return hashlib.sha256(repr(made_from).encode()).hexdigest()

    @property
    def is_printed(self) -> bool:
        if self.current.get("digest") != self.digest:
            return False
        # While an answer is being received, its files are already on record.
        places = self.tray.uploads(), self.application.documents
        return any(files.filter(sha256=self.current["pdf"]).exists() for files in places)

    @cached_property
    def section(self) -> Section:
        section = Section(
            key=self.key,
            title="Your sketch",
            hint="Draw the work and its erosion controls on your lot",
            form_class=SketchForm,
            options={"board": self},
            typed=self.typed,
            initial=self.current,
            optional=self.typed is None,
            url=self.url,
        )
        if section.started and section.done and not self.is_printed:
            return replace(section, stale=True)
        return section

    def as_filed(self, answers: Mapping[str, str]) -> dict[str, Any]:
        """What a version of the plan keeps of its sketch. `answers` are those to the questions beside it."""
        if self.typed is None:
            return {**self.filed, "answers": dict(answers)}
        measured = self.sketch.facts(self.sketching)
        if self.sketch.steepest:
            measured[STEEPEST] = str(self.sketch.steepest)
        return {
            "drawing": self.sketch.drawing.model_dump(mode="json"),
            "pdf": self.typed.get("pdf", ""),
            "measured": measured,
            "answers": dict(answers),
        }


def as_typed(filed: Mapping[str, Any]) -> dict[str, str]:
    """What the page would send to give a sketch that has been filed."""
    if not filed:
        return {}
    return {"drawing": Drawing.model_validate(filed["drawing"]).model_dump_json()}


class SketchForm(Form):
    drawing = forms.CharField(label="The sketch", widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, board: Board, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.board = board

    @cached_property
    def sketch(self) -> Sketch:
        return Sketch(read(self.data.get("drawing", "")), self.board.county)

    def clean(self) -> None:
        if self.board.typed is None:
            return  # Nothing has been drawn here, so the plan stands as it was.
        try:
            faults = list(dict.fromkeys(self.sketch.faults()))
        except Refusal as refusal:
            faults = [refusal.message]
        if faults:
            raise ValidationError(faults)
        drawing = self.sketch.drawing
        if drawing.base == "photo" and not self.board.survey(drawing.photo):
            raise ValidationError("The photo under the sketch is no longer here. Add it again.")

    def doubts(self) -> Iterator[str]:
        return iter(dict.fromkeys(self.sketch.doubts()))
