from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("records", "0002_failures_references_and_date"),
    ]

    operations = [
        migrations.AddField(
            model_name="letter",
            name="dropped",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="letter",
            name="printed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="party",
            name="before_merge",
            field=models.JSONField(db_default={}, default=dict),
        ),
        migrations.AlterField(
            model_name="entry",
            name="kind",
            field=models.CharField(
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
                    ("refund_void", "Refund voided"),
                    ("waiver_void", "Waiver voided"),
                ],
                max_length=20,
            ),
        ),
    ]
