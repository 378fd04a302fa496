from collections.abc import Callable
from datetime import date
from typing import Any

from dateutil.relativedelta import relativedelta
from django import forms
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.dates import MONTHS
from django.utils.text import slugify

from records.access import ADMINISTRATOR, STAFF
from records.deadlines.sweep import sweep
from records.papers.issuing import page
from records.papers.rendering import to_pdf
from records.papers.views import pdf_response
from records.request import Request
from records.village.actions import BOOKKEEPERS
from records.village.models import Village
from reports import paper_kinds
from reports.figures import annual, money, monthly
from reports.figures.report import Line, Period, Report
from ui import fields
from ui.forms import Form
from ui.spreadsheets import download

COLUMNS = ["Section", "Line", "Figure", "Day", "Number", "Site", "What", "Amount or days"]


class TodayForm(Form):
    @staticmethod
    def usual(today: date) -> dict[str, Any]:
        return {}

    def period(self) -> Period:
        return Period(timezone.localdate(), timezone.localdate())


class YearForm(TodayForm):
    year = fields.Count(min_value=1951, max_value=2100)

    @staticmethod
    def usual(today: date) -> dict[str, Any]:
        """Last year's, until its report is due."""
        return {"year": today.year - (today.month <= 3)}

    def period(self) -> Period:
        return Period(date(self.cleaned_data["year"], 1, 1), date(self.cleaned_data["year"], 12, 31))


class MonthForm(YearForm):
    month = forms.TypedChoiceField(choices=list(MONTHS.items()), coerce=int)
    field_order = ["month"]

    @staticmethod
    def usual(today: date) -> dict[str, Any]:
        last = today - relativedelta(months=1)
        return {"year": last.year, "month": last.month}

    def period(self) -> Period:
        first = date(self.cleaned_data["year"], self.cleaned_data["month"], 1)
        return Period(first, first + relativedelta(day=31))


class DaysForm(TodayForm):
    first = fields.Day(label="From")
    last = fields.Day(label="To")

    @staticmethod
    def usual(today: date) -> dict[str, Any]:
        return {"first": fields.as_typed(today - relativedelta(days=6)), "last": fields.as_typed(today)}

    def clean(self) -> None:
        if self.cleaned_data.get("last", date.max) < self.cleaned_data.get("first", date.min):
            self.add_error("last", "It is before the first day.")

    def period(self) -> Period:
        return Period(self.cleaned_data["first"], self.cleaned_data["last"])


REPORTS: dict[str, tuple[type[TodayForm], Callable[[Village, Period], Report]]] = {
    "annual": (YearForm, annual.report),
    "monthly": (MonthForm, monthly.report),
    "deposits": (DaysForm, money.deposits),
    "owed": (TodayForm, money.owed),
    "guarantees": (TodayForm, money.held),
}


@STAFF.only
def reports(request: Request) -> HttpResponse:
    may = {"import": BOOKKEEPERS.includes(request.user), "export": ADMINISTRATOR.includes(request.user)}
    return render(request, "reports/reports.html", {"may": may, "year": timezone.localdate().year})


@STAFF.only
def report(request: Request, name: str) -> HttpResponseBase:
    """With a `line` in its address, the records behind that one."""
    if name not in REPORTS:
        raise Http404
    sweep()
    form_class, make = REPORTS[name]
    form = form_class(form_class.usual(timezone.localdate()) | request.GET.dict())
    if not form.is_valid():
        return render(request, "reports/report.html", {"form": form})
    found = make(request.village, form.period())
    line = next((one for one in found.lines if one.key == request.GET.get("line")), None)
    match request.GET.get("export"):
        case "pdf":
            html = page(
                request.village, paper_kinds.REPORT, found.title, report=found, dated=timezone.now(), on_paper=True
            )
            return pdf_response(request, lambda: to_pdf(html), f"{slugify(found.title)}.pdf")
        case "xlsx" | "csv" as kind:
            lines = [line] if line else found.lines
            figures = [[one.section, one.label, one.figure] for one in lines]
            return download(kind, found.title, COLUMNS, figures + [row for one in lines for row in _behind(one)])
    return render(request, "reports/report.html", {"form": form, "report": found, "line": line})


def _behind(line: Line) -> list[list[Any]]:
    records = [] if line.gives == "total" else line.in_order
    return [[line.section, line.label, None, one.day, one.number, one.project, one.what, one.amount] for one in records]
