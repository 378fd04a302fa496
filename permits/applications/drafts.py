"""A draft as a list of tasks, each of which knows whether it is done."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.urls import reverse

from permits.applications.forms import PlanForm
from permits.applications.models import Application
from records.documents.trays import Tray
from records.projects.details import Details
from records.projects.forms import DetailsForm, FactsForm, PartiesForm, SiteForm
from ui.forms import Form

FILES = "files"


@dataclass(frozen=True)
class Task:
    key: str
    title: str
    hint: str
    url: str
    started: bool
    done: bool


@dataclass(frozen=True)
class Section:
    title: str
    hint: str
    form_class: type[Form]
    options: dict[str, Any]


class Draft:
    def __init__(self, application: Application) -> None:
        self.application = application
        self.saved = list(application.answers.all())
        self.typed = {answers.section: answers.typed for answers in self.saved}
        self.tray = Tray(application.project, f"application-{application.pk}", application.file_kinds, in_office=False)

    @property
    def name(self) -> str:
        site = self.typed.get("site", {})
        return ", ".join(filter(None, [site.get("description"), site.get("address")])) or "New application"

    @cached_property
    def sections(self) -> dict[str, Section]:
        pack = self.application.pack
        facts = pack.read_facts(FactsForm(self.typed.get("facts", {}), pack=pack).facts())
        plans = {
            f"plan-{key}": Section(
                "What the plan covers", "Where each required item is", PlanForm, {"parts": rules.plan_for(facts)}
            )
            for key, rules in self.application.rules.items()
        }
        return {
            "site": Section("The site", "The work, the address and the parcel number", SiteForm, {"pack": pack}),
            "parties": Section(
                "The people", "You, the owner, and any engineer or contractor", PartiesForm, {"pack": pack}
            ),
            "facts": Section("Size and dates", "How much ground, and when", FactsForm, {"pack": pack}),
            **plans,
        }

    def form(self, key: str) -> Form:
        section = self.sections[key]
        return section.form_class(self.typed.get(key, {}), **section.options)

    @cached_property
    def tasks(self) -> list[Task]:
        pk = self.application.pk
        forms = [
            Task(
                key,
                one.title,
                one.hint,
                reverse("section", args=[pk, key]),
                key in self.typed,
                self.form(key).is_valid(),
            )
            for key, one in self.sections.items()
        ]
        hint, url = "The plan, and anything that it refers to", reverse("draft_files", args=[pk])
        return [*forms, Task(FILES, "Your files", hint, url, self.tray.uploads().exists(), not self.tray.missing())]

    @property
    def unfinished(self) -> list[Task]:
        return [task for task in self.tasks if not task.done]

    def after(self, key: str) -> str:
        """The next task that is not done, or else the check of the answers."""
        keys = [task.key for task in self.tasks]
        later = [task for task in self.unfinished if keys.index(task.key) > keys.index(key)]
        if later:
            return later[0].url
        return reverse("draft" if self.unfinished else "check_answers", args=[self.application.pk])

    @property
    def revision(self) -> int:
        """Changes whenever an answer or a file does."""
        return sum(answers.revision for answers in self.saved) + sum(upload.pk << 20 for upload in self.tray.uploads())

    def details(self) -> Details:
        typed = {name: text for key in ("site", "parties", "facts") for name, text in self.typed[key].items()}
        form = DetailsForm(typed, pack=self.application.pack)
        form.full_clean()
        details: Details = form.cleaned_data["details"]
        return details

    def plan(self, permit: str) -> dict[str, dict[str, Any]]:
        form = self.form(f"plan-{permit}")
        form.full_clean()
        assert isinstance(form, PlanForm)
        return form.plan()


def plan_as_typed(plan: dict[str, dict[str, Any]]) -> dict[str, str]:
    typed = {f"at_{key}": answer["where"] for key, answer in plan.items()}
    return typed | {f"none_{key}": "on" for key, answer in plan.items() if not answer["applies"]}
