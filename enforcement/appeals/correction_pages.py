"""The pages that close or reinstate an appeal, and correct what was entered about one."""

from typing import Any

from enforcement.appeals import correcting, ending, forms
from enforcement.appeals.views import AppealPage
from ui.forms import ReasonForm


class Settle(AppealPage):
    move, action = ending.SETTLE, ending.settle
    form_class = forms.SettlingForm

    def context(self) -> dict[str, Any]:
        why = ending.why_moot(self.subject)
        return {"lead": f"{why} Ask the appellant whether they still want the board to hear the appeal."}


class Reinstate(AppealPage):
    move, action = ending.REINSTATE, ending.reinstate
    form_class = ReasonForm
    lead = "The appeal keeps its filing date. Any hearing must be set and published again."


class Correct(AppealPage):
    move, action = correcting.CORRECT, correcting.correct
    form_class = forms.CorrectionForm
    lead = "Empty a date if that step never happened. If it names the wrong decision, withdraw it and enter it again."

    def form_options(self) -> dict[str, Any]:
        return {"appeal": self.subject}


class CorrectDecision(AppealPage):
    move, action = correcting.CORRECT_DECISION, correcting.correct_decision
    form_class = forms.DecisionCorrectionForm
    lead = "Use this only where the record differs from what the board did. Each party gets the corrected decision."
    button = "Issue the corrected decision"
    done = "The corrected decision is issued."

    def form_options(self) -> dict[str, Any]:
        return {"appeal": self.subject}


class UndoCarryOut(AppealPage):
    move, action = correcting.UNDO_CARRY_OUT, correcting.undo_carry_out
    form_class = ReasonForm
    lead = "The decision goes back on the desk."
    previews = False
