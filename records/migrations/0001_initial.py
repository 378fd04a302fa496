import django.core.serializers.json
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import records.documents.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Counter",
            fields=[
                ("name", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("last", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Fee",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("permit_kind", models.CharField(max_length=40)),
                ("amount", models.DecimalField(decimal_places=2, max_digits=11)),
                ("rate", models.DecimalField(decimal_places=4, default=0, max_digits=12)),
                ("per_fact", models.CharField(blank=True, max_length=40)),
                ("per_units", models.DecimalField(decimal_places=4, default=1, max_digits=12)),
                ("whole_units", models.BooleanField(default=False)),
                ("first_day", models.DateField()),
                ("authority", models.CharField(blank=True, max_length=200)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("chore", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Paper",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=40)),
                ("title", models.CharField(max_length=200)),
                ("issued_at", models.DateTimeField()),
                ("appealable_under", models.CharField(blank=True, max_length=40)),
                ("appeal_by", models.DateField(null=True)),
                ("html", models.TextField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SentForm",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("led_to", models.CharField(max_length=500)),
            ],
        ),
        migrations.CreateModel(
            name="Rendering",
            fields=[
                ("file", models.FileField(db_index=True, upload_to=records.documents.models.stored_name)),
                ("sha256", models.CharField(max_length=64)),
                ("size", models.BigIntegerField()),
                (
                    "paper",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="rendering",
                        serialize=False,
                        to="records.paper",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Unrendered",
            fields=[
                (
                    "paper",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="records.paper",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="VoidMark",
            fields=[
                (
                    "paper",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="void_mark",
                        serialize=False,
                        to="records.paper",
                    ),
                ),
                ("why", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Parcel",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("words", models.TextField(blank=True)),
                ("latitude", models.FloatField(null=True)),
                ("longitude", models.FloatField(null=True)),
                ("key", models.CharField(max_length=40, unique=True)),
                ("number", models.CharField(max_length=40)),
                ("address", models.CharField(blank=True, max_length=200)),
                ("owner", models.CharField(blank=True, max_length=400)),
                ("mailing_address", models.CharField(blank=True, max_length=400)),
                ("acres", models.FloatField(null=True)),
                ("outline", models.TextField(blank=True)),
                ("earlier_owners", models.JSONField(default=list)),
            ],
            options={
                "indexes": [models.Index(fields=["latitude", "longitude"], name="records_par_latitud_13a888_idx")],
            },
        ),
        migrations.CreateModel(
            name="Party",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("words", models.TextField(blank=True)),
                ("name", models.CharField(max_length=200)),
                ("firm", models.CharField(blank=True, max_length=200)),
                ("address", models.TextField(blank=True)),
                ("phone", models.CharField(blank=True, max_length=40)),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("name_key", models.TextField(blank=True, db_index=True)),
                (
                    "same_as",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="duplicates",
                        to="records.party",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "parties",
            },
        ),
        migrations.AddField(
            model_name="paper",
            name="addressee",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.party"
            ),
        ),
        migrations.CreateModel(
            name="Letter",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("informs", models.BooleanField(default=False)),
                ("sent_at", models.DateTimeField(null=True)),
                (
                    "sent_how",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("mail", "by first-class mail"),
                            ("certified_mail", "by certified mail"),
                            ("hand", "by hand"),
                        ],
                        max_length=20,
                    ),
                ),
                ("reference", models.CharField(blank=True, max_length=200)),
                ("cancelled", models.BooleanField(default=False)),
                (
                    "cover",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.paper"
                    ),
                ),
                (
                    "paper",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="letters", to="records.paper"
                    ),
                ),
                (
                    "to",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.party"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Project",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("words", models.TextField(blank=True)),
                ("latitude", models.FloatField(null=True)),
                ("longitude", models.FloatField(null=True)),
                ("description", models.CharField(blank=True, max_length=200)),
                ("address", models.CharField(blank=True, db_index=True, max_length=200)),
                ("facts", models.JSONField(default=dict)),
                ("on_file", models.BooleanField(default=False)),
                ("members", models.ManyToManyField(related_name="projects", to=settings.AUTH_USER_MODEL)),
                ("parcels", models.ManyToManyField(related_name="projects", to="records.parcel")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="paper",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="papers", to="records.project"
            ),
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("to", models.EmailField(max_length=254)),
                ("subject", models.TextField()),
                ("body", models.TextField()),
                ("secret", models.BooleanField(default=False)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("stale_at", models.DateTimeField()),
                ("next_try_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now, null=True)),
                ("tries", models.PositiveIntegerField(default=0)),
                ("sent_at", models.DateTimeField(null=True)),
                ("error", models.TextField(blank=True)),
                ("dismissed", models.BooleanField(default=False)),
                (
                    "paper",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.paper"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.project"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Involvement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "capacity",
                    models.CharField(
                        choices=[
                            ("applicant", "applicant"),
                            ("owner", "owner"),
                            ("agent", "owner's agent"),
                            ("engineer", "engineer or consultant"),
                            ("contractor", "contractor"),
                            ("buyer", "buyer"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "party",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="involvements", to="records.party"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="involvements", to="records.project"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("email", models.EmailField(max_length=254)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "made_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="invitations", to="records.project"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(max_length=60)),
                ("at", models.DateTimeField()),
                ("entered_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "audience",
                    models.CharField(
                        choices=[("public", "Public"), ("parties", "Parties"), ("staff", "Staff")], max_length=10
                    ),
                ),
                ("data", models.JSONField(default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "paper",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="events",
                        to="records.paper",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="history",
                        to="records.project",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("file", models.FileField(db_index=True, upload_to=records.documents.models.stored_name)),
                ("sha256", models.CharField(max_length=64)),
                ("size", models.BigIntegerField()),
                ("kind", models.CharField(max_length=40)),
                ("name", models.CharField(max_length=255)),
                ("content_type", models.CharField(max_length=100)),
                ("label", models.CharField(max_length=200)),
                ("version", models.PositiveIntegerField()),
                ("is_versioned", models.BooleanField()),
                ("received_at", models.DateTimeField()),
                ("entered_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("staff_only", models.BooleanField(default=False)),
                (
                    "sent_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="documents", to="records.project"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Deadline",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=60)),
                ("label", models.TextField()),
                ("cite", models.CharField(max_length=100)),
                ("owners", models.JSONField(default=list)),
                ("duty", models.CharField(blank=True, max_length=200)),
                ("about", models.CharField(blank=True, max_length=30)),
                ("page", models.CharField(blank=True, max_length=200)),
                ("subject", models.CharField(max_length=60)),
                ("subject_id", models.BigIntegerField()),
                ("clock", models.CharField(blank=True, max_length=100)),
                ("pack_version", models.DateField(null=True)),
                ("length", models.PositiveIntegerField(null=True)),
                ("period", models.CharField(blank=True, max_length=40)),
                ("started_at", models.DateTimeField()),
                ("due_at", models.DateTimeField()),
                ("grace_until", models.DateTimeField()),
                ("days", models.JSONField(default=list)),
                ("warns_at", models.DateTimeField(db_index=True, null=True)),
                ("fires_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("met", "Met"),
                            ("passed", "Passed"),
                            ("cancelled", "Cancelled"),
                            ("ended", "No longer owed"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "party",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.party"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="deadlines", to="records.project"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Bill",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=200)),
                ("page", models.CharField(blank=True, max_length=100)),
                ("interest_percent", models.DecimalField(decimal_places=2, default=0, max_digits=5)),
                ("interest_from", models.DateField(null=True)),
                (
                    "debtor",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.party"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="bills", to="records.project"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Task",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=60)),
                ("label", models.TextField()),
                ("cite", models.CharField(max_length=100)),
                ("owners", models.JSONField(default=list)),
                ("duty", models.CharField(blank=True, max_length=200)),
                ("about", models.CharField(blank=True, max_length=30)),
                ("page", models.CharField(blank=True, max_length=200)),
                (
                    "party",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.party"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tasks", to="records.project"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("file", models.FileField(db_index=True, upload_to=records.documents.models.stored_name)),
                ("sha256", models.CharField(max_length=64)),
                ("size", models.BigIntegerField()),
                ("kind", models.CharField(max_length=40)),
                ("name", models.CharField(max_length=255)),
                ("content_type", models.CharField(max_length=100)),
                ("tray", models.CharField(db_index=True, max_length=80)),
                ("in_office", models.BooleanField()),
                (
                    "project",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.project"
                    ),
                ),
                (
                    "sent_by",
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
            name="Village",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ordinance", models.CharField(max_length=500)),
                ("name", models.CharField(max_length=200)),
                ("address", models.TextField(blank=True)),
                ("phone", models.CharField(blank=True, max_length=40)),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("office_hours", models.CharField(blank=True, max_length=200)),
                ("seal", models.FileField(blank=True, upload_to="")),
                ("public_url", models.URLField(blank=True)),
                ("office_calendar", models.JSONField(default=dict)),
                ("chosen_readings", models.JSONField(default=dict)),
                ("wording", models.JSONField(default=dict)),
                ("standard_comments", models.JSONField(default=list)),
                ("inspection_days", models.PositiveIntegerField(null=True)),
                ("maintenance_months", models.PositiveIntegerField(null=True)),
                ("interest_percent", models.DecimalField(decimal_places=2, max_digits=5, null=True)),
                ("appeal_days", models.PositiveIntegerField(null=True)),
                ("board_members", models.JSONField(default=list)),
                ("board_seats", models.PositiveIntegerField(null=True)),
                ("newspaper", models.CharField(blank=True, max_length=200)),
                ("newspaper_day", models.PositiveSmallIntegerField(null=True)),
                ("storm_inches", models.JSONField(default=dict)),
                ("storm_distribution", models.CharField(blank=True, max_length=20)),
                ("storm_source", models.CharField(blank=True, max_length=200)),
                ("map_tiles", models.CharField(blank=True, max_length=500)),
                ("map_credit", models.CharField(blank=True, max_length=200)),
                ("backups_kept", models.PositiveSmallIntegerField(default=7, null=True)),
                ("requires_second_step", models.BooleanField(default=False)),
                ("checks_payable_to", models.CharField(blank=True, max_length=200)),
                ("payment_link", models.URLField(blank=True, max_length=500)),
                ("mail_host", models.CharField(blank=True, max_length=200)),
                ("mail_port", models.PositiveIntegerField(default=587)),
                (
                    "mail_security",
                    models.CharField(
                        choices=[
                            ("starttls", "STARTTLS, usually on port 587"),
                            ("tls", "TLS, usually on port 465"),
                            ("none", "None, for a mail server on this computer or network"),
                        ],
                        default="starttls",
                        max_length=10,
                    ),
                ),
                ("mail_user", models.CharField(blank=True, max_length=200)),
                ("mail_password", models.CharField(blank=True, max_length=500)),
                ("mail_from", models.EmailField(blank=True, max_length=254)),
            ],
            options={
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_village")],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("charge", "Charge"),
                            ("payment", "Payment"),
                            ("void", "Payment voided"),
                            ("return", "Payment returned unpaid"),
                            ("refund", "Refund"),
                            ("waiver", "Waived"),
                            ("interest", "Interest"),
                            ("interest_off", "Interest taken off"),
                            ("guarantee", "Taken from the guarantee"),
                            ("tax_roll", "Put on the tax roll"),
                            ("restored", "Owed here again"),
                        ],
                        max_length=20,
                    ),
                ),
                ("amount", models.DecimalField(decimal_places=2, max_digits=11)),
                ("day", models.DateField()),
                (
                    "method",
                    models.CharField(
                        blank=True,
                        choices=[("check", "by check"), ("cash", "in cash"), ("card", "by card"), ("online", "online")],
                        max_length=10,
                    ),
                ),
                ("memo", models.TextField(blank=True)),
                ("refundable", models.BooleanField(default=True)),
                ("entered_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "bill",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="entries", to="records.bill"
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "reverses",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reversal",
                        to="records.entry",
                    ),
                ),
                (
                    "receipt",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.paper"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("amount__gt", 0)), name="entry_is_more_than_zero")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="party",
            index=models.Index(fields=["name"], name="records_par_name_9628b7_idx"),
        ),
        migrations.AddIndex(
            model_name="party",
            index=models.Index(
                condition=models.Q(("same_as__isnull", False)), fields=["same_as"], name="merged_parties"
            ),
        ),
        migrations.AddIndex(
            model_name="letter",
            index=models.Index(
                condition=models.Q(("cancelled", False), ("sent_at", None)), fields=["id"], name="print_queue"
            ),
        ),
        migrations.AddIndex(
            model_name="letter",
            index=models.Index(condition=models.Q(("sent_at__isnull", False)), fields=["sent_at"], name="sent_letters"),
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(
                condition=models.Q(("dismissed", False), ("sent_at", None)), fields=["id"], name="unsent_mail"
            ),
        ),
        migrations.AddIndex(
            model_name="deadline",
            index=models.Index(fields=["subject", "subject_id"], name="records_dea_subject_a33cec_idx"),
        ),
        migrations.AddIndex(
            model_name="deadline",
            index=models.Index(condition=models.Q(("outcome", "")), fields=["due_at"], name="open_deadlines"),
        ),
    ]
