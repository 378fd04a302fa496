from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("permits", "0010_rows_logged_before"),
    ]

    operations = [
        migrations.AddField(
            model_name="plan",
            name="sketch",
            field=models.JSONField(db_default={}, default=dict),
        ),
    ]
