from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="encoding",
            field=models.CharField(blank=True, db_default="", max_length=20),
        ),
        migrations.AddField(
            model_name="import",
            name="rows_in",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
    ]
