from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def say_what_delay_letters_are_about(apps: Any, schema_editor: Any) -> None:
    """Each one's title ends with the review's number. The new column is all that changes."""
    Paper = apps.get_model("records", "Paper")
    for pk, title in list(Paper.objects.filter(kind="no_decision_yet").values_list("pk", "title")):
        Paper.objects.filter(pk=pk).update(about=title.removeprefix("No decision yet on "))


class Migration(migrations.Migration):
    dependencies = [
        ("records", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Failure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=60, unique=True)),
                ("what", models.TextField()),
                ("cause", models.TextField()),
                ("tries", models.PositiveIntegerField(default=0)),
                ("first_at", models.DateTimeField()),
                ("last_at", models.DateTimeField()),
                ("next_try_at", models.DateTimeField(null=True)),
                ("is_final", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            model_name="event",
            name="service",
            field=models.CharField(blank=True, db_default="", max_length=100),
        ),
        migrations.AddField(
            model_name="paper",
            name="about",
            field=models.CharField(blank=True, db_default="", max_length=40),
        ),
        migrations.AddField(
            model_name="upload",
            name="added_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="village",
            name="date_trusted_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.CreateModel(
            name="Reference",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("service", models.CharField(max_length=40)),
                ("reference", models.CharField(max_length=255)),
                ("received_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.project"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("service", "reference", "project"), name="reported_once")
                ],
            },
        ),
        migrations.RunPython(say_what_delay_letters_are_about, migrations.RunPython.noop),
    ]
