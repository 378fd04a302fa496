"""The forms and pages for asking for a variance and deciding on one."""

from collections.abc import Iterator
from typing import Any

from ordinances import words
from ordinances.standards import Result
from ordinances.wisconsin import local_day
from permits import events
from permits.review.models import Review
from permits.review.views import ReviewPage
from permits.variances import actions, ending
from permits.variances.models import ANOTHER, Variance
from records.move_page import OwnPage
from ui import fields
from ui.forms import Form, Group, ReasonForm


class RequestForm(Form):
    standard = fields.Radios(label="Which requirement do you want a variance from?")
    provision = fields.Line(
        label="If it is another provision, which section?",
        help_text="Enter only its number. Say what it requires in your next answer.",
        max_length=50,  # With its prefix, it must fit where a standard's key is kept.
        required=False,
    )
    hardship = fields.Text(label="What is the hardship, and what about this land causes it?", rows=5)
    alternative = fields.Text(label="What do you propose instead?", rows=4)
    sometimes_needed = ["provision"]

    def __init__(self, *args: Any, review: Review, on_paper: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = actions.variable(review)
        self.offer("standard", choices)
        if ANOTHER not in choices:
            del self.fields["provision"]
        if on_paper:
            self.fields["at"] = fields.received_on()


class DecisionForm(Form):
    terms = fields.Text(
        label="If you make every finding, what does the variance allow?",
        help_text="Go no further than is needed to relieve the hardship, and put water quality first.",
        required=False,
    )
    sometimes_needed = ["terms"]

    def __init__(self, *args: Any, variance: Variance, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.needed = variance.findings
        groups = []
        consult = variance.rules.variance.consult
        if consult:
            self.fields["consulted"] = fields.Line(label="Whom did you consult?")
            self.fields["consulted_on"] = fields.Day(label="When?", past=True)
            self.fields["advice"] = fields.Text(label="What did they advise?")
            groups.append(Group(f"The {consult}", ["consulted", "consulted_on", "advice"]))
        for number, finding in enumerate(self.needed, 1):
            found, why = f"found_{finding.key}", f"why_{finding.key}"
            self.fields[found] = fields.Radios(
                label=finding.text, choices=[("yes", "I find that this is true"), ("no", "I do not find this")]
            )
            self.fields[why] = fields.Text(label="Reasons", rows=2)
            groups.append(Group(f"Finding {number}", [found, why], finding.cite))
        self.groups = [*groups, Group("The terms", ["terms"])]

    def clean(self) -> None:
        """Gather each finding's two fields into the one `findings` argument of the action."""
        answers = self.cleaned_data
        findings = {}
        for finding in self.needed:
            is_made = answers.pop(f"found_{finding.key}", "") == "yes"
            reasons = answers.pop(f"why_{finding.key}", "")
            findings[finding.key] = (is_made, reasons)
        answers["findings"] = findings


class Request(ReviewPage):
    move, action = actions.REQUEST, actions.request
    form_class = RequestForm
    template_name = "variances/request.html"
    button = "Send the request"
    done = "The village has received the request."

    def form_options(self) -> dict[str, Any]:
        return {"review": self.subject, "on_paper": self.in_office}

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        for line in self.subject.lines:
            if line.key == answers["standard"] and line.check.result in (Result.PASS, Result.EXEMPT):
                yield f"The plan as filed needs no variance from “{line.check.standard.title}”."
        received = local_day(self.subject.plans.earliest("version").received_at)
        if "at" in answers and answers["at"] < received:
            yield f"The request would be dated before the application, which came on {words.day(received)}."


class Decide(OwnPage[Variance]):
    model = Variance
    move, action = actions.DECIDE, actions.decide
    form_class = DecisionForm
    template_name = "variances/decide.html"
    lead = "The variance is granted only if you make every finding."
    button = "Issue the decision"
    done = "The decision is issued."

    def form_options(self) -> dict[str, Any]:
        return {"variance": self.subject}

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        consulted_on = answers.get("consulted_on")
        received = local_day(self.subject.review.plans.earliest("version").received_at)
        if consulted_on and consulted_on < received:
            yield f"The advice would be dated before the application, which came on {words.day(received)}."


class WithdrawalForm(ReasonForm):
    def __init__(self, *args: Any, on_paper: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if on_paper:
            self.fields["at"] = fields.received_on(label="When did the village receive the withdrawal?")


class VariancePage(OwnPage[Variance]):
    model = Variance
    form_class: type[Form] = ReasonForm

    @property
    def caption(self) -> str:
        return f"{self.subject}, {self.project}"


class Withdraw(VariancePage):
    move, action = ending.WITHDRAW, ending.withdraw
    form_class = WithdrawalForm
    title = "Withdraw the request for a variance"
    lead = "The request will not be decided, and any hearing on it is cancelled. The application itself goes on."
    button = "Withdraw the request"
    done = "The request is withdrawn."

    def form_options(self) -> dict[str, Any]:
        return {"on_paper": self.in_office}

    def doubts(self, answers: dict[str, Any]) -> Iterator[str]:
        requests = self.history().filter(code=events.VARIANCE_ASKED.code, data__standard=self.subject.subject)
        asked = requests.order_by("id").last()
        if asked and "at" in answers and answers["at"] < local_day(asked.at):
            yield f"The withdrawal would be dated before the request, which came on {words.day(asked.at)}."


class Restore(VariancePage):
    move, action = ending.RESTORE, ending.restore
    lead = "The request will wait for a decision again, and the applicant is told."


class TakeBack(VariancePage):
    move, action = ending.TAKE_BACK, ending.take_back
    lead = "The letter is marked as void, the applicant is told, and the request waits for a decision again."
    button = "Take back the decision"
    warning_button = True
