from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from ordinances import loading
from permits.applications.offer import offer
from permits.screening import actions
from permits.screening.models import Determination
from permits.screening.needs import needs
from records.access import Who
from records.projects.forms import DetailsForm
from records.projects.models import Project
from records.projects.views import ProjectStep
from records.request import Request
from records.step_page import StepPage
from ui import fields
from ui.forms import Form


@login_not_required
def rules_in_force(request: Request) -> HttpResponse:
    village, pack = request.village, request.village.pack()
    known, chosen = pack.known(), village.readings(pack)
    permits = [
        {
            "offer": one,
            "needed": [(rule, rule.words(known)) for rule in one.rules.needed],
            "standards": [(standard, standard.words(known)) for standard in one.rules.standards],
            "conditions": [village.worded(pack, key, clause) for clause in one.rules.conditions],
        }
        for key, one in zip(pack.permits, offer(village), strict=True)
    ]
    context = {
        "pack": pack,
        "permits": permits,
        "clocks": list(dict.fromkeys((one.label, one.period(chosen), one.cite) for one in pack.clocks.values())),
        "readings": [
            (one, one.options[chosen[key]], key in village.chosen_readings) for key, one in pack.readings.items()
        ],
        "other_versions": [one for one in loading.versions(village.ordinance) if one is not pack],
    }
    return render(request, "screening/rules.html", context)


class OpenProject(StepPage[Project]):
    form_class = DetailsForm
    title = "Issue the answer as a letter"
    lead = "This opens a project file, to which a determination or an application can be added later."
    button = "Issue the letter"
    done = "The letter is issued."
    minds_changes = False

    def allowed(self) -> Who:
        return actions.advisers(self.request.village.pack())

    def back(self) -> str:
        return f"{reverse('questionnaire')}?{self.request.GET.urlencode()}"

    def form_options(self) -> dict[str, Any]:
        return {"pack": self.request.village.pack(), "required": ()}

    def initial(self) -> dict[str, Any]:
        query = self.request.GET
        areas = {key: [query[key], query[f"{key}_unit"]] for key in query if f"{key}_unit" in query}
        return {**query.dict(), **areas, "parcels": query.get("parcel", "")}

    def perform(self, **answers: Any) -> str:
        return actions.open_project(answers["details"], by=self.request.user).get_absolute_url()


class IssueScreeningLetter(ProjectStep):
    template_name = "screening/step.html"
    title = "Issue a letter on which permits are needed"
    button = "Issue the letter"
    done = "The letter is issued."

    def allowed(self) -> Who:
        return actions.advisers(self.request.village.pack())

    def context(self) -> dict[str, Any]:
        return {"needs": needs(self.subject, self.request.village.pack())}

    def perform(self, **answers: Any) -> None:
        actions.issue_screening_letter(self.subject, by=self.request.user)


class DeterminationForm(Form):
    what = fields.Radios(label="What do you determine?")
    reasons = fields.Text(label="Your reasons", help_text="They go in the letter.", rows=5)

    def __init__(self, *args: Any, choices: dict[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("what", choices)


class Determine(IssueScreeningLetter):
    form_class = DeterminationForm
    title = "Make a determination"
    button = "Issue the determination"
    done = "The determination is issued."

    def allowed(self) -> Who:
        return actions.determiners(self.request.village.pack())

    def form_options(self) -> dict[str, Any]:
        pack, choices = self.request.village.pack(), {}
        for permit, kind in actions.choices(self.subject, pack):
            rules = pack.permits[permit]
            power = rules.determination if kind == Determination.Kind.RISK else None
            choices[f"{permit} {kind}"] = f"{rules.name}: " + (
                f"{power.grounds} ({power.cite})" if power else kind.label.lower()
            )
        return {"choices": choices}

    def perform(self, **answers: Any) -> None:
        permit, kind = answers["what"].split()
        actions.determine(
            self.subject, permit, Determination.Kind(kind), by=self.request.user, reasons=answers["reasons"]
        )


class PreliminaryForm(Form):
    evaluation = fields.Text(label="Can the standards be met on this site, as it is laid out?", rows=8)


class IssuePreliminaryLetter(IssueScreeningLetter):
    form_class = PreliminaryForm
    title = "Write a preliminary review letter"
    lead = "The letter adds that it promises no approval."

    def allowed(self) -> Who:
        return actions.preliminary_reviewers(self.request.village.pack())

    def perform(self, **answers: Any) -> None:
        actions.issue_preliminary_letter(self.subject, by=self.request.user, **answers)
