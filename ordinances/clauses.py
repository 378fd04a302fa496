"""The set wording that a pack puts on pages and letters, and the kinds of file that it asks applicants for."""

from ordinances.conditions import Conditional
from ordinances.model import Key, Text


class Clause(Conditional):
    """Wording for a page or letter. `{name}` in the text stands for the length of the clock of that name."""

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
    stamped: bool = True

    def as_optional(self) -> "FileKind":
        return self.model_copy(update={"required": False, "hint": ""})
