"""The treasurer's yearly list of unpaid village work to put on the tax roll: as a page, a PDF and a spreadsheet."""

from decimal import Decimal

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
    levies = Levy.objects.filter(year=year, removed=False).select_related(
        "entry__bill__debtor", "abatement__violation__project"
    )
    return sorted(levies, key=lambda levy: (Parcel.key_of(levy.parcel), levy.pk))


def _parts(year: int) -> list[tuple[str, list[Levy], Decimal]]:
    """Each kind of levy with its rows and total. The two kinds rest on different law, and are never added together."""
    levies = _levies(year)
    parts = []
    for kind in Levy.Kind:
        rows = [levy for levy in levies if levy.kind == kind]
        if rows:
            total = sum((levy.entry.amount for levy in rows), ZERO)
            parts.append((kind.label, rows, total))
    return parts


@STAFF.only
def tax_roll(request: Request, year: int) -> HttpResponse:
    years = {timezone.localdate().year, *Levy.objects.values_list("year", flat=True)}
    context = {"year": year, "parts": _parts(year), "years": sorted(years, reverse=True)}
    return render(request, "abatement/tax_roll.html", context)


@STAFF.only
def as_pdf(request: Request, year: int) -> HttpResponseBase:
    html = page(
        request.village,
        paper_kinds.TAX_ROLL,
        f"For the {year} tax roll",
        dated=timezone.now(),
        year=year,
        parts=_parts(year),
    )
    return pdf_response(request, lambda: to_pdf(html), f"tax-roll-{year}.pdf")


@STAFF.only
def as_spreadsheet(request: Request, year: int) -> HttpResponseBase:
    rows = [_spreadsheet_row(levy) for levy in _levies(year)]
    return download("xlsx", f"Tax roll {year}", COLUMNS, rows)


def _spreadsheet_row(levy: Levy) -> list[object]:
    return [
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
