"""Works out what the old log said of each permit that was imported before its row was kept."""

from datetime import timedelta
from typing import Any

from dateutil import parser
from django.db import migrations


def figure(spelled: str | None) -> str | None:
    """The digits of “$1,200.50” or “9,000 sq ft”."""
    return spelled and spelled.split()[0].lstrip("$").replace(",", "")


def keep_rows(apps: Any, schema_editor: Any) -> None:
    Review = apps.get_model("permits", "Review")
    LoggedRow = apps.get_model("permits", "LoggedRow")
    entries = apps.get_model("records", "Event").objects.filter(code="permit.imported").order_by("id")
    statuses = {data["number"]: data["status"] for data in entries.values_list("data", flat=True)}
    reviews = Review.objects.filter(application__imported=True, application__received_at__isnull=False)
    rows = []
    for review in reviews.select_related("application", "granted"):
        application = review.application
        said = dict(application.as_submitted.get("site", []) + application.as_submitted.get("parties", []))
        status = statuses.get(application.number, "issued")
        received = issued = expires = None
        if "Received" in said:
            received = parser.parse(said["Received"]).date()
        if permit := getattr(review, "granted", None):
            issued = permit.issued_on
            expires = permit.last_day and permit.last_day - timedelta(days=permit.extended_days)
        cells = {
            "number": application.number,
            "type": review.permit_kind,
            "parcel": said.get("Parcel"),
            "address": said.get("Address"),
            "owner": said.get("Owner"),
            "received": received,
            "issued": issued,
            "expires": expires,
            "status": status,
            "disturbed_sqft": figure(said.get("Area disturbed")),
            "fee": figure(said.get("Fee")),
            "notes": None,  # They are in the history, where a later import looks for them.
        }
        rows.append(LoggedRow(application=application, cells=cells))
        Review.objects.filter(pk=review.pk).update(logged_as=status)
    LoggedRow.objects.bulk_create(rows, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("permits", "0009_logged_rows")]

    operations = [migrations.RunPython(keep_rows, migrations.RunPython.noop)]
