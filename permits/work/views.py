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
        starts = rule.marks == Milestone.STARTED
        label = "When does work start, or when did it?" if starts else "When was this done?"
        if in_hours:
            self.fields["happened_at"] = fields.Moment(label=label, past=not starts)
        elif rule.marks != Milestone.AS_BUILT:
            today = None if starts else timezone.localdate
            self.fields["happened_at"] = fields.Day(label=label, past=not starts, initial=today)
        if rule.certifier:
            self.fields["certifier"] = fields.Line(label=rule.certifier)
        self.fields["text"] = fields.Text(
            label="Remarks" if rule.marks else "What, and where?", required=not rule.marks
        )
        if on_paper:
            self.fields["at"] = fields.received_on()


class GiveNotice(PermitPage):
    move = actions.GIVE
    form_class = NoticeForm
    button = "Give the notice"

    @cached_property
    def rule(self) -> NoticeRule:
        if rule := self.subject.life.notice(self.kwargs["key"]):
            self.title = rule.label
            return rule
        raise Http404

    @cached_property
    def in_hours(self) -> bool:
        return bool(self.rule.within) and self.subject.pack.clocks[self.rule.within or ""].unit == "hours"

    def blocked(self) -> str:
        return super().blocked() or actions.obstacle_to(self.subject, self.rule)

    def tray(self) -> Tray:
        return actions.tray(self.subject, self.rule, self.request.user)

    def form_options(self) -> dict[str, Any]:
        return {"rule": self.rule, "in_hours": self.in_hours, "on_paper": self.in_office}

    def context(self) -> dict[str, Any]:
        pack = self.subject.pack
        return {"lead": f"{pack.with_periods(self.rule.text, self.request.village.readings(pack))} ({self.rule.cite})"}

    def perform(self, **answers: Any) -> None:
        if "at" in answers:
            answers["at"] = moment_on(answers["at"])
        if "happened_at" in answers and not self.in_hours:
            answers["happened_at"] = start_of(answers["happened_at"])
        user = self.request.user
        notice = actions.give_notice(self.subject, self.rule.key, by=user, confirmed=self.confirmed, **answers)
        self.done = f"The village has the notice. {notice.lateness}"


class StrikeNotice(OwnPage[WorkNotice]):
    model = WorkNotice
    move, action = actions.STRIKE, actions.strike
    form_class = ReasonForm
    button = "Strike it"
    warning_button = True
    done = "The notice is struck, and the permittee is told."

    def context(self) -> dict[str, Any]:
        return {"lead": f"{self.subject}, {self.subject.when}. Strike it if it was mistaken or is not true."}
