"""The pages on which a report is chosen, confirmed and removed."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect

from engineering.reports.reading import Reading
from permits.applications.answers import SavedByAnother
from permits.applications.applicant_views import DraftSection
from permits.applications.models import Application
from permits.calculations.entry.views import WithinDrainage
from permits.plans.views import RevisionSection
from permits.reading import actions, desks
from permits.reading.actions import Desk
from permits.reading.choice import ChoiceForm
from permits.reading.confirming import ConfirmingForm
from permits.reading.models import ReportReading
from permits.reading.showing import models_in
from permits.review.models import Review
from records.access import Row
from records.refusals import Refusal, TryLater
from records.request import Request
from records.village.middleware import as_try_later
from ui.forms import Form

MOST_LISTED = 200  # Of what could not be read.


class ReportPage(WithinDrainage[Row]):
    autosaves = False

    @cached_property
    def desk(self) -> Desk:
        subject: Any = self.subject
        return desks.desk_for(subject, self.section, self.request.user)

    def tray(self) -> None:
        return None

    def perform(self, form: Any) -> str:
        """Call the action, and say where to go next."""
        raise NotImplementedError

    def get(self, request: Request, **kwargs: Any) -> HttpResponse:
        if self.blocked():
            return self.refuse()
        return self.show(self.form())

    def post(self, request: Request, **kwargs: Any) -> HttpResponse:
        if self.blocked():
            return self.refuse()
        form = self.form(request.POST)
        if not form.is_valid():
            return self.show(form)
        try:
            return redirect(self.perform(form))
        except SavedByAnother as clash:
            self.seen = self.latest()
            form.add_error(None, f"{clash.answers.saved_by} has just changed the drainage. Send this again to go on.")
        except Refusal as refusal:
            form.add_error(None, refusal.message)
            if isinstance(refusal, TryLater):
                return as_try_later(self.show(form), request, refusal)
        return self.show(form)


class Choose(ReportPage[Row]):
    title = "Read the engineer's report"
    template_name = "reading/choose.html"
    button = "Read the report"

    def form(self, data: QueryDict | None = None) -> ChoiceForm:
        return ChoiceForm(data, None if data is None else self.request.FILES, pdfs=self.desk.pdfs())

    def perform(self, form: ChoiceForm) -> str:
        given = form.cleaned_data
        pdf = form.pdfs.get(given.get("chosen", ""))
        if given["file"]:
            pdf = actions.upload(self.desk, given["file"])
        actions.start(self.desk, pdf, "" if pdf else given["pasted"])
        return self.address("confirm")


class Confirm(ReportPage[Row]):
    title = "Check what was read"
    template_name = "reading/confirm.html"
    button = "Confirm, and fill in the plan's figures"

    @cached_property
    def row(self) -> ReportReading | None:
        return self.desk.reading()

    @cached_property
    def reading(self) -> Reading | None:
        if not (self.row and self.row.result):
            return None
        return Reading.model_validate_json(self.row.result)

    def get(self, request: Request, **kwargs: Any) -> HttpResponse:
        if self.blocked():
            return self.refuse()
        if not self.row:
            return redirect(self.address("report"))
        if request.headers.get("HX-Request") and not self.row.is_waiting:
            return HttpResponse(headers={"HX-Refresh": "true"})  # The progress bar gives way to the whole page.
        if not (self.reading and self.reading.storms):
            self.template_name = "reading/not_read.html"
            self.title = "Reading the report" if self.row.is_waiting else "The report could not be read"
            return self.show(Form())
        return self.show(self.form())

    def post(self, request: Request, **kwargs: Any) -> HttpResponse:
        if self.blocked():
            return self.refuse()
        if not (self.row and self.reading and request.POST.get("reading") == str(self.row.pk)):
            messages.warning(request, "The report was changed after you opened that page, so nothing was saved.")
            return redirect(request.path)
        return super().post(request, **kwargs)

    def form(self, data: QueryDict | None = None) -> ConfirmingForm:
        assert self.row
        assert self.reading
        known = self.drainage.storms()
        storms = {storm.years: known.get(storm.years) for storm in self.drainage.hydrology.storms}
        source = {"sha256": self.row.sha256, "confirmed_by": "office" if self.desk.in_office else "applicant"}
        return ConfirmingForm(data, reading=self.reading, storms=storms, source=source)

    def context(self) -> dict[str, Any]:
        subject: Any = self.subject
        pdf = self.desk.pdf(self.row.sha256) if self.row else None
        unread = self.reading.unread if self.reading else []
        return super().context() | {
            "pdf": pdf,
            "models": models_in(self.reading) if self.reading else [],
            "room": desks.room_for(subject, pdf),
            "unread": unread[:MOST_LISTED],
            "more_unread": len(unread[MOST_LISTED:]),
        }

    def perform(self, form: ConfirmingForm) -> str:
        actions.confirm(self.desk, form.study, seen=self.seen)
        done = "The drainage and the plan's figures are filled in from the report."
        if self.desk.in_office:
            done += " Save and continue to file them."
        messages.success(self.request, done)
        return self.back()


class Remove(ReportPage[Row]):
    title = "Remove the drainage and start again?"
    lead = (
        "Every row is removed, with whatever was read from a report. So are the figures that the report filled in, "
        "unless you have changed them. Versions of the plan that are already filed do not change."
    )
    button = "Remove them"
    warning_button = True

    def form(self, data: QueryDict | None = None) -> Form:
        return Form(data)

    def perform(self, form: Form) -> str:
        actions.remove(self.desk, seen=self.seen)
        messages.success(self.request, "The drainage is removed.")
        return self.back()


class ChooseInDraft(Choose[Application], DraftSection):
    pass


class ConfirmInDraft(Confirm[Application], DraftSection):
    pass


class RemoveInDraft(Remove[Application], DraftSection):
    pass


class ChooseInRevision(Choose[Review], RevisionSection):
    pass


class ConfirmInRevision(Confirm[Review], RevisionSection):
    pass


class RemoveInRevision(Remove[Review], RevisionSection):
    pass
