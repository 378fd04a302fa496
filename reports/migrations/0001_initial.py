import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import records.documents.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("records", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Packet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "reader",
                    models.CharField(
                        choices=[("board", "the board"), ("attorney", "the village attorney")], max_length=20
                    ),
                ),
                ("ordered_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("worked_at", models.DateTimeField(null=True)),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("parts_done", models.PositiveIntegerField(default=0)),
                ("parts", models.PositiveIntegerField(default=0)),
                ("file", models.FileField(blank=True, upload_to=records.documents.models.stored_name)),
                ("pages", models.PositiveIntegerField(default=0)),
                ("left_out", models.JSONField(default=list)),
                ("failed", models.BooleanField(default=False)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="packets", to="records.project"
                    ),
                ),
            ],
        ),
    ]
