"""The pages on which a table of the drainage study is typed or pasted."""

from functools import cached_property
from typing import Any

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse

from permits.applications.answers import SectionPage
from permits.applications.applicant_views import DraftSection
from permits.applications.models import Answers, Application
from permits.applications.sections import Section
from permits.calculations.entry.forms import ROWS_ON_A_PAGE, DrainageForm, TableForm
from permits.calculations.entry.tables import MOST_PLACES, PART_OF, TABLES, Table
from permits.plans.views import RevisionSection
from permits.review.models import Review
from records.access import Row
from records.request import Request
from ui.forms import Form


class WithinDrainage(SectionPage[Row]):
    """A page under the drainage section. It is mixed into a draft's or a revision's section page."""

    back_label = "Drainage areas and ponds"

    def sections(self) -> dict[str, Section]:
        every = super().sections()
        return {key: section for key, section in every.items() if section.form_class is DrainageForm}

    @property
    def drainage(self) -> DrainageForm:
        form: DrainageForm = self.section.form
        return form

    def address(self, page: str, *arguments: str, **options: Any) -> str:
        return reverse(f"{self.route}_{page}", args=[self.subject.pk, self.section.key, *arguments], **options)

    def back(self) -> str:
        return self.address_of(self.kwargs["section"])


class TablePage(WithinDrainage[Row]):
    template_name = "entry/table.html"

    @cached_property
    def table(self) -> Table:
        if self.kwargs["table"] not in TABLES:
            raise Http404
        return TABLES[self.kwargs["table"]]

    @property
    def first(self) -> int:
        """The place of the first row on the page that has the `row` asked for."""
        row = self.request.GET.get("row", "")
        if not (row.isdecimal() and len(row) < 5):
            return 0
        return min(int(row), MOST_PLACES) // ROWS_ON_A_PAGE * ROWS_ON_A_PAGE

    def get(self, request: Request, **kwargs: Any) -> HttpResponse:
        if self.blocked() or self.drainage.has_boxes:
            return redirect(self.back())
        form = self.form(self.typed).unjudged()
        if "check" in request.GET:
            form.point_out(self.drainage.faults)
        return self.show(form)

    def form(self, data: QueryDict | None = None) -> TableForm:
        self.title = self.table.title
        return TableForm(data, table=self.table, saved=self.drainage.saved, first=self.first)

    def form_of(self, answers: Answers) -> TableForm:
        return TableForm(answers.typed, table=self.table, saved=answers.typed, first=self.first)

    def submit(self, form: Form) -> HttpResponse:
        assert isinstance(form, TableForm)
        self.sent = form
        return super().submit(form)

    def save(self, typed: dict[str, str]) -> None:
        if not self.request.headers.get("HX-Request") and self.sent.is_valid():
            typed = self.sent.carried_out()
        super().save(typed)

    def after_saving(self, form: Form) -> HttpResponse:
        if not form.is_valid():
            return self.show(form)
        typed = self.sent.carried_out()
        if form.cleaned_data["paste"]:
            return self._to_row(self.sent.next_place)
        if "more_rows" in self.request.POST:
            return self._to_row(max(self.table.typed_rows(typed), default=-1) + 1)
        if "finish" in self.request.POST:
            return redirect(self.back())
        return redirect(self._following(typed))

    def _to_row(self, place: int) -> HttpResponse:
        return redirect(self.address("rows", self.table.key, query={"row": place}, fragment=f"row-{place + 1}"))

    def _following(self, typed: dict[str, str]) -> str:
        """The next table that can have rows, or else the section's own page."""
        keys = list(TABLES)
        for key in keys[keys.index(self.table.key) + 1 :]:
            holders = TABLES[PART_OF.get(key, key)].typed_rows(typed).values()
            if key == "paths" and all("tc_minutes" in area for area in holders):
                continue
            if holders or key not in PART_OF:
                return self.address("rows", key)
        return self.back()


class DraftTable(TablePage[Application], DraftSection):
    pass


class RevisionTable(TablePage[Review], RevisionSection):
    pass
