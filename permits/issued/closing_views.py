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
    lead = "Everything that the ordinance needs is on file. The permittee gets a close-out letter. It cannot be undone."
    button = "Close it and issue the letter"
    done = "The permit is closed."

    def context(self) -> dict[str, Any]:
        return {"cautions": closing.cautions(self.subject)}


class CloseUnbuilt(PermitPage):
    move, action = closing.CLOSE_UNBUILT, closing.close_unbuilt
    form_class = ReasonForm
    title = "Close a permit whose work never began"
    lead = "The ordinance has no such step, so the letter says how to appeal. Say how the village knows."
    button = Close.button
    warning_button = True
    done = Close.done
