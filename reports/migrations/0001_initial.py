import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import records.documents.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("records", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Import",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("worked_at", models.DateTimeField(null=True)),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("failed", models.BooleanField(default=False)),
                ("kind", models.CharField(max_length=20)),
                ("name", models.CharField(max_length=255)),
                ("file", models.FileField(upload_to=records.documents.models.stored_name)),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("reading", "Being read"),
                            ("read", "Not imported yet"),
                            ("importing", "Being imported"),
                            ("done", "Imported"),
                        ],
                        default="reading",
                        max_length=20,
                    ),
                ),
                ("chosen", models.JSONField(default=dict)),
                ("track", models.BooleanField(default=False)),
                ("report", models.JSONField(default=dict)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Packet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("worked_at", models.DateTimeField(null=True)),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("failed", models.BooleanField(default=False)),
                (
                    "reader",
                    models.CharField(
                        choices=[("board", "the board"), ("attorney", "the village attorney")], max_length=20
                    ),
                ),
                ("ordered_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("parts_done", models.PositiveIntegerField(default=0)),
                ("parts", models.PositiveIntegerField(default=0)),
                ("file", models.FileField(blank=True, upload_to=records.documents.models.stored_name)),
                ("pages", models.PositiveIntegerField(default=0)),
                ("left_out", models.JSONField(default=list)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="packets", to="records.project"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
