import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("inspections", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="StruckEntry",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="strike",
                        serialize=False,
                        to="inspections.logentry",
                    ),
                ),
                ("reason", models.TextField()),
            ],
            options={
                "verbose_name_plural": "struck entries",
            },
        ),
    ]
