import django.core.serializers.json
import django.db.models.deletion
import django.utils.timezone
import django_fsm
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("records", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Application",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ordinance", models.CharField(max_length=500)),
                ("pack_version", models.DateField()),
                ("number", models.CharField(blank=True, db_index=True, max_length=30)),
                ("imported", models.BooleanField(default=False)),
                ("received_at", models.DateTimeField(db_index=True, null=True)),
                ("online", models.BooleanField(default=True)),
                ("signed_by", models.CharField(blank=True, max_length=200)),
                ("screening", models.JSONField(default=dict)),
                ("as_submitted", models.JSONField(default=dict)),
                (
                    "bill",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="application",
                        to="records.bill",
                    ),
                ),
                ("documents", models.ManyToManyField(related_name="+", to="records.document")),
                (
                    "payment",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.entry"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="applications", to="records.project"
                    ),
                ),
                (
                    "receipt",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.paper"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Answers",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("section", models.CharField(max_length=60)),
                ("typed", models.JSONField(default=dict)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("saved_from", models.CharField(blank=True, max_length=32)),
                (
                    "saved_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "application",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="answers", to="permits.application"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "answers",
            },
        ),
        migrations.CreateModel(
            name="Determination",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("permit_kind", models.CharField(max_length=40)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("risk", "The site is a risk, so the ordinance applies to it"),
                            ("no_risk", "The earlier determination of risk is withdrawn"),
                            ("needed", "The permit is needed"),
                            ("not_needed", "The permit is not needed"),
                        ],
                        max_length=20,
                    ),
                ),
                ("question", models.TextField(blank=True)),
                ("reasons", models.TextField()),
                (
                    "paper",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.paper"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="determinations", to="records.project"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Guarantee",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("construction", models.DecimalField(decimal_places=2, max_digits=11)),
                ("maintenance", models.DecimalField(decimal_places=2, max_digits=11)),
                ("demanded_after", models.BigIntegerField(default=0)),
                (
                    "default_notice",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.paper"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Instrument",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=200)),
                ("issuer", models.CharField(max_length=200)),
                ("number", models.CharField(max_length=60)),
                ("amount", models.DecimalField(decimal_places=2, max_digits=11)),
                ("expires_on", models.DateField(null=True)),
                ("kept_at", models.CharField(max_length=200)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.project"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="GuaranteeLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "portion",
                    models.CharField(
                        choices=[("construction", "Construction"), ("maintenance", "Maintenance")], max_length=20
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("pledge", "Received"),
                            ("return", "Handed back as no longer required"),
                            ("release", "Released"),
                            ("costs", "Kept for the village's costs"),
                            ("draw", "Drawn"),
                        ],
                        max_length=10,
                    ),
                ),
                ("change", models.DecimalField(decimal_places=2, max_digits=11)),
                ("leaves", models.DecimalField(decimal_places=2, max_digits=11)),
                ("day", models.DateField()),
                ("memo", models.TextField(blank=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "guarantee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="movements", to="permits.guarantee"
                    ),
                ),
                (
                    "paper",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.paper"
                    ),
                ),
                (
                    "undoes",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="undone_by",
                        to="permits.guaranteeline",
                    ),
                ),
                (
                    "instrument",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="movements", to="permits.instrument"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("incomplete", "Notice of incomplete application"),
                            ("information_request", "Request for information"),
                            ("deficiencies", "Notice of deficiencies"),
                            ("approval", "Approval"),
                            ("disapproval", "Notice of disapproval"),
                        ],
                        max_length=20,
                    ),
                ),
                ("items", models.JSONField(default=list)),
                ("terms", models.JSONField(default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder)),
                ("informed_at", models.DateTimeField(null=True)),
                ("dropped", models.BooleanField(default=False)),
                ("answers", models.JSONField(default=list)),
                ("answered_at", models.DateTimeField(null=True)),
                (
                    "paper",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="notice", to="records.paper"
                    ),
                ),
                (
                    "written_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="guarantee",
            name="request",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="permits.notice"
            ),
        ),
        migrations.CreateModel(
            name="OpenQuestion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("permit_kind", models.CharField(max_length=40)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="open_questions", to="records.project"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Permit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.CharField(max_length=30, unique=True)),
                (
                    "state",
                    django_fsm.FSMField(
                        choices=[
                            ("not_in_effect", "Not in effect"),
                            ("active", "In force"),
                            ("suspended", "Suspended"),
                            ("revoked", "Revoked"),
                            ("reversed", "Reversed on appeal"),
                            ("closed", "Closed"),
                        ],
                        default="not_in_effect",
                        max_length=50,
                        protected=True,
                    ),
                ),
                ("deemed", models.BooleanField()),
                ("issued_on", models.DateField(db_index=True)),
                ("last_day", models.DateField(null=True)),
                ("extended_days", models.PositiveIntegerField(default=0)),
                ("inspections", models.PositiveIntegerField(null=True)),
                ("conditions", models.JSONField()),
                ("added_conditions", models.JSONField()),
                ("tracked", models.BooleanField(default=True)),
                ("seen_started_at", models.DateTimeField(null=True)),
                ("seen_finished_at", models.DateTimeField(null=True)),
                ("seen_unfinished_at", models.DateTimeField(null=True)),
                ("closed_on", models.DateField(null=True)),
                (
                    "paper",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="permit",
                        to="records.paper",
                    ),
                ),
            ],
            bases=(django_fsm.ConcurrentTransitionMixin, models.Model),
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("amendment", "Amendment"),
                            ("extension", "Extension"),
                            ("transfer", "Transfer"),
                            ("order", "Order to amend the plan"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "state",
                    django_fsm.FSMField(
                        choices=[
                            ("open", "Open"),
                            ("approved", "Approved"),
                            ("noted", "Noted: no approval needed"),
                            ("denied", "Denied"),
                            ("met", "Met"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="open",
                        max_length=50,
                        protected=True,
                    ),
                ),
                ("asked_at", models.DateTimeField()),
                ("text", models.TextField()),
                ("days", models.PositiveIntegerField(null=True)),
                ("days_granted", models.PositiveIntegerField(null=True)),
                ("due_on", models.DateField(null=True)),
                ("must_wait", models.BooleanField(default=True)),
                ("arrangement", models.CharField(blank=True, max_length=20)),
                ("buyer_told_on", models.DateField(null=True)),
                ("buyer_told", models.TextField(blank=True)),
                (
                    "buyer",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.party"
                    ),
                ),
                ("documents", models.ManyToManyField(related_name="+", to="records.document")),
                (
                    "paper",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.paper"
                    ),
                ),
                (
                    "permit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="changes", to="permits.permit"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
            bases=(django_fsm.ConcurrentTransitionMixin, models.Model),
        ),
        migrations.CreateModel(
            name="Practice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("latitude", models.FloatField(null=True)),
                ("longitude", models.FloatField(null=True)),
                ("name", models.CharField(max_length=200)),
                ("kind", models.CharField(max_length=200)),
                ("drainage_area", models.CharField(blank=True, max_length=200)),
                ("schedule", models.TextField(blank=True)),
                ("owner", models.CharField(blank=True, max_length=200)),
                ("is_private", models.BooleanField(default=True)),
                ("inspect_on", models.DateField(null=True)),
                ("retired", models.BooleanField(default=False)),
                (
                    "keeper",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="kept", to="records.party"
                    ),
                ),
                (
                    "permit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="practices", to="permits.permit"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Handover",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField()),
                ("authority", models.CharField(max_length=200)),
                ("is_approved", models.BooleanField()),
                ("struck", models.BooleanField(default=False)),
                (
                    "paper",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.paper"
                    ),
                ),
                (
                    "to",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.party"
                    ),
                ),
                (
                    "permit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="handovers", to="permits.permit"
                    ),
                ),
                ("practices", models.ManyToManyField(related_name="handovers", to="permits.practice")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("permit_kind", models.CharField(max_length=40)),
                (
                    "state",
                    django_fsm.FSMField(
                        choices=[
                            ("awaiting_fee", "Incomplete: fee due"),
                            ("awaiting_verification", "Being checked"),
                            ("in_review", "In review"),
                            ("deficient", "Deficiencies reported"),
                            ("plan_approved", "Plan approved, not yet issued"),
                            ("not_yet_informed", "Decided, not yet informed"),
                            ("incomplete", "Incomplete"),
                            ("awaiting_information", "Waiting for information"),
                            ("approved", "Approved"),
                            ("deemed_approved", "Deemed approved"),
                            ("disapproved", "Disapproved"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        db_index=True,
                        default="awaiting_fee",
                        max_length=50,
                        protected=True,
                    ),
                ),
                ("decided_from", models.CharField(blank=True, max_length=50)),
                ("report", models.JSONField(default=dict)),
                ("evaluation", models.JSONField(default=list)),
                ("items_received_at", models.DateTimeField()),
                ("received_on_paper", models.BooleanField()),
                ("after_information", models.BooleanField(default=False)),
                ("clock_started_at", models.DateTimeField(null=True)),
                ("review_days", models.PositiveIntegerField(null=True)),
                (
                    "application",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="reviews", to="permits.application"
                    ),
                ),
                (
                    "lieu_bill",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.bill"
                    ),
                ),
            ],
            bases=(django_fsm.ConcurrentTransitionMixin, models.Model),
        ),
        migrations.CreateModel(
            name="Requirement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("standard", models.CharField(blank=True, max_length=60)),
                ("figure", models.DecimalField(decimal_places=4, max_digits=14, null=True)),
                ("text", models.TextField()),
                ("withdrawn", models.BooleanField(default=False)),
                (
                    "review",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="requirements", to="permits.review"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Plan",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("version", models.PositiveIntegerField()),
                ("items", models.JSONField()),
                ("figures", models.JSONField()),
                ("explanations", models.JSONField()),
                ("calculations", models.JSONField(default=dict)),
                ("received_at", models.DateTimeField()),
                ("documents", models.ManyToManyField(related_name="+", to="records.document")),
                (
                    "entered_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "review",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="plans", to="permits.review"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="permit",
            name="review",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="granted", to="permits.review"
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="review",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="notices", to="permits.review"
            ),
        ),
        migrations.AddField(
            model_name="guarantee",
            name="review",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="guarantee", to="permits.review"
            ),
        ),
        migrations.CreateModel(
            name="Finding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("standard", models.CharField(max_length=60)),
                ("basis", models.TextField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("met", "Met"),
                            ("not_met", "Not met"),
                            ("mep", "Met to the maximum extent practicable"),
                            ("waiver", "Waived as not necessary"),
                            ("off_site", "Met by the off-site facility"),
                            ("fee_in_lieu", "Covered by the fee in lieu"),
                            ("variance", "Covered by a variance"),
                        ],
                        max_length=20,
                    ),
                ),
                ("reasons", models.TextField(blank=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "review",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="findings", to="permits.review"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Agreement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "state",
                    django_fsm.FSMField(
                        choices=[
                            ("draft", "Draft"),
                            ("approved", "Approved"),
                            ("signed", "Signed"),
                            ("recorded", "Recorded"),
                        ],
                        default="draft",
                        max_length=50,
                        protected=True,
                    ),
                ),
                ("described_as", models.TextField(blank=True)),
                ("drafted_by", models.CharField(blank=True, max_length=200)),
                ("on_village_form", models.BooleanField(default=False)),
                ("approved_on", models.DateField(null=True)),
                ("signed_on", models.DateField(null=True)),
                ("recorded_on", models.DateField(null=True)),
                ("recorded_as", models.CharField(blank=True, max_length=60)),
                (
                    "named_party",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.party"
                    ),
                ),
                (
                    "paper",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.paper"
                    ),
                ),
                (
                    "review",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="agreement", to="permits.review"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
            bases=(django_fsm.ConcurrentTransitionMixin, models.Model),
        ),
        migrations.CreateModel(
            name="Variance",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("standard_key", models.CharField(max_length=60)),
                (
                    "state",
                    django_fsm.FSMField(
                        choices=[
                            ("requested", "Requested"),
                            ("granted", "Granted"),
                            ("denied", "Denied"),
                            ("withdrawn", "Withdrawn"),
                            ("reversed", "Reversed on appeal"),
                        ],
                        default="requested",
                        max_length=50,
                        protected=True,
                    ),
                ),
                ("hardship", models.TextField()),
                ("alternative", models.TextField()),
                ("terms", models.TextField(blank=True)),
                (
                    "paper",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="records.paper"
                    ),
                ),
                (
                    "review",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="variances", to="permits.review"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
            bases=(django_fsm.ConcurrentTransitionMixin, models.Model),
        ),
        migrations.CreateModel(
            name="WorkNotice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=40)),
                ("marks", models.CharField(blank=True, max_length=20)),
                ("happened_at", models.DateTimeField()),
                ("received_at", models.DateTimeField()),
                ("text", models.TextField(blank=True)),
                ("certifier", models.CharField(blank=True, max_length=200)),
                ("lateness", models.TextField(blank=True)),
                ("struck", models.BooleanField(default=False)),
                ("documents", models.ManyToManyField(related_name="+", to="records.document")),
                (
                    "permit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="work_notices", to="permits.permit"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddConstraint(
            model_name="application",
            constraint=models.UniqueConstraint(
                condition=models.Q(("number", ""), _negated=True), fields=("number",), name="one_use_of_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="application",
            constraint=models.UniqueConstraint(
                condition=models.Q(("number", "")), fields=("project",), name="one_draft_at_a_time"
            ),
        ),
        migrations.AddConstraint(
            model_name="answers",
            constraint=models.UniqueConstraint(fields=("application", "section"), name="one_set_of_answers"),
        ),
        migrations.AddConstraint(
            model_name="guaranteeline",
            constraint=models.CheckConstraint(condition=models.Q(("leaves__gte", 0)), name="share_is_never_overdrawn"),
        ),
        migrations.AddConstraint(
            model_name="plan",
            constraint=models.UniqueConstraint(fields=("review", "version"), name="one_plan_for_a_version"),
        ),
        migrations.AddIndex(
            model_name="permit",
            index=models.Index(fields=["state", "issued_on"], name="permits_per_state_c4ef48_idx"),
        ),
    ]
