"""The pages for giving a notice about the work, and for removing one as a mistake."""

from datetime import date, datetime
from functools import cached_property
from typing import Any

from django.http import Http404
from django.utils import timezone

from ordinances.life import Milestone, NoticeRule
from ordinances.wisconsin import start_of
from permits.issued.page import PermitPage
from permits.work import actions
from permits.work.models import WorkNotice
from records.act import moment_on
from records.documents.trays import Tray
from records.move_page import OwnPage
from ui import fields
from ui.forms import Form, ReasonForm


class NoticeForm(Form):
    def __init__(self, *args: Any, rule: NoticeRule, in_hours: bool, on_paper: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Only the start of work can be reported before it happens. The action asks about one that is far ahead.
        is_start = rule.marks == Milestone.STARTED
        label = "When was this done?"
        if is_start:
            label = "When will work start, or when did it start?"
        if in_hours:
            self.fields["happened_at"] = fields.Moment(label=label, past=not is_start, ahead=None)
        elif is_start:
            self.fields["happened_at"] = fields.Day(label=label, past=False, ahead=None)
        elif rule.marks != Milestone.AS_BUILT:
            self.fields["happened_at"] = fields.Day(label=label, past=True, initial=timezone.localdate)
        if rule.certifier:
            self.fields["certifier"] = fields.Line(label=rule.certifier)
        if rule.marks:
            self.fields["text"] = fields.Text(label="Remarks", required=False)
        else:
            self.fields["text"] = fields.Text(label="What was done, and where?")
        if on_paper:
            self.fields["at"] = fields.received_on()


class GiveNotice(PermitPage):
    move = actions.GIVE
    form_class = NoticeForm
    button = "Send this notice to the village"

    @cached_property
    def rule(self) -> NoticeRule:
        if rule := self.subject.life.notice(self.kwargs["key"]):
            self.title = rule.label
            return rule
        raise Http404

    @cached_property
    def in_hours(self) -> bool:
        """Whether the notice's period is counted in hours, so that the form must ask for the time of day."""
        if not self.rule.within:
            return False
        return self.subject.pack.clocks[self.rule.within].unit == "hours"

    def blocked(self) -> str:
        return super().blocked() or actions.obstacle_to(self.subject, self.rule)

    def tray(self) -> Tray:
        return actions.tray(self.subject, self.rule, self.request.user)

    def form_options(self) -> dict[str, Any]:
        return {"rule": self.rule, "in_hours": self.in_hours, "on_paper": self.in_office}

    def context(self) -> dict[str, Any]:
        if self.in_office:
            self.button = "Record this notice"
        pack = self.subject.pack
        requirement = pack.with_periods(self.rule.text, self.request.village.readings(pack))
        return {"lead": f"{requirement} ({self.rule.cite})"}

    def perform(
        self, *, text: str, happened_at: date | None = None, certifier: str = "", at: date | None = None
    ) -> None:
        if happened_at is not None and not isinstance(happened_at, datetime):
            happened_at = start_of(happened_at)
        notice = actions.give_notice(
            self.subject,
            self.rule.key,
            by=self.request.user,
            happened_at=happened_at,
            text=text,
            certifier=certifier,
            at=moment_on(at) if at else None,
            confirmed=self.confirmed,
        )
        self.done = f"The village has received the notice. {notice.lateness}"


class StrikeNotice(OwnPage[WorkNotice]):
    model = WorkNotice
    move, action = actions.STRIKE, actions.strike
    form_class = ReasonForm
    button = "Remove this notice"
    warning_button = True
    done = "The notice is removed as a mistake, and the permittee has been told."

    def context(self) -> dict[str, Any]:
        notice = self.subject
        return {"lead": f"{notice}, {notice.when}. Remove this notice only if it was a mistake or is not true."}
