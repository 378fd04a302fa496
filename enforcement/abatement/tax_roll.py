"""The yearly list for the treasurer."""

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from enforcement import paper_kinds
from enforcement.abatement.models import Levy
from records.access import STAFF
from records.money.models import ZERO
from records.papers.issuing import page
from records.papers.rendering import to_pdf
from records.papers.views import pdf_response
from records.projects.models import Parcel
from records.request import Request
from ui.spreadsheets import download

COLUMNS = [
    "Parcel",
    "Site",
    "Owner",
    "Billed to",
    "Kind",
    "Legal basis",
    "Resolution",
    "Violation",
    "Work finished",
    "Amount",
]


def _levies(year: int) -> list[Levy]:
    found = Levy.objects.filter(year=year, removed=False).select_related(
        "entry__bill__debtor", "abatement__violation__project"
    )
    return sorted(found, key=lambda levy: (Parcel.key_of(levy.parcel), levy.pk))


def _by_kind(year: int) -> dict[str, object]:
    """The two kinds rest on different law, and are never added together."""
    levies = _levies(year)
    parts = [(kind.label, [one for one in levies if one.kind == kind]) for kind in Levy.Kind]
    return {
        "year": year,
        "parts": [(label, rows, sum((one.entry.amount for one in rows), ZERO)) for label, rows in parts if rows],
    }


@STAFF.only
def tax_roll(request: Request, year: int) -> HttpResponse:
    years = {timezone.localdate().year, *Levy.objects.values_list("year", flat=True)}
    return render(request, "abatement/tax_roll.html", _by_kind(year) | {"years": sorted(years, reverse=True)})


@STAFF.only
def as_pdf(request: Request, year: int) -> HttpResponseBase:
    html = page(
        request.village, paper_kinds.TAX_ROLL, f"For the {year} tax roll", dated=timezone.now(), **_by_kind(year)
    )
    return pdf_response(request, lambda: to_pdf(html), f"tax-roll-{year}.pdf")


@STAFF.only
def as_spreadsheet(request: Request, year: int) -> HttpResponseBase:
    rows = [
        [
            levy.parcel,
            levy.project.address,
            str(levy.project.owner or "Not on file"),
            str(levy.entry.bill.debtor),
            levy.get_kind_display(),
            levy.basis,
            levy.resolution,
            levy.filed_under.number,
            levy.abatement.completed_on,
            levy.entry.amount,
        ]
        for levy in _levies(year)
    ]
    return download("xlsx", f"Tax roll {year}", COLUMNS, rows)
