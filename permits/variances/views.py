"""The forms and pages for asking for a variance and deciding on one."""

from typing import Any

from permits.review.models import Review
from permits.review.views import ReviewPage
from permits.variances import actions
from permits.variances.models import ANOTHER, Variance
from records.move_page import OwnPage
from ui import fields
from ui.forms import Form, Group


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
