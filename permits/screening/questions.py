"""Which of the open questions go together on the next page of "Do I need a permit?"."""

from collections.abc import Collection, Sequence
from enum import IntEnum
from typing import Any

from django.http import QueryDict

from ordinances.facts import Fact
from ordinances.known import Known
from ordinances.pack import Pack
from ordinances.references import site_facts
from records.projects.fact_forms import NO, YES
from ui import fields
from ui.forms import Form

# In the address: the facts on the page just sent, those that it offered to tick, and those that were ticked.
ASKED, OFFERED, APPLIES = "asked", "offered", "applies"


class Turn(IntEnum):
    FIRST = 1
    SIZES = 2
    TICKS = 3
    LAST = 4


def turn_of(fact: Fact, *, ticked: bool = False) -> Turn:
    if fact.asked == "first":
        return Turn.FIRST
    if fact.asked == "last" or ticked:
        return Turn.LAST
    return Turn.TICKS if fact.tick or fact.kind == "yes_no" else Turn.SIZES


def without_the_far_fetched(known: Known) -> Known:
    """Take as no what the pack does not ask of a site like this. An application still asks it."""
    spared = [key for key, fact in known.declared.items() if fact.asked_if and fact.asked_if.holds(known) is False]
    return known.including({key: False for key in spared if key not in known.values})


def next_page(pack: Pack, still_open: Sequence[str], ticked: Collection[str]) -> tuple[Turn, list[str]]:
    turns = {key: turn_of(pack.facts[key], ticked=key in ticked) for key in still_open}
    turn = min(turns.values())
    keys = [key for key in still_open if turns[key] == turn]
    return turn, keys[:1] if turn == Turn.FIRST else keys


def with_ticks_read(query: QueryDict, pack: Pack) -> QueryDict:
    """A browser sends nothing for an empty box, so each that was offered becomes an answer here.

    A figure that was ticked stays under `APPLIES` until it is given.
    """
    read, ticked = query.copy(), query.getlist(APPLIES)
    for key in (key for key in site_facts(pack) if key in query.getlist(OFFERED)):
        fact = pack.facts[key]
        if fact.kind == "yes_no":
            read[key] = YES if key in ticked else NO
        elif fact.tick and key not in ticked:
            read[key] = "" if fact.optional else "0"
    read.pop(OFFERED, None)
    read.setlist(APPLIES, [key for key in ticked if key not in read])
    return read


class TicksForm(Form):
    applies = fields.Checkboxes(
        label="Do any of these apply?", help_text="Tick all that do. If none does, just continue.", required=False
    )
    sometimes_needed = [APPLIES]

    def __init__(self, *args: Any, pack: Pack, keys: Sequence[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer(APPLIES, {key: pack.facts[key].tick or pack.facts[key].label for key in keys}, choose_only_one=False)
