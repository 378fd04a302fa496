from typing import Any

from permits.issued import closing
from permits.issued.page import PermitPage
from ui import fields
from ui.forms import Form, ReasonForm


class RemarksForm(Form):
    remarks = fields.Text(label="Anything to add to the letter?", required=False)


class Close(PermitPage):
    move, action = closing.CLOSE, closing.close
    form_class = RemarksForm
    lead = "The permittee gets a close-out letter. Closing cannot be undone."
    button = "Close it and issue the letter"
    done = "The permit is closed."

    def context(self) -> dict[str, Any]:
        unseen = ["The village has not seen the finished site."] * (not self.subject.seen_finished_at)
        return {"cautions": closing.cautions(self.subject) + unseen}


class CloseUnbuilt(PermitPage):
    move, action = closing.CLOSE_UNBUILT, closing.close_unbuilt
    form_class = ReasonForm
    title = "Close a permit whose work never began"
    lead = "The ordinance has no such step, so the letter says how to appeal. Say how the village knows."
    button = Close.button
    warning_button = True
    done = Close.done


class CloseTransferred(PermitPage):
    move, action = closing.CLOSE_TRANSFERRED, closing.close_transferred
    form_class = ReasonForm
    lead = "Only if all of the land has passed to buyers whose own permits cover it."
    button, done = Close.button, Close.done
