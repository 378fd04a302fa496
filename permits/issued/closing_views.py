"""The pages on which staff close a permit."""

from typing import Any

from permits.issued import closing
from permits.issued.page import PermitPage
from ui import fields
from ui.forms import Form, ReasonForm


class RemarksForm(Form):
    remarks = fields.Text(label="Anything to add to the letter?", required=False)


class Close(PermitPage):
    move = closing.CLOSE
    action = closing.close
    form_class = RemarksForm
    lead = "The permittee gets a close-out letter."
    button = "Close the permit and issue the letter"
    done = "The permit is closed."

    def context(self) -> dict[str, Any]:
        cautions = closing.cautions(self.subject)
        if not self.subject.seen_finished_at:
            cautions.append("The village has not seen the finished site.")
        return {"cautions": cautions}


class CloseUnbuilt(PermitPage):
    move = closing.CLOSE_UNBUILT
    action = closing.close_unbuilt
    form_class = ReasonForm
    title = "Close a permit whose work never began"
    lead = (
        "Explain how the village knows that work never began. "
        "The ordinance does not provide for closing an unused permit, so the letter tells the permittee how to appeal."
    )
    button = Close.button
    warning_button = True
    done = Close.done


class CloseTransferred(PermitPage):
    move = closing.CLOSE_TRANSFERRED
    action = closing.close_transferred
    form_class = ReasonForm
    lead = "Do this only if all of the land now belongs to buyers whose own permits cover it."
    button = Close.button
    done = Close.done
