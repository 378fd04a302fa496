from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("permits", "0002_plainer_labels"),
    ]

    operations = [
        migrations.AddField(
            model_name="permit",
            name="before_closing",
            field=models.JSONField(db_default={}, default=dict),
        ),
    ]
