"""Words and files that a pack asks for."""

from ordinances.conditions import Conditional
from ordinances.model import Key, Text


class Clause(Conditional):
    """Words for a page or paper. `{name}` in the text stands for the length of the clock of that name."""

    key: Key
    cite: Text
    text: Text
    # The village is reminded to put the statute's own words in its place.
    fixed_by_statute: bool = False


class FileKind(Conditional):
    label: Text
    cite: str = ""
    hint: str = ""
    required: bool
    versioned: bool = False

    def as_optional(self) -> "FileKind":
        return self.model_copy(update={"required": False, "hint": ""})
