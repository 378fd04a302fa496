"""Invented logs and parcel lists, in each form."""

import csv
import io
import json
from datetime import date

from xlsxwriter import Workbook

from records.village.models import Village
from reports.imports.importing import examine, take_in

HEADINGS = "Permit No,Type,Parcel,Address,Owner,Received,Issued,Expires,Status,Disturbed (sq ft),Fee,Notes"
LOG = f"""{HEADINGS}
E-19-1,Erosion,061500010001,14 Mill Street,José Peña,2019-05-06,2019-05-20,2019-11-16,Closed,50000,150.00,Café lot
S-19-1,Stormwater,061500010001,14 Mill Street,José Peña,2019-05-06,2019-06-03,,Closed,50000,1200.50,
E-26/7,Erosion,061500020002,,"Oak, Ash & Co",2026-12-01,2026-12-14,2027-06-12,Issued,9000,150.00,
E-26-8,Erosion,061500030003,3 Low Road,Lee Sample,2026-12-02,,,Withdrawn,4100,,
"""
MESSY = [
    ["Permits, kept by the clerk"],
    [],
    [
        "PERMIT #",
        "Kind",
        " Tax Key",
        "Location",
        "Landowner",
        "Applied",
        "Date Issued",
        "Exp.",
        "Status",
        "Acres",
        "Paid",
    ],
    [
        "e-19-1 ",
        "EROSION CONTROL",
        "0615-0001-0001",
        "14 Mill Street",
        "José  Peña",
        date(2019, 5, 6),
        "5/20/19",
        "Nov 16, 2019",
        "closed",
        1.5,
        "$150",
    ],
    [],
    [
        "E-26/7",
        "EC",
        "0615 0002 0002",
        "n/a",
        "Oak, Ash & Co",
        "1-Dec-2026",
        date(2026, 12, 14),
        "6/12/2027",
        "Active",
        "9,000 sf",
        150,
    ],
    ["Total", *[None] * 9, 300],
]


def workbook(*sheets, formats=None):
    output = io.BytesIO()
    with Workbook(output, {"default_date_format": "m/d/yyyy"}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            sheet.set_column("C:C", None, book.add_format({"num_format": formats or "General"}))
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return output.getvalue()


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def geojson(*parcels):
    """Each is a number, an address and an owner. They lie in a row."""
    features = []
    for place, (number, address, owner) in enumerate(parcels):
        x, y = -88.05 + place * 0.002, 42.94
        ring = [[x, y], [x + 0.002, y], [x + 0.002, y + 0.001], [x, y + 0.001], [x, y]]
        said = {"TaxKey": number, "SiteAddress": address, "OwnerName": owner, "MailAddress": "PO Box 1, Testville"}
        features.append({"properties": said, "geometry": {"type": "Polygon", "coordinates": [ring]}})
    return json.dumps({"features": features})


def reading_of(folder, kind, content, village=None, **chosen):
    (path := folder / "file").write_bytes(content if isinstance(content, bytes) else content.encode())
    return examine(kind, path, chosen, village)


def imported(folder, kind, content, **options):
    reading = reading_of(folder, kind, content, Village.objects.get())
    assert reading.problems == []
    return take_in(kind, reading, "file", by=None, **options)
