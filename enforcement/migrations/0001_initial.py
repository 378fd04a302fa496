import django.db.models.deletion
import django.utils.timezone
import django_fsm
from django.conf import settings
from django.db import migrations, models

import records.documents.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("inspections", "0001_initial"),
        ("permits", "0001_initial"),
        ("records", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Abatement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("power_key", models.CharField(max_length=40)),
                (
                    "state",
                    django_fsm.FSMField(
                        choices=[("authorized", "Authorized"), ("billed", "Billed"), ("cancelled", "Cancelled")],
                        default="authorized",
                        max_length=50,
                        protected=True,
                    ),
                ),
                ("authorized_on", models.DateField()),
                ("work", models.TextField()),
                ("findings", models.JSONField(default=list)),
                ("completed_on", models.DateField(null=True)),
                ("due_on", models.DateField(null=True)),
                (
                    "bill",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="abatement",
                        to="records.bill",
                    ),
                ),
                (
                    "bill_paper",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.paper"
                    ),
                ),
                (
                    "paper",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.paper"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
            bases=(django_fsm.ConcurrentTransitionMixin, models.Model),
        ),
        migrations.CreateModel(
            name="Appeal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.CharField(max_length=20, unique=True)),
                ("permit_kind", models.CharField(max_length=40)),
                ("ordinance", models.CharField(max_length=500)),
                ("pack_version", models.DateField()),
                (
                    "state",
                    django_fsm.FSMField(
                        choices=[
                            ("filed", "Filed"),
                            ("scheduled", "Hearing set"),
                            ("decided", "Decided"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        db_index=True,
                        default="filed",
                        max_length=50,
                        protected=True,
                    ),
                ),
                ("by_permittee", models.BooleanField()),
                ("filed_at", models.DateTimeField()),
                ("lateness", models.TextField(blank=True)),
                ("grounds", models.TextField()),
                ("record_sent_on", models.DateField(null=True)),
                ("hearing_at", models.DateTimeField(null=True)),
                ("hearing_place", models.CharField(blank=True, max_length=200)),
                ("published_on", models.JSONField(default=list)),
                ("decided_on", models.DateField(null=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("affirmed", "the decision is affirmed"),
                            ("reversed", "the decision is reversed"),
                            ("modified", "the decision is modified"),
                            ("dismissed", "the appeal is dismissed, and the decision stands"),
                            ("granted", "the variance is granted"),
                            ("denied", "the variance is denied"),
                        ],
                        max_length=20,
                    ),
                ),
                ("tally", models.TextField(blank=True)),
                ("roll_call", models.JSONField(default=list)),
                ("reasons", models.TextField(blank=True)),
                ("terms", models.TextField(blank=True)),
                ("effect", models.TextField(blank=True)),
                ("awaits_office", models.BooleanField(default=False)),
                (
                    "account",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="appeals",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "against",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="appeals",
                        to="records.paper",
                    ),
                ),
                (
                    "appellant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.party"
                    ),
                ),
                (
                    "decision",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.paper"
                    ),
                ),
                ("documents", models.ManyToManyField(related_name="+", to="records.document")),
                ("hearing_papers", models.ManyToManyField(related_name="+", to="records.paper")),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="%(class)ss", to="records.project"
                    ),
                ),
                (
                    "variance",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="appeal",
                        to="permits.variance",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
            bases=(django_fsm.ConcurrentTransitionMixin, models.Model),
        ),
        migrations.CreateModel(
            name="Citation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.CharField(max_length=60)),
                ("issued_on", models.DateField()),
                ("first_day", models.DateField()),
                ("last_day", models.DateField()),
                (
                    "state",
                    django_fsm.FSMField(
                        choices=[("pending", "Before the court"), ("adjudged", "Adjudged"), ("dismissed", "Dismissed")],
                        default="pending",
                        max_length=50,
                        protected=True,
                    ),
                ),
                ("decided_on", models.DateField(null=True)),
                ("amount", models.DecimalField(decimal_places=2, default=0, max_digits=11)),
                ("costs", models.DecimalField(decimal_places=2, default=0, max_digits=11)),
                (
                    "party",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.party"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
            bases=(django_fsm.ConcurrentTransitionMixin, models.Model),
        ),
        migrations.CreateModel(
            name="Cost",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField()),
                ("what", models.CharField(max_length=200)),
                ("amount", models.DecimalField(decimal_places=2, max_digits=11)),
                ("is_legal", models.BooleanField(default=False)),
                ("struck", models.BooleanField(default=False)),
                (
                    "abatement",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="costs", to="enforcement.abatement"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="CourtPayment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField()),
                ("amount", models.DecimalField(decimal_places=2, max_digits=11)),
                ("struck", models.BooleanField(default=False)),
                (
                    "citation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="payments", to="enforcement.citation"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Levy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("year", models.PositiveSmallIntegerField(db_index=True)),
                ("parcel", models.CharField(max_length=40)),
                (
                    "kind",
                    models.CharField(
                        choices=[("special_charge", "special charge"), ("special_assessment", "special assessment")],
                        max_length=20,
                    ),
                ),
                ("basis", models.CharField(max_length=200)),
                ("resolution", models.CharField(blank=True, max_length=200)),
                ("removed", models.BooleanField(default=False)),
                (
                    "abatement",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="levies", to="enforcement.abatement"
                    ),
                ),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.entry"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "levies",
            },
        ),
        migrations.CreateModel(
            name="Measure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("verbal_warning", "Verbal warning"),
                            ("warning", "Written warning"),
                            ("notice", "Notice of violation"),
                            ("stop_work", "Stop-work order"),
                            ("notification", "Notification of noncompliance"),
                            ("intent", "Notice of intent"),
                            ("forewarning", "Notice that the permit is at risk"),
                            ("suspension", "Suspension"),
                            ("revocation", "Revocation"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "state",
                    django_fsm.FSMField(
                        choices=[("standing", "In force"), ("lifted", "Lifted"), ("reversed", "Reversed on appeal")],
                        default="standing",
                        max_length=50,
                        protected=True,
                    ),
                ),
                ("taken_at", models.DateTimeField()),
                ("text", models.TextField()),
                ("due_on", models.DateField(null=True)),
                ("scope", models.TextField(blank=True)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "paper",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="measure",
                        to="records.paper",
                    ),
                ),
                (
                    "permit",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="permits.permit"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
            bases=(django_fsm.ConcurrentTransitionMixin, models.Model),
        ),
        migrations.CreateModel(
            name="Service",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("address", models.TextField(blank=True)),
                (
                    "manner",
                    models.CharField(
                        choices=[
                            ("personal", "in person"),
                            ("certified_mail", "by certified mail"),
                            ("mail", "by first-class mail"),
                            ("posting", "by posting on the site"),
                            ("fax", "by fax"),
                        ],
                        max_length=20,
                    ),
                ),
                ("at", models.DateTimeField()),
                ("served_by", models.CharField(max_length=200)),
                ("particulars", models.CharField(blank=True, max_length=200)),
                ("delivered_at", models.DateTimeField(null=True)),
                ("returned_on", models.DateField(null=True)),
                ("struck", models.BooleanField(default=False)),
                ("documents", models.ManyToManyField(related_name="+", to="records.document")),
                (
                    "measure",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="services", to="enforcement.measure"
                    ),
                ),
                (
                    "party",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.party"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Violation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.CharField(max_length=20, unique=True)),
                ("permit_kind", models.CharField(max_length=40)),
                ("ordinance", models.CharField(max_length=500)),
                ("pack_version", models.DateField()),
                (
                    "state",
                    django_fsm.FSMField(
                        choices=[("open", "Open"), ("corrected", "Corrected"), ("dismissed", "Dismissed")],
                        db_index=True,
                        default="open",
                        max_length=50,
                        protected=True,
                    ),
                ),
                ("description", models.TextField()),
                ("sections", models.JSONField()),
                ("first_day", models.DateField()),
                ("corrected_on", models.DateField(null=True)),
                ("referred_on", models.DateField(null=True)),
                ("evidence", models.ManyToManyField(related_name="+", to="records.document")),
                ("parties", models.ManyToManyField(related_name="violations", to="records.party")),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="%(class)ss", to="records.project"
                    ),
                ),
                (
                    "visit",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="inspections.visit"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
            bases=(django_fsm.ConcurrentTransitionMixin, models.Model),
        ),
        migrations.AddField(
            model_name="measure",
            name="violation",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="measures", to="enforcement.violation"
            ),
        ),
        migrations.CreateModel(
            name="CourtOrder",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("cease_and_desist", "cease and desist order"),
                            ("injunction", "injunction"),
                            ("warrant", "inspection warrant"),
                        ],
                        max_length=20,
                    ),
                ),
                ("court", models.CharField(max_length=200)),
                ("case_number", models.CharField(blank=True, max_length=60)),
                ("issued_on", models.DateField()),
                ("terms", models.TextField()),
                ("stops_work", models.BooleanField()),
                ("ended_on", models.DateField(null=True)),
                ("documents", models.ManyToManyField(related_name="+", to="records.document")),
                (
                    "violation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="court_orders",
                        to="enforcement.violation",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Complaint",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("place", models.CharField(max_length=200)),
                ("text", models.TextField()),
                ("name", models.CharField(blank=True, max_length=100)),
                ("contact", models.CharField(blank=True, max_length=200)),
                ("received_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("photo", models.FileField(blank=True, upload_to=records.documents.models.stored_name)),
                ("photo_type", models.CharField(blank=True, max_length=100)),
                ("sha256", models.CharField(blank=True, max_length=64)),
                ("sender", models.CharField(db_index=True, max_length=64)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("closed_because", models.TextField(blank=True)),
                (
                    "violation",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="complaints",
                        to="enforcement.violation",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="citation",
            name="violation",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="citations", to="enforcement.violation"
            ),
        ),
        migrations.AddField(
            model_name="abatement",
            name="violation",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="abatements", to="enforcement.violation"
            ),
        ),
    ]
