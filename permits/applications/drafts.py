"""A draft as a list of tasks. Later tasks appear as the earlier answers show which permits the site needs."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.urls import reverse

from ordinances import words
from ordinances.clauses import FileKind
from ordinances.known import Known
from ordinances.screening import Outcome
from permits.applications.forms import PermitsForm, QuestionsForm
from permits.applications.models import Application
from permits.applications.sections import Section
from permits.plans.pages import PlanPages
from permits.screening.needs import Need, available, known_of, needs, open_questions, with_earlier_projects
from records.documents.models import Upload
from records.documents.trays import Tray
from records.projects.details import Details
from records.projects.fact_forms import FactsForm
from records.projects.forms import PartiesForm, SiteForm
from records.projects.models import Capacity
from records.village.models import Village

FILES = "files"
BESIDE_A_CHECKLIST = "Not needed if you fill in the checklist online, though a sketch of the site helps."


@dataclass(frozen=True)
class Task:
    key: str
    title: str
    hint: str
    url: str
    started: bool
    done: bool
    optional: bool = False


class Draft:
    def __init__(self, application: Application) -> None:
        self.application, self.project, self.pack = application, application.project, application.pack
        self.saved = list(application.answers.all())
        self.typed = {answers.section: answers.typed for answers in self.saved}

    @property
    def name(self) -> str:
        site = self.typed.get("site", {})
        return ", ".join(filter(None, [site.get("description"), site.get("address")])) or "New application"

    def _section(self, key: str, title: str, hint: str, form_class: Any, **options: Any) -> Section:
        return Section(key, title, hint, form_class, {"pack": self.pack} | options, self.typed.get(key))

    @cached_property
    def basics(self) -> dict[str, Section]:
        always = [key for key, fact in self.pack.facts.items() if fact.always]
        found = [
            self._section("site", "The site", "The work, the address and the parcel number", SiteForm),
            self._section("parties", "The people", "You, the owner, and any engineer or contractor", PartiesForm),
            self._section(
                "facts", "Size and dates", "What kind of work, how much ground, and when", FactsForm, keys=always
            ),
        ]
        given = found[-1].form.facts()
        if found[-1].done and (keys := self._still_open(given)):
            options = {"keys": keys, "still_open": lambda more: self._still_open(given | more), "given": given}
            found.append(
                self._section(
                    "questions", "A few more questions", "They decide which permits you need", QuestionsForm, **options
                )
            )
        return {section.key: section for section in found}

    def _still_open(self, facts: dict[str, Any]) -> list[str]:
        return open_questions(Village.objects.get(), self.pack, known_of(self.project, self.pack, facts, asking=True))

    @cached_property
    def facts(self) -> dict[str, Any]:
        given = {
            k: v
            for key in ("facts", "questions")
            if key in self.basics
            for k, v in self.basics[key].form.facts().items()
        }
        parcels = self.basics["site"].form.cleaned_data.get("parcels", ())
        return with_earlier_projects(self.pack, given, parcels, self.project)

    @cached_property
    def known(self) -> Known:
        is_owner = self.typed.get("parties", {}).get("applicant_is") == Capacity.OWNER
        return known_of(self.project, self.pack, self.facts | {"applicant_is_owner": is_owner})

    @cached_property
    def needs(self) -> list[Need]:
        return needs(self.project, self.pack, self.known)

    @cached_property
    def choice(self) -> Section | None:
        """Which permits to ask for. Until someone chooses, those that the site needs or may need."""
        if not all(section.done for key, section in self.basics.items() if key in ("facts", "questions")):
            return None
        offered = [need for need in self.needs if need.permit in available(self.project, self.pack)]
        likely = [need for need in offered if need.outcome != Outcome.NOT_REQUIRED]
        options = {"needs": offered, "together": self.pack.procedure.all_permits_together}
        initial = {f"permit_{need.permit}": "on" for need in likely}
        typed = self.typed.get("permits")
        names = [
            need.rules.name for need in offered if (initial if typed is None else typed).get(f"permit_{need.permit}")
        ]
        hint = words.listed(names).capitalize() or "From your answers, you seem to need none"
        return Section(
            "permits", "Which permits", hint, PermitsForm, options, typed, "applications/permits.html", True, initial
        )

    @cached_property
    def permits(self) -> list[str]:
        return list(self.choice.form.permits()) if self.choice and self.choice.done else []

    @cached_property
    def plans(self) -> dict[str, PlanPages]:
        return {key: PlanPages(self.pack, key, self.known, self.typed, suffix=key) for key in self.permits}

    @cached_property
    def sections(self) -> dict[str, Section]:
        chosen = {"permits": self.choice} if self.choice else {}
        return self.basics | chosen | {one.key: one for plan in self.plans.values() for one in plan.sections}

    @cached_property
    def tray(self) -> Tray:
        return self._tray([plan for plan in self.plans.values() if plan.items.form.filled_in()])

    def tray_beside(self, section: str) -> Tray | None:
        """A plan's page takes that plan's files. The last also takes those that belong to no one plan."""
        plan = next((plan for plan in self.plans.values() if plan.items.key == section), None)
        if plan is None:
            return None
        others = [key for one in self.plans.values() if one is not plan for key in one.rules.files]
        leave_out = set(others if plan.permit == self.permits[-1] else self.tray.kinds) - set(plan.rules.files)
        return self._tray([plan] if plan.items.form.checklist else [], leave_out)

    def _tray(self, checklists: list[PlanPages], leave_out: Collection[str] = ()) -> Tray:
        """A checklist that is filled in online takes the place of its plan's file."""
        kinds = {key: one for key, one in self.pack.files_for(self.permits, self.known).items() if key not in leave_out}
        folded = {key: kind.label.lower() for key, kind in kinds.items() if not (kind.required or kind.versioned)}
        for key in (plan.file_kind for plan in checklists):
            kinds[key] = FileKind(**dict(kinds[key]) | {"required": False, "hint": BESIDE_A_CHECKLIST})
        fold = f"Add {words.listed(folded.values(), 'or')}"
        return Tray(
            self.project,
            f"application-{self.application.pk}",
            kinds,
            in_office=False,
            shares=True,
            fold=fold,
            folded=list(folded),
        )

    def files(self) -> list[tuple[FileKind, Upload]]:
        uploads = list(self.tray.uploads())
        return [(kind, one) for key, kind in self.tray.kinds.items() for one in uploads if one.kind == key]

    @cached_property
    def tasks(self) -> list[Task]:
        pk = self.application.pk
        tasks = [
            Task(key, one.title, one.hint, reverse("section", args=[pk, key]), one.started, one.done, one.is_extra)
            for key, one in self.sections.items()
        ]
        if self.permits:
            hint, url = "The plans, and whatever goes with them", reverse("draft_files", args=[pk])
            tasks.append(Task(FILES, "Your files", hint, url, self.tray.uploads().exists(), not self.tray.missing()))
        return tasks

    @property
    def unfinished(self) -> list[Task]:
        return [task for task in self.tasks if not task.done]

    def after(self, key: str) -> str:
        """The next task that is not done, or else the check of the answers."""
        for plan in self.plans.values():
            if key == plan.figures.key and plan.lines:  # Its result is shown, even where there is nothing to explain.
                return reverse("section", args=[self.application.pk, plan.explanations.key])
        keys = [task.key for task in self.tasks]
        later = [task for task in self.unfinished if key not in keys or keys.index(task.key) > keys.index(key)]
        if later:
            return later[0].url
        return reverse("draft" if self.unfinished else "check_answers", args=[self.application.pk])

    @property
    def revision(self) -> int:
        """Changes whenever an answer or a file does."""
        return sum(answers.revision for answers in self.saved) + sum(upload.pk << 20 for upload in self.tray.uploads())

    def details(self) -> Details:
        site, contacts = self.basics["site"].form.cleaned_data, self.basics["parties"].form.contacts()
        return Details(site["description"], site["address"], tuple(site["parcels"]), contacts, self.facts)
