"""Reopening a permit that was closed by mistake."""

from typing import Any

from accounts.models import User
from ordinances import words
from permits import events
from permits.guarantees.models import Guarantee, GuaranteeLine
from permits.issued.models import UNCLOSED, Permit, State
from permits.issued.page import PermitPage
from records.act import Act
from records.history.models import Event
from records.mail.outbox import tell_staff
from records.moves import Move
from records.papers.issuing import notify, void
from records.refusals import Refusal
from ui import fields
from ui.forms import ReasonForm

REOPEN = Move[Permit](
    "reopen_permit", "Reopen the permit: it was closed by mistake", steps=["review", "issue"], transition=Permit.reopen
)


def reopen(permit: Permit, *, by: User, reason: str, state: str = "") -> None:
    """Undo a close-out, void its letter, and tell the holder. The permit is as it was, and its term has run on.

    `state` is what it was before closing. It is needed only where the record does not say.
    """
    with REOPEN.making(permit, by=by) as act:
        before = permit.before_closing
        state = before.get("state", state)
        if state not in UNCLOSED:
            raise Refusal("Say what the permit's status was before it was closed.", "state")
        assert permit.closed_on
        text = f"{permit} was closed by mistake on {words.day(permit.closed_on)}: {reason}"
        _undo_close_out(act, permit, reason)
        permit.reopen(state)
        permit.tracked = before.get("tracked", permit.tracked)
        permit.before_closing = {}
        permit.save()
        act.record(events.REOPENED, number=permit.number, reason=reason)

        text += f"\n\nIts status is now “{permit.status}”, and its conditions apply as before."
        if permit.tracked:
            notify(act, f"{permit} is open again", f"{text} The close-out letter is void.", topic=permit)
        tell_staff(act, {*permit.rules.roles("review"), *permit.rules.roles("secure")}, f"{permit} is open again", text)


def _closing_of(permit: Permit) -> Event | None:
    """The entry that closed it last. One that was closed in the old log has none."""
    codes = [events.CLOSED.code, events.CLOSED_UNBUILT.code]
    return permit.project.history.filter(code__in=codes, data__number=permit.number).order_by("id").last()


def _undo_close_out(act: Act, permit: Permit, reason: str) -> None:
    before = permit.before_closing
    closing = _closing_of(permit)
    if not closing:
        return
    assert closing.paper
    void(closing.paper, f"The permit was closed by mistake, and was reopened on {words.day(act.day)}: {reason}")
    Guarantee.objects.filter(review=permit.review, default_notice=None).update(
        default_notice=before.get("default_notice")
    )
    if before:
        permit.practices.filter(pk__in=before["practices"]).update(retired=False)
    elif closing.code == events.CLOSED_UNBUILT.code:
        permit.practices.update(retired=False)


def not_undone(permit: Permit) -> list[str]:
    """What was done because the permit had closed, and has a correction of its own."""
    closing = _closing_of(permit)
    if not closing:
        return []
    since = GuaranteeLine.objects.filter(guarantee__review=permit.review, paper__gt=closing.paper_id)
    cautions = []
    for line in since.filter(kind=GuaranteeLine.Kind.RELEASE).order_by("id"):
        if line.stands:
            cautions.append(
                f"{words.money(-line.change)} of the guarantee was released on {words.day(line.day)}. Reopening does "
                "not bring it back. If the village still has it, undo the release on the guarantee's page."
            )
    return cautions


class ReopeningForm(ReasonForm):
    state = fields.Radios(
        label="What was its status before it was closed?", choices=[(state, State(state).label) for state in UNCLOSED]
    )

    def __init__(self, *args: Any, is_known: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if is_known:
            del self.fields["state"]


class Reopen(PermitPage):
    move = REOPEN
    action = reopen
    form_class = ReopeningForm
    title = "Reopen a permit that was closed by mistake"
    lead = (
        "The close-out letter becomes void, and the permittee is told your reason. "
        "The permit's inspections and other tasks come due again. Its last day does not move."
    )
    button = "Reopen the permit"
    warning_button = True
    done = "The permit is open again."

    def form_options(self) -> dict[str, Any]:
        return {"is_known": bool(self.subject.before_closing)}

    def context(self) -> dict[str, Any]:
        return {"cautions": not_undone(self.subject)}
