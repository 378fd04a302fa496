from typing import Any

from permits.review.models import Review
from permits.review.views import ReviewPage
from permits.variances import actions
from permits.variances.models import ANOTHER, Variance
from records.move_page import OwnPage
from ui import fields
from ui.forms import Form, Group


class RequestForm(Form):
    standard = fields.Radios(label="From what?")
    provision = fields.Line(
        label="If it is another provision, which section?",
        help_text="Its number alone. Say what it requires in your next answer.",
        max_length=50,  # With its prefix, it must fit where a standard's key is kept.
        required=False,
    )
    hardship = fields.Text(label="What is the hardship, and what about this land causes it?", rows=5)
    alternative = fields.Text(label="What do you propose instead?", rows=4)
    sometimes_needed = ["provision"]

    def __init__(self, *args: Any, review: Review, on_paper: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("standard", choices := actions.variable(review))
        if ANOTHER not in choices:
            del self.fields["provision"]
        if on_paper:
            self.fields["at"] = fields.received_on()


class DecisionForm(Form):
    terms = fields.Text(
        label="If every finding is made, how far does the variance go?",
        help_text="No further than is needed to relieve the hardship, with water quality put first.",
        required=False,
    )
    sometimes_needed = ["terms"]

    def __init__(self, *args: Any, variance: Variance, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.needed, groups = variance.findings, []
        if consult := variance.rules.variance.consult:
            self.fields["consulted"] = fields.Line(label="Whom did you consult?")
            self.fields["consulted_on"] = fields.Day(label="When?", past=True)
            self.fields["advice"] = fields.Text(label="What did they advise?")
            groups.append(Group(f"The {consult}", ["consulted", "consulted_on", "advice"]))
        for number, one in enumerate(self.needed, 1):
            self.fields[f"found_{one.key}"] = fields.Radios(
                label=one.text, choices=[("yes", "I find this"), ("no", "I do not")]
            )
            self.fields[f"why_{one.key}"] = fields.Text(label="Reasons", rows=2)
            groups.append(Group(f"Finding {number}", [f"found_{one.key}", f"why_{one.key}"], one.cite))
        self.groups = [*groups, Group("The terms", ["terms"])]

    def clean(self) -> None:
        answers = self.cleaned_data
        answers["findings"] = {
            one.key: (answers.pop(f"found_{one.key}", "") == "yes", answers.pop(f"why_{one.key}", ""))
            for one in self.needed
        }


class Request(ReviewPage):
    move, action = actions.REQUEST, actions.request
    form_class = RequestForm
    template_name = "variances/request.html"
    button = "Send the request"
    done = "The village has the request."

    def form_options(self) -> dict[str, Any]:
        return {"review": self.subject, "on_paper": self.in_office}


class Decide(OwnPage[Variance]):
    model = Variance
    move, action = actions.DECIDE, actions.decide
    form_class = DecisionForm
    template_name = "variances/decide.html"
    lead = "It is granted only if you make every finding."
    button = "Issue the decision"
    done = "The decision is issued."

    def form_options(self) -> dict[str, Any]:
        return {"variance": self.subject}
