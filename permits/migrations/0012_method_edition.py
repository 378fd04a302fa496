from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("permits", "0011_sketch"),
    ]

    operations = [
        migrations.AddField(
            model_name="plan",
            name="method_edition",
            field=models.PositiveSmallIntegerField(db_default=1, default=2),
        ),
    ]
