"""`siltline import_parcels FILE`: import the county's list of parcels, or refresh it."""

from reports.imports.command import ImportCommand


class Command(ImportCommand):
    help = (
        "Import or refresh parcels from CSV, Excel or GeoJSON. With any problem, nothing is imported, and it exits 1."
    )
    kind = "parcels"
