"""Saving, finishing and deleting a sketch. Each takes the `place` that it is drawn in."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from decimal import Decimal

from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import User
from ordinances.facts import contradictions
from permits.applications import answers
from permits.applications.drafting import CARRIED, drafting
from permits.applications.drafts import Draft
from permits.applications.models import Application
from permits.applications.rechecking import note_grounds
from permits.plans import versions
from permits.review.models import Review
from permits.review.steps.plan_work import REVISE
from permits.sketches import filing, printing, surveys
from permits.sketches.board import FILE_NAME, Board
from permits.sketches.drawing import read
from permits.sketches.sketch import STEEPEST
from records.act import Act
from records.documents.receiving import sha256_of
from records.refusals import Refusal

MEASURED = "measured"  # The section that remembers what the sketch last filled in.
NOT_OFFERED = "This village takes a plan only as an upload."


@dataclass(frozen=True)
class InDraft:
    application: Application

    @property
    def is_offered(self) -> bool:
        return self.application.pack.sketched is not None

    def acting(self, by: User) -> AbstractContextManager[Act]:
        return drafting(self.application, by=by)

    def board(self) -> Board:
        board = Draft(self.application).board
        if board is None:
            raise Refusal(NOT_OFFERED)
        return board

    def take_measures(self, board: Board, by: User) -> None:
        """Fill in the draft's sizes. One is written again only when its measure changes, so that it can be edited."""
        earlier = answers.saved(self.application, MEASURED).typed
        measured = board.sketch.facts(board.sketching)
        if slope := self._slope_to_fill_in(board, earlier.get(STEEPEST, "")):
            measured[STEEPEST] = slope
        for section in CARRIED:
            typed = dict(answers.saved(self.application, section).typed)
            if slope:
                typed[STEEPEST] = slope
            for fact, measure in board.sketching.measures.items():
                was, now = earlier.get(fact, ""), measured.get(fact, "")
                is_own = typed.get(fact, "") not in ("", was)
                # A deed knows the lot better than a sketch does.
                if is_own and (was == now or not now or measure == "lot"):
                    continue
                typed.update({fact: now, f"{fact}_unit": "sqft"})
            note_grounds(self.application, section)
            answers.store(self.application, section, typed, by=by, seen=None, form="")
        answers.store(self.application, MEASURED, measured, by=by, seen=None, form="")

    def _slope_to_fill_in(self, board: Board, earlier: str) -> str:
        """The steepest arrow's percent, where the ordinance asks for it and the owner has given no steeper one."""
        drawn = board.sketch.steepest
        fact = self.application.pack.facts.get(STEEPEST)
        if drawn is None or not (fact and fact.always):
            return ""
        given = Draft(self.application).facts.get(STEEPEST)
        if given is not None and str(given) != earlier and Decimal(given) > drawn:
            return ""
        return str(drawn)


@dataclass(frozen=True)
class InRevision:
    review: Review

    @property
    def is_offered(self) -> bool:
        return self.review.rules.sketch is not None

    def acting(self, by: User) -> AbstractContextManager[Act]:
        return REVISE.making(self.review, by=by)

    def board(self) -> Board:
        board = versions.revision(self.review, in_office=False).board
        if board is None:
            raise Refusal(NOT_OFFERED)
        return board

    def take_measures(self, board: Board, by: User) -> None:
        """The record changes only when the answer is sent. Here it is enough that the measures could go into it."""
        pack = self.review.pack
        changed = filing.changed_facts(self.review, board.sketch.facts(board.sketching))
        site = pack.known(self.review.project.facts, changed)
        for fact, message in contradictions(pack.facts, site.values).items():
            measured = f" The sketch measures {Decimal(changed[fact]):,} sq ft." if fact in changed else ""
            raise Refusal(
                f"{pack.facts[fact].label}: {message}{measured} Change the sketch, or call the village office."
            )


Place = InDraft | InRevision


def save(place: Place, text: str, *, by: User, seen: int | None = None, form: str = "") -> None:
    """Keep the drawing as it stands, finished or not. `answers.store` explains `seen` and `form`."""
    drawing = read(text)
    with place.acting(by):
        board = place.board()
        typed = {**(board.typed or {}), "drawing": drawing.model_dump_json()}
        answers.store(board.application, board.key, typed, by=by, seen=seen, form=form)


def finish(place: Place, *, by: User, form: str = "") -> None:
    """Print the saved sketch, put the PDF among the plan's files in place of any earlier one, and take its measures."""
    board = place.board()
    if board.typed is None:
        raise Refusal("Nothing has been drawn yet.")
    for fault in board.section.form.non_field_errors():
        raise Refusal(fault)
    if board.is_printed:
        with place.acting(by):
            place.take_measures(board, by)
        return
    digest = board.digest
    pdf = SimpleUploadedFile(FILE_NAME, printing.as_pdf(board))
    with place.acting(by):
        board = place.board()
        if board.digest != digest:
            raise Refusal("Someone changed the sketch while it was being printed. Open it again, and check it.")
        place.take_measures(board, by)
        _take_back_pdf(board)
        board.tray.add(pdf, kind=board.file_kind, by=by)
        typed = {**board.current, "digest": digest, "pdf": sha256_of(pdf)}
        answers.store(board.application, board.key, typed, by=by, seen=None, form=form)


def delete(place: Place, *, by: User) -> None:
    """Drop what has been drawn and not yet sent. A sketch that the village already has is untouched."""
    with place.acting(by):
        board = place.board()
        _take_back_pdf(board)
        surveys.tray(board.application).remove()
        board.application.answers.filter(section__in=[board.key, MEASURED]).delete()


def _take_back_pdf(board: Board) -> None:
    for upload in board.tray.uploads().filter(kind=board.file_kind, name=FILE_NAME):
        board.tray.remove(upload.pk)
