import django_fsm
from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("permits", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="change",
            name="state",
            field=django_fsm.FSMField(
                choices=[
                    ("open", "Open"),
                    ("approved", "Approved"),
                    ("noted", "Noted: no approval needed"),
                    ("denied", "Denied"),
                    ("met", "Complied with"),
                    ("withdrawn", "Withdrawn"),
                ],
                default="open",
                max_length=50,
                protected=True,
            ),
        ),
        migrations.AlterField(
            model_name="review",
            name="state",
            field=django_fsm.FSMField(
                choices=[
                    ("awaiting_fee", "Incomplete: fee due"),
                    ("awaiting_verification", "Being checked for completeness"),
                    ("in_review", "In review"),
                    ("deficient", "Deficiencies reported"),
                    ("plan_approved", "Plan approved, not yet issued"),
                    ("not_yet_informed", "Decided, applicant not yet told"),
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
    ]
