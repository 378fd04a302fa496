"""What an owner's own sketch, and a few plain questions beside it, can answer of a permit's plan."""

from typing import Annotated, Literal

from pydantic import Field

from ordinances.model import Key, Strict, Text

# What can be on a sketch.
Mark = Literal["existing", "building", "paving", "disturbed", "slope", "fence", "pad", "pile", "inlet", "lot", "label"]
# The areas that are measured from it.
Measure = Literal["lot", "disturbed", "building", "hard_surface"]


class Shown(Strict):
    """The sketch answers these `items` of the plan, in the words `says`, once everything in `drawn` is on it."""

    items: tuple[Key, ...]
    drawn: tuple[Mark, ...] = ()
    says: Text


class Option(Strict):
    """One answer to a question, offered if everything in `drawn` is on the sketch. The reviewer reads its `text`."""

    text: Text
    drawn: tuple[Mark, ...] = ()
    applies: bool = True


class Question(Strict):
    key: Key
    ask: Text
    items: Annotated[tuple[Key, ...], Field(min_length=1)]
    options: Annotated[dict[Key, Option], Field(min_length=1)]


class Sketching(Strict):
    """`measures` names the facts of the site that are filled in from the sketch."""

    measures: dict[Key, Measure] = {}
    shows: tuple[Shown, ...] = ()
    questions: tuple[Question, ...] = ()
