import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("permits", "0001_initial"),
        ("records", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Rainfall",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ended_at", models.DateTimeField(db_index=True)),
                ("inches", models.DecimalField(decimal_places=2, max_digits=4)),
                ("ran_off", models.BooleanField()),
                ("gauge", models.CharField(blank=True, max_length=200)),
                ("struck", models.BooleanField(default=False)),
                (
                    "project",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.project"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("weekly", "Weekly inspection"),
                            ("rain", "Inspection after rain"),
                            ("repair", "Repair"),
                            ("no_runoff", "No runoff during active work"),
                        ],
                        max_length=20,
                    ),
                ),
                ("at", models.DateTimeField()),
                ("person", models.CharField(max_length=200)),
                ("phase", models.CharField(blank=True, max_length=200)),
                ("weather", models.CharField(blank=True, max_length=200)),
                ("findings", models.TextField(blank=True)),
                ("repairs", models.TextField(blank=True)),
                ("entered_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "entered_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "permit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="log", to="permits.permit"
                    ),
                ),
                (
                    "rainfall",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="inspections.rainfall",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "log entries",
            },
        ),
        migrations.CreateModel(
            name="Visit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("site", "Site inspection"),
                            ("recheck", "Re-check"),
                            ("final", "Final inspection"),
                            ("maintenance", "Maintenance inspection"),
                        ],
                        max_length=20,
                    ),
                ),
                ("at", models.DateTimeField(db_index=True)),
                (
                    "stage",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("not_started", "Not started"),
                            ("under_way", "Under way"),
                            ("finished", "Finished, and the ground is stabilized"),
                        ],
                        max_length=20,
                    ),
                ),
                ("weather", models.CharField(blank=True, max_length=200)),
                ("remarks", models.TextField(blank=True)),
                ("private_note", models.TextField(blank=True)),
                ("was_set_for", models.DateField(null=True)),
                ("left_open", models.PositiveIntegerField(default=0)),
                ("token", models.CharField(max_length=32, unique=True)),
                ("struck", models.BooleanField(default=False)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "paper",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.paper"
                    ),
                ),
                (
                    "permit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="visits", to="permits.permit"
                    ),
                ),
                (
                    "practice",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="visits",
                        to="permits.practice",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Observation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("label", models.CharField(max_length=300)),
                (
                    "result",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("sound", "In order"),
                            ("deficient", "Deficient"),
                            ("corrected", "Corrected"),
                            ("not_applicable", "Not on the site now"),
                        ],
                        max_length=20,
                    ),
                ),
                ("comment", models.TextField(blank=True)),
                ("correct_by", models.DateField(null=True)),
                ("said_corrected_on", models.DateField(null=True)),
                ("photos", models.ManyToManyField(related_name="+", to="records.document")),
                (
                    "rechecks",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="inspections.observation",
                    ),
                ),
                (
                    "visit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="observations", to="inspections.visit"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddIndex(
            model_name="visit",
            index=models.Index(
                condition=models.Q(("practice__isnull", False)), fields=["practice"], name="pond_visits"
            ),
        ),
    ]
